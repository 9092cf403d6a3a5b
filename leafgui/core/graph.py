"""Writing a neural network as an ONNX graph, straight from its published weights."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Matrix, Vector

Tensors: TypeAlias = Mapping[str, Array]
Run: TypeAlias = Callable[[Mapping[str, Array]], Sequence[Array]]
"""From a graph's inputs, by name, to its outputs."""

_FUSED = "com.microsoft"  # The domain of ONNX Runtime's own operators.
_OPSETS = {"": 18, _FUSED: 1}
_IR_VERSION = 9
_INT8_MOST = 127
_IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_IMAGENET_SPREAD = np.array([0.229, 0.224, 0.225], np.float32)


def standardised(rgb: RGB) -> Array:
    """Colours as networks that were trained on ImageNet expect them."""
    levels = np.arange(256, dtype=np.float32).reshape(1, -1, 1) / 255
    return cv2.LUT(rgb, (levels - _IMAGENET_MEAN) / _IMAGENET_SPREAD)


def layer(weights: Tensors, name: str) -> tuple[Matrix, Vector]:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]


class Graph:
    """A value in the graph is its name. An array given in place of one becomes a constant."""

    def __init__(self, inputs: Mapping[str, type], *, eight_bit: bool) -> None:
        self._inputs, self._eight_bit = inputs, eight_bit
        self._nodes: list[tuple[str, list[str], dict[str, Any]]] = []
        self._constants: dict[str, Array] = {}

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append((kind, names, attributes))
        return str(len(self._nodes))

    def fused(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        return self.op(kind, *inputs, domain=_FUSED, **attributes)

    def reshaped(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def channels_first(self, image: str) -> str:
        return self.op("Transpose", image, perm=[0, 3, 1, 2])

    def channels_last(self, planes: str) -> str:
        return self.op("Transpose", planes, perm=[0, 2, 3, 1])

    def linear(self, tokens: str, weight: Matrix, bias: Vector, *, exact: bool = False) -> str:
        """`tokens @ weight.T + bias`. In eight bits, each row of weights has its own scale."""
        if exact or not self._eight_bit:
            return self.op("Add", self.op("MatMul", tokens, weight.T), bias)
        # Processors without VNNI add neighbouring products in 16 bits. Those cannot overflow if
        # the two weights' sum fits in eight bits too.
        pairs = weight[:, ::2] + weight[:, 1::2]
        scales = np.abs(np.hstack([weight, pairs])).max(axis=1) / _INT8_MOST
        scales += np.finfo(np.float32).tiny
        levels = np.rint(weight / scales[:, None]).astype(np.int8).T
        zeros = np.zeros(len(scales), np.int8)
        return self.fused("DynamicQuantizeMatMul", tokens, levels, scales, zeros, bias)

    def gelu(self, value: str) -> str:
        """Its quicker form errs by far less than eight bits do."""
        return self.fused("FastGelu" if self._eight_bit else "Gelu", value)

    def finished(self, *outputs: str) -> bytes:
        from onnx import helper, numpy_helper

        def declared(kinds: Mapping[str, type]) -> list[Any]:
            codes = {name: helper.np_dtype_to_tensor_dtype(np.dtype(kinds[name])) for name in kinds}
            return [helper.make_tensor_value_info(name, codes[name], None) for name in kinds]

        graph = helper.make_graph(
            [
                helper.make_node(kind, inputs, [str(number)], **attributes)
                for number, (kind, inputs, attributes) in enumerate(self._nodes, 1)
            ],
            "network",
            declared(self._inputs),
            declared(dict.fromkeys(outputs, np.float32)),
            [numpy_helper.from_array(value, name) for name, value in self._constants.items()],
        )
        opsets = [helper.make_opsetid(*pair) for pair in _OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        return bytes(model.SerializeToString())

    def _constant(self, value: Array) -> str:
        name = f"constant {len(self._constants)}"
        self._constants[name] = value
        return name
