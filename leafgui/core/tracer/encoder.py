"""The image encoder of SAM 2 (Ravi and others, 2024), from weights named as on Hugging Face.

It is a Hiera transformer (Ryali and others, 2023). Every value is (1, side, side, channels).
"""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.graph import Graph, Tensors, layer

SIDE_PX = 1024
PATCH_PX = 4

_BACKBONE = "vision_encoder.backbone"
_STAGES = ((1, 8), (2, 4), (7, 14), (2, 7))  # The number of blocks, and the side of a window.
_GLOBAL_BLOCKS = (5, 7, 9)
_HEAD_WIDTH = 96
_EPSILON = 1e-6


def encoder_graph(weights: Tensors, *, eight_bit: bool = True) -> bytes:
    """From `pixels` to features with 32, 64 and 256 channels, on grids of 256, 128 and 64."""
    graph = Graph({"pixels": np.float32}, eight_bit=eight_bit)
    hiera, side = _Hiera(graph, weights), SIDE_PX // PATCH_PX
    tokens, index, stages = hiera.embedded("pixels", side), 0, []
    for stage, (blocks, window) in enumerate(_STAGES):
        for block in range(blocks):
            if stage and not block:
                tokens = hiera.block(tokens, index, side, _STAGES[stage - 1][1], halving=True)
                side //= 2
            else:
                tokens = hiera.block(
                    tokens, index, side, side if index in _GLOBAL_BLOCKS else window
                )
            index += 1
        stages.append(tokens)
    return graph.finished(*hiera.neck(*stages))


@dataclass(frozen=True)
class _Hiera:
    graph: Graph
    weights: Tensors

    def embedded(self, pixels: str, side: int) -> str:
        graph, weights = self.graph, self.weights
        patches = graph.op(
            "Conv",
            graph.channels_first(pixels),
            *layer(weights, f"{_BACKBONE}.patch_embed.projection"),
            strides=[PATCH_PX] * 2,
            pads=[3] * 4,
        )
        coarse, tile = (weights[f"{_BACKBONE}.pos_embed{end}"] for end in ("", "_window"))
        smooth = graph.op(
            "Resize", coarse, "", "", np.array([*coarse.shape[:2], side, side]), mode="cubic"
        )
        tiled = graph.op("Tile", tile, np.array([1, 1, *[side // tile.shape[-1]] * 2]))
        return graph.channels_last(graph.op("Add", patches, graph.op("Add", smooth, tiled)))

    def block(
        self, tokens: str, index: int, side: int, window: int, *, halving: bool = False
    ) -> str:
        """Attention within each window, then a perceptron. Halving pools the queries."""
        graph, at = self.graph, f"{_BACKBONE}.blocks.{index}"
        seen = self._normalised(tokens, f"{at}.layer_norm1")
        weight, bias = layer(self.weights, f"{at}.attn.qkv")
        queries, keys, values = (
            self._projected(seen, *part, side, window)
            for part in zip(np.split(weight, 3), np.split(bias, 3), strict=True)
        )
        width, count = len(bias) // 3, -(-side // window)
        keys, values = (self._in_windows(each, count, window) for each in (keys, values))
        if halving:
            tokens = self._halved(self._linear(seen, f"{at}.proj"))
            queries, side, window = self._halved(queries), side // 2, window // 2
        queries = self._in_windows(queries, count, window)
        attended = graph.fused(
            "MultiHeadAttention", queries, keys, values, num_heads=width // _HEAD_WIDTH
        )
        attended = self._on_grid(attended, count, window, side)
        tokens = graph.op("Add", tokens, self._linear(attended, f"{at}.attn.proj"))
        wide = self._linear(self._normalised(tokens, f"{at}.layer_norm2"), f"{at}.mlp.proj_in")
        change = self._linear(graph.gelu(wide), f"{at}.mlp.proj_out")
        return graph.op("Add", tokens, change)

    def neck(self, finest: str, fine: str, coarse: str, coarsest: str) -> tuple[str, str, str]:
        graph, weights = self.graph, self.weights

        def through(tokens: str, level: int, *more: str) -> str:
            """Convolutions of one pixel, multiplied out into one."""
            weight, bias = layer(weights, f"vision_encoder.neck.convs.{level}")
            weight = weight[:, :, 0, 0]
            for next_weight, next_bias in (layer(weights, name) for name in more):
                mixing = next_weight[:, :, 0, 0]
                weight, bias = mixing @ weight, mixing @ bias + next_bias
            return graph.linear(tokens, weight, bias, exact=True)

        doubled = graph.op("Resize", through(coarsest, 0), "", np.array([1, 2, 2, 1], np.float32))
        image = graph.op("Add", through(coarse, 1), doubled)
        return (
            through(finest, 3, "mask_decoder.conv_s0"),
            through(fine, 2, "mask_decoder.conv_s1"),
            graph.op("Add", image, weights["no_memory_embedding"]),
        )

    def _projected(self, seen: str, weight: Matrix, bias: Vector, side: int, window: int) -> str:
        """On a grid that is padded to a whole number of windows."""
        if extra := -side % window:
            seen = self.graph.op("Pad", seen, np.array([0, 0, 0, 0, 0, extra, extra, 0]))
        return self.graph.linear(seen, weight, bias)

    def _in_windows(self, tokens: str, count: int, window: int) -> str:
        """(count², window², channels)"""
        rows = self.graph.reshaped(tokens, count, window, count, -1)
        tiles = self.graph.op("Transpose", rows, perm=[0, 2, 1, 3])
        return self.graph.reshaped(tiles, count**2, window**2, -1)

    def _on_grid(self, windows: str, count: int, window: int, side: int) -> str:
        tiles = self.graph.reshaped(windows, count, count, window, -1)
        rows = self.graph.op("Transpose", tiles, perm=[0, 2, 1, 3])
        padded = self.graph.reshaped(rows, 1, count * window, count * window, -1)
        return self.graph.op("Slice", padded, *np.array([[0, 0], [side, side], [1, 2]]))

    def _halved(self, tokens: str) -> str:
        planes = self.graph.channels_first(tokens)
        pooled = self.graph.op("MaxPool", planes, kernel_shape=[2, 2], strides=[2, 2])
        return self.graph.channels_last(pooled)

    def _linear(self, tokens: str, name: str) -> str:
        return self.graph.linear(tokens, *layer(self.weights, name))

    def _normalised(self, tokens: str, name: str) -> str:
        scale, shift = layer(self.weights, name)
        return self.graph.op("LayerNormalization", tokens, scale, shift, epsilon=_EPSILON)
