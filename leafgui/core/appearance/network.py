"""DINOv2 (Oquab and others, 2023), from weights named as on Hugging Face."""

import cv2
import numpy as np

from leafgui.core.appearance.portrait import LEAF_PX, OBJECT_PX, LeafPortrait, object_portrait
from leafgui.core.appearance.scene import Scene
from leafgui.core.arrays import RGB, Array, Mask, Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.graph import Graph, Run, Tensors, layer, standardised

_PATCH_PX = 14
# The graph holds the position codes of both sizes of portrait, one after the other.
_FIRST_PLACE = {OBJECT_PX: 0, LEAF_PX: (OBJECT_PX // _PATCH_PX) ** 2}
_HEAD_WIDTH = 64
_EPSILON = 1e-6
# Patches this near to a leaf are shown too, so that every stretch of margin has paper beside it.
_SURROUND = np.ones((9, 9), np.uint8)


class Network:
    """It runs the graph of `dinov2_graph`. Nothing in it changes, so threads can share one."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def embed_leaf(self, leaf: LeafPortrait) -> Vector:
        """(2 * width + 3,): the class token, the mean token along the margin, and the colour.

        The tokens are the mean of two views. The sharp one shows fine teeth, and the smaller,
        mirrored one carries over better to other cameras.
        """
        rgb, size = leaf.rgb(), (OBJECT_PX, OBJECT_PX)
        small = (cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in (rgb, leaf.cover))
        views = self._blade(rgb, leaf.cover), self._blade(*(cv2.flip(each, 1) for each in small))
        return np.concatenate([np.mean(views, axis=0), leaf.colour])

    def _blade(self, square: RGB, cover: Array) -> Vector:
        """Blank paper is left out, which halves the work."""
        shown = _patches(cv2.dilate(cover, _SURROUND)).max(axis=1) > 0
        tokens = self.tokens(square, shown)
        shares = _patches(cover).mean(axis=1)[shown]
        on_margin = np.minimum(8 * shares * (1 - shares), 1) + _EPSILON
        return np.concatenate([tokens[0], on_margin @ tokens[1:] / on_margin.sum()])

    def embed_object(self, cutout: Cutout) -> Vector:
        """(2 * width,): the class token and the mean patch token, in colour and as it lies."""
        return self._whole(object_portrait(cutout))

    def embed_scene(self, scene: Scene) -> Vector:
        """(2 * width,): the same two tokens, as a mean over the scene's views."""
        return np.asarray(np.mean([self._whole(view) for view in scene.views], axis=0))

    def _whole(self, square: RGB) -> Vector:
        tokens = self.tokens(square)
        return np.concatenate([tokens[0], tokens[1:].mean(axis=0)])

    def tokens(self, square: RGB, shown: Mask | slice = slice(None)) -> Matrix:
        """The last hidden state (1 + patches, width) of a portrait, or of some of its patches.

        The class token is first, and the patches follow row by row.
        """
        patches = _patches(standardised(square))
        places = np.arange(len(patches)) + _FIRST_PLACE[len(square)]
        (tokens,) = self._run({"patches": patches[None, shown], "places": places[shown]})
        return np.asarray(tokens[0])


def _patches(square: Array) -> Matrix:
    """A row for each patch, ordered by channel, then y, then x."""
    grid = len(square) // _PATCH_PX
    tiles = square.reshape(grid, _PATCH_PX, grid, _PATCH_PX, -1).transpose(0, 2, 4, 1, 3)
    return np.asarray(tiles.reshape(grid**2, -1))


def _on_grid(positions: Matrix, grid: int) -> Matrix:
    """Position codes that were learned on a finer grid of patches, resampled to this one."""
    side = round(len(positions) ** 0.5)
    planes = positions.T.reshape(-1, side, side)
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes]
    return np.stack(resized, axis=-1).reshape(grid**2, -1)


def dinov2_graph(weights: Tensors, *, eight_bit: bool = True) -> bytes:
    """Eight-bit arithmetic is over twice as quick, and names leaves as well."""
    graph = Graph({"patches": np.float32, "places": np.int64}, eight_bit=eight_bit)
    learned = weights["embeddings.position_embeddings"][0]
    positions = np.concatenate([_on_grid(learned[1:], px // _PATCH_PX) for px in _FIRST_PLACE])
    first = weights["embeddings.cls_token"] + learned[0]
    heads = first.size // _HEAD_WIDTH

    def normalised(tokens: str, name: str) -> str:
        return graph.op("LayerNormalization", tokens, *layer(weights, name), epsilon=_EPSILON)

    def added(tokens: str, change: str, name: str, scale: str) -> str:
        (weight, bias), gain = layer(weights, name), weights[f"{scale}.lambda1"]
        return graph.op("Add", tokens, graph.linear(change, weight * gain[:, None], bias * gain))

    weight, bias = layer(weights, "embeddings.patch_embeddings.projection")
    patches = graph.linear("patches", weight.reshape(len(bias), -1), bias, exact=True)
    placed = graph.op("Add", patches, graph.op("Gather", positions, "places"))
    tokens = graph.op("Concat", first, placed, axis=1)
    for index in range(sum(name.endswith(".norm1.weight") for name in weights)):
        at = f"encoder.layer.{index}"
        seen = normalised(tokens, f"{at}.norm1")
        parts = (
            layer(weights, f"{at}.attention.attention.{part}") for part in ("query", "key", "value")
        )
        attended = graph.fused(
            "MultiHeadAttention", *(graph.linear(seen, *part) for part in parts), num_heads=heads
        )
        tokens = added(tokens, attended, f"{at}.attention.output.dense", f"{at}.layer_scale1")
        wide = graph.linear(normalised(tokens, f"{at}.norm2"), *layer(weights, f"{at}.mlp.fc1"))
        tokens = added(tokens, graph.gelu(wide), f"{at}.mlp.fc2", f"{at}.layer_scale2")
    return graph.finished(normalised(tokens, "layernorm"))
