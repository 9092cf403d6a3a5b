"""DINOv2 (Oquab and others, 2023) as graphs, from weights named as on Hugging Face."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from leafgui.core.appearance.portrait import LEAF_PX, OBJECT_PX
from leafgui.core.arrays import Matrix
from leafgui.core.graph import Graph, Tensors, layer

PATCH_PX = 14
FIRST_PLACE = {OBJECT_PX: 0, LEAF_PX: (OBJECT_PX // PATCH_PX) ** 2}
"""The graph holds the position codes of both sizes of portrait, one after the other."""

MERGING = {3: 0.15, 5: 0.2, 7: 0.25, 9: 0.3}
"""The blocks after whose attention a stage ends, and the tolerance for merging tokens there."""

_HEAD_WIDTH = 64
_EPSILON = 1e-6


def dinov2_graphs(weights: Tensors, *, eight_bit: bool = True) -> list[bytes]:
    """The first turns `patches` and their `places` into tokens, and the rest are the stages.

    A stage takes `tokens` (1, n, width) and a `bias` (1, 1, n, n) for its attention. Eight-bit
    arithmetic is twice as quick, and names leaves as well.
    """
    blocks = sum(name.endswith(".norm1.weight") for name in weights)
    steps: list[Callable[[Graph, Tensors, str], str]] = [
        partial(step, at=f"encoder.layer.{block}")
        for block in range(blocks)
        for step in (_attention, _perceptron)
    ]
    steps.append(partial(_normalised, name="layernorm"))
    ends = [2 * block + 1 for block in MERGING if block < blocks]
    graphs = [_embedding(weights)]
    for start, end in pairwise([0, *ends, len(steps)]):
        graph = Graph({"tokens": np.float32, "bias": np.float32}, eight_bit=eight_bit)
        tokens = "tokens"
        for step in steps[start:end]:
            tokens = step(graph, weights, tokens)
        graphs.append(graph.finished(tokens))
    return graphs


def _embedding(weights: Tensors) -> bytes:
    graph = Graph({"patches": np.float32, "places": np.int64}, eight_bit=False)
    learned = weights["embeddings.position_embeddings"][0]
    positions = np.concatenate([_on_grid(learned[1:], px // PATCH_PX) for px in FIRST_PLACE])
    first = weights["embeddings.cls_token"][0] + learned[0]
    weight, bias = layer(weights, "embeddings.patch_embeddings.projection")
    patches = graph.linear("patches", weight.reshape(len(bias), -1), bias)
    placed = graph.op("Add", patches, graph.op("Gather", positions, "places"))
    return graph.finished(graph.op("Concat", first, placed, axis=0))


def _on_grid(positions: Matrix, grid: int) -> Matrix:
    """Position codes that were learned on a finer grid of patches, resampled to this one."""
    side = round(len(positions) ** 0.5)
    planes = positions.T.reshape(-1, side, side)
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes]
    return np.stack(resized, axis=-1).reshape(grid**2, -1)


def _attention(graph: Graph, weights: Tensors, tokens: str, at: str) -> str:
    seen = _normalised(graph, weights, tokens, f"{at}.norm1")
    parts = (
        graph.linear(seen, *layer(weights, f"{at}.attention.attention.{part}"))
        for part in ("query", "key", "value")
    )
    gain = weights[f"{at}.layer_scale1.lambda1"]
    heads = len(gain) // _HEAD_WIDTH
    attended = graph.fused("MultiHeadAttention", *parts, "", "", "bias", num_heads=heads)
    weight, bias = layer(weights, f"{at}.attention.output.dense")
    return graph.op("Add", tokens, graph.linear(attended, weight * gain[:, None], bias * gain))


def _perceptron(graph: Graph, weights: Tensors, tokens: str, at: str) -> str:
    seen = _normalised(graph, weights, tokens, f"{at}.norm2")
    wide = graph.gelu(graph.linear(seen, *layer(weights, f"{at}.mlp.fc1")))
    (weight, bias), gain = layer(weights, f"{at}.mlp.fc2"), weights[f"{at}.layer_scale2.lambda1"]
    return graph.op("Add", tokens, graph.linear(wide, weight * gain[:, None], bias * gain))


def _normalised(graph: Graph, weights: Tensors, tokens: str, name: str) -> str:
    return graph.op("LayerNormalization", tokens, *layer(weights, name), epsilon=_EPSILON)
