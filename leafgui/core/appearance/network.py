"""The forward pass of DINOv2 (Oquab and others, 2023), from weights named as on Hugging Face."""

from collections.abc import Mapping
from typing import TypeAlias

import cv2
import numpy as np

from leafgui.core.appearance.layers import Block, Linear, normalised
from leafgui.core.appearance.portrait import SIDE_PX, portrait
from leafgui.core.arrays import RGB, Array, Matrix, Vector
from leafgui.core.cutout import Cutout

Tensors: TypeAlias = Mapping[str, Array]

_PATCH_PX = 14
_GRID = SIDE_PX // _PATCH_PX
_IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_IMAGENET_SPREAD = np.array([0.229, 0.224, 0.225], np.float32)


class Network:
    """Nothing in it changes once it is made, so threads can share one."""

    def __init__(self, weights: Tensors) -> None:
        positions = weights["embeddings.position_embeddings"][0]
        depth = sum(name.endswith(".norm1.weight") for name in weights)
        self._class_token = weights["embeddings.cls_token"][0] + positions[0]
        self._positions = _on_grid(positions[1:])
        self._projection = _linear(weights, "embeddings.patch_embeddings.projection")
        self._blocks = tuple(_block(weights, f"encoder.layer.{index}") for index in range(depth))
        self._gain, self._offset = _weight_and_bias(weights, "layernorm")

    def embed(self, cutout: Cutout, *, as_it_lies: bool = False) -> Vector:
        """An object's embedding (2 * width,): the class token, then the mean patch token.

        The small model gives 768 numbers. They do not depend on the background, and hardly on the
        object's place, size or, unless `as_it_lies`, rotation. A mirror image changes them.
        """
        tokens = self.tokens(portrait(cutout, as_it_lies=as_it_lies))
        return np.concatenate([tokens[0], tokens[1:].mean(axis=0)])

    def tokens(self, square: RGB) -> Matrix:
        """The last hidden state (1 + patches, width) for a picture (SIDE_PX, SIDE_PX, 3).

        The class token is first, and the patches follow row by row.
        """
        patches = self._projection(_patches(square)) + self._positions
        tokens = np.vstack([self._class_token, patches])
        for block in self._blocks:
            tokens = block(tokens)
        return np.asarray(normalised(tokens) * self._gain + self._offset)


def _patches(square: RGB) -> Matrix:
    """A row for each patch, ordered by channel, then y, then x."""
    pixels = (square.astype(np.float32) / 255 - _IMAGENET_MEAN) / _IMAGENET_SPREAD
    tiles = pixels.reshape(_GRID, _PATCH_PX, _GRID, _PATCH_PX, 3).transpose(0, 2, 4, 1, 3)
    return np.asarray(tiles.reshape(_GRID**2, -1))


def _on_grid(positions: Matrix) -> Matrix:
    """Position codes that were learned on a finer grid of patches, resampled to ours."""
    side = round(len(positions) ** 0.5)
    planes = positions.T.reshape(-1, side, side)
    resized = [cv2.resize(p, (_GRID, _GRID), interpolation=cv2.INTER_CUBIC) for p in planes]
    return np.stack(resized, axis=-1).reshape(_GRID**2, -1)


def _block(weights: Tensors, name: str) -> Block:
    def reading(layer: str, norm: str) -> Linear:
        gain, offset = _weight_and_bias(weights, f"{name}.{norm}")
        return _linear(weights, f"{name}.{layer}").after(gain, offset)

    def writing(layer: str, scale: str) -> Linear:
        return _linear(weights, f"{name}.{layer}").times(weights[f"{name}.{scale}.lambda1"])

    return Block(
        query=reading("attention.attention.query", "norm1"),
        key=reading("attention.attention.key", "norm1"),
        value=reading("attention.attention.value", "norm1"),
        merge=writing("attention.output.dense", "layer_scale1"),
        widen=reading("mlp.fc1", "norm2"),
        narrow=writing("mlp.fc2", "layer_scale2"),
    )


def _linear(weights: Tensors, name: str) -> Linear:
    weight, bias = _weight_and_bias(weights, name)
    return Linear(weight.reshape(len(bias), -1), bias)


def _weight_and_bias(weights: Tensors, name: str) -> tuple[Array, Vector]:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]
