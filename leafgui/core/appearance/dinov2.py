"""DINOv2 (Oquab and others, 2023) as a graph, from weights named as on Hugging Face."""

import cv2
import numpy as np

from leafgui.core.appearance.portrait import LEAF_PX, OBJECT_PX
from leafgui.core.arrays import Matrix, Vector
from leafgui.core.graph import Graph, Tensors, layer

PATCH_PX = 14
FIRST_PLACE = {OBJECT_PX: 0, LEAF_PX: (OBJECT_PX // PATCH_PX) ** 2}
"""The graph holds the position codes of both sizes of portrait, one after the other."""

_HEAD_WIDTH = 64
_EPSILON = 1e-6
_SPREADS = 3  # How far a normalised value usually strays.


def dinov2_graph(weights: Tensors, *, eight_bit: bool = True) -> bytes:
    """From `patches` (1, n, 588) and their `places` (n,) to tokens (1, 1 + n, width).

    Eight-bit arithmetic is twice as quick, and names leaves as well.
    """
    graph = Graph({"patches": np.float32, "places": np.int64}, eight_bit=eight_bit)
    tokens = _embedded(graph, weights)
    for block in range(sum(name.endswith(".norm1.weight") for name in weights)):
        at = f"encoder.layer.{block}"
        tokens = _perceptron(graph, weights, _attention(graph, weights, tokens, at), at)
    return graph.finished(_normalised(graph, tokens, *layer(weights, "layernorm")))


def _embedded(graph: Graph, weights: Tensors) -> str:
    learned = weights["embeddings.position_embeddings"][0]
    positions = np.concatenate([_on_grid(learned[1:], px // PATCH_PX) for px in FIRST_PLACE])
    first = weights["embeddings.cls_token"] + learned[0]
    weight, bias = layer(weights, "embeddings.patch_embeddings.projection")
    patches = graph.linear("patches", weight.reshape(len(bias), -1), bias, exact=True)
    placed = graph.op("Add", patches, graph.op("Gather", positions, "places"))
    return graph.op("Concat", first, placed, axis=1)


def _on_grid(positions: Matrix, grid: int) -> Matrix:
    """Position codes that were learned on a finer grid of patches, resampled to this one."""
    side = round(len(positions) ** 0.5)
    planes = positions.T.reshape(-1, side, side)
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes]
    return np.stack(resized, axis=-1).reshape(grid**2, -1)


def _attention(graph: Graph, weights: Tensors, tokens: str, at: str) -> str:
    names = [f"{at}.attention.attention.{part}" for part in ("query", "key", "value")]
    parts = _normalised_into(graph, weights, tokens, f"{at}.norm1", names)
    gain = weights[f"{at}.layer_scale1.lambda1"]
    heads = len(gain) // _HEAD_WIDTH
    attended = graph.fused("MultiHeadAttention", *parts, num_heads=heads)
    weight, bias = layer(weights, f"{at}.attention.output.dense")
    return graph.op("Add", tokens, graph.linear(attended, weight * gain[:, None], bias * gain))


def _perceptron(graph: Graph, weights: Tensors, tokens: str, at: str) -> str:
    (wide,) = _normalised_into(graph, weights, tokens, f"{at}.norm2", [f"{at}.mlp.fc1"])
    (weight, bias), gain = layer(weights, f"{at}.mlp.fc2"), weights[f"{at}.layer_scale2.lambda1"]
    change = graph.linear(graph.gelu(wide), weight * gain[:, None], bias * gain)
    return graph.op("Add", tokens, change)


def _normalised_into(
    graph: Graph, weights: Tensors, tokens: str, norm: str, linears: list[str]
) -> list[str]:
    """Tokens normalised, and then put through each of some linear layers.

    In eight bits all channels share one scale, so a few loud ones would drown the rest. Half of
    each channel's loudness therefore moves into the weights, which leaves the product as it is.
    """
    (gain, shift), layers = layer(weights, norm), [layer(weights, name) for name in linears]
    loudness = _SPREADS * np.abs(gain) + np.abs(shift) + 1e-3
    heaviest = np.abs(np.vstack([weight for weight, _ in layers])).max(axis=0) + 1e-4
    moved = np.sqrt(loudness / heaviest)
    seen = _normalised(graph, tokens, gain / moved, shift / moved)
    return [graph.linear(seen, weight * moved, bias) for weight, bias in layers]


def _normalised(graph: Graph, tokens: str, gain: Vector, shift: Vector) -> str:
    return graph.op("LayerNormalization", tokens, gain, shift, epsilon=_EPSILON)
