"""The prompt encoder and mask decoder of SAM 2, from weights named as on Hugging Face."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.graph import Graph, Tensors, layer

FEATURES = ("finest", "fine", "image")
"""The inputs that take the encoder's outputs."""

_GRID = 64
_HEADS = 8
_MASKS = 4
_SCORE_TOKEN, _FIRST_MASK_TOKEN = 1, 2
_TRANSFORMER = "mask_decoder.transformer"


class Role(IntEnum):
    """What a point says."""

    OFF = 0
    ON = 1
    TOP_LEFT = 2
    BOTTOM_RIGHT = 3
    END = 4


def decoder_graph(weights: Tensors) -> bytes:
    """From the features and a prompt to four masks as logits, and the IoU that each expects.

    A prompt is `points` (n, 2) from 0 to 1, their `roles`, and the logits (1, 1, 256, 256) of an
    `earlier` mask, which count if `has_earlier`. The first mask suits a prompt that leaves no
    doubt. The others are readings of a single click: a detail, a part, and the whole.
    """
    floats = dict.fromkeys((*FEATURES, "points", "earlier"), np.float32)
    graph = Graph({**floats, "roles": np.int64, "has_earlier": np.bool_}, eight_bit=False)
    decoder = _Layers(graph, weights)
    tokens, image = decoder.exchanged(decoder.prompt(), decoder.image())

    def head(token: int, name: str) -> str:
        one = graph.op("Gather", tokens, np.array(token), axis=1)
        return decoder.perceptron(one, f"mask_decoder.{name}", "proj_in", "layers.0", "proj_out")

    filters = (head(_FIRST_MASK_TOKEN + n, f"output_hypernetworks_mlps.{n}") for n in range(_MASKS))
    pixels = graph.reshaped(decoder.enlarged(image), (4 * _GRID) ** 2, -1)
    masks = graph.op("Gemm", graph.op("Concat", *filters, axis=0), pixels, transB=1)
    scores = graph.op("Sigmoid", head(_SCORE_TOKEN, "iou_prediction_head"))
    return graph.finished(
        graph.reshaped(masks, _MASKS, 4 * _GRID, -1), graph.reshaped(scores, _MASKS)
    )


@dataclass(frozen=True)
class _Layers:
    graph: Graph
    weights: Tensors

    def prompt(self) -> str:
        """(1, 6 + n, 256): the tokens that become the outputs, then one for each point."""
        graph, weights = self.graph, self.weights
        outputs = ("obj_score_token", "iou_token", "mask_tokens")
        first = np.concatenate([weights[f"mask_decoder.{name}.weight"] for name in outputs])
        roles = np.concatenate(
            [weights[f"prompt_encoder.{name}_embed.weight"] for name in ("point", "not_a_point")]
        )
        has_place = (np.array(list(Role)) != Role.END).astype(np.float32)[:, None]
        places = graph.op("Mul", self._places("points"), graph.op("Gather", has_place, "roles"))
        points = graph.op("Add", places, graph.op("Gather", roles, "roles"))
        return graph.reshaped(graph.op("Concat", first, points, axis=0), 1, -1, first.shape[1])

    def image(self) -> str:
        """(1, 4096, 256): the picture's features, with what the earlier mask says of each."""
        graph, at = self.graph, "prompt_encoder.mask_embed"
        mask = "earlier"
        for n in (1, 2):
            mask = graph.op("Conv", mask, *layer(self.weights, f"{at}.conv{n}"), strides=[2, 2])
            mask = self._activated(graph.channels_last(mask), f"{at}.layer_norm{n}")
            mask = graph.channels_first(mask)
        mask = graph.channels_last(graph.op("Conv", mask, *layer(self.weights, f"{at}.conv3")))
        none = self.weights["prompt_encoder.no_mask_embed.weight"]
        said = graph.op("Where", "has_earlier", mask, none)
        return graph.reshaped(graph.op("Add", "image", said), 1, _GRID**2, -1)

    def exchanged(self, prompt: str, image: str) -> tuple[str, str]:
        """The two-way transformer: the tokens and the image attend to each other in turn."""
        graph = self.graph
        centres = (np.indices((_GRID, _GRID), np.float32)[::-1].reshape(2, -1).T + 0.5) / _GRID
        places = self._places(centres)

        def added(value: str, change: str, norm: str) -> str:
            total = graph.op("Add", value, change)
            return graph.op("LayerNormalization", total, *layer(self.weights, norm))

        def read(tokens: str, placed_image: str, image: str, name: str) -> str:
            return self._attention(graph.op("Add", tokens, prompt), placed_image, image, name)

        tokens = prompt
        for index in range(2):
            at = f"{_TRANSFORMER}.layers.{index}"
            if index:
                placed = graph.op("Add", tokens, prompt)
                change = self._attention(placed, placed, tokens, f"{at}.self_attn")
                tokens = added(tokens, change, f"{at}.layer_norm1")
            else:
                tokens = self._attention(tokens, tokens, tokens, f"{at}.self_attn")
                norm = layer(self.weights, f"{at}.layer_norm1")
                tokens = graph.op("LayerNormalization", tokens, *norm)
            placed_image = graph.op("Add", image, places)
            change = read(tokens, placed_image, image, f"{at}.cross_attn_token_to_image")
            tokens = added(tokens, change, f"{at}.layer_norm2")
            change = self.perceptron(tokens, f"{at}.mlp", "proj_in", "proj_out")
            tokens = added(tokens, change, f"{at}.layer_norm3")
            placed = graph.op("Add", tokens, prompt)
            change = self._attention(
                placed_image, placed, tokens, f"{at}.cross_attn_image_to_token"
            )
            image = added(image, change, f"{at}.layer_norm4")
        placed_image = graph.op("Add", image, places)
        change = read(tokens, placed_image, image, f"{_TRANSFORMER}.final_attn_token_to_image")
        return added(tokens, change, f"{_TRANSFORMER}.layer_norm_final_attn"), image

    def enlarged(self, image: str) -> str:
        """(1, 256, 256, 32): the image, doubled twice with the help of the finer features."""
        graph, at = self.graph, "mask_decoder.upscale"
        fine = graph.op("Add", self._doubled(image, _GRID, f"{at}_conv1"), "fine")
        fine = self._activated(fine, f"{at}_layer_norm")
        finest = graph.op("Add", self._doubled(fine, 2 * _GRID, f"{at}_conv2"), "finest")
        return graph.fused("Gelu", finest)

    def perceptron(self, tokens: str, at: str, first: str, *more: str) -> str:
        tokens = self._linear(tokens, f"{at}.{first}")
        for name in more:
            tokens = self._linear(self.graph.op("Relu", tokens), f"{at}.{name}")
        return tokens

    def _places(self, points: str | Array) -> str:
        """Random Fourier features of points in the unit square."""
        graph, waves = self.graph, self.weights["shared_image_embedding.positional_embedding"]
        centred = graph.op("Sub", points, np.array(0.5, np.float32))
        phases = graph.op("MatMul", centred, 4 * np.pi * waves)
        return graph.op("Concat", graph.op("Sin", phases), graph.op("Cos", phases), axis=-1)

    def _attention(self, queries: str, keys: str, values: str, at: str) -> str:
        given = {"q": queries, "k": keys, "v": values}
        parts = (self._linear(tokens, f"{at}.{key}_proj") for key, tokens in given.items())
        attended = self.graph.fused("MultiHeadAttention", *parts, num_heads=_HEADS)
        return self._linear(attended, f"{at}.o_proj")

    def _doubled(self, image: str, side: int, name: str) -> str:
        """A transposed convolution whose kernels do not overlap: each pixel becomes four."""
        graph, (weight, bias) = self.graph, layer(self.weights, name)
        rows = weight.transpose(2, 3, 1, 0).reshape(-1, len(weight))
        blocks = graph.reshaped(graph.linear(image, rows, np.tile(bias, 4)), side, side, 2, -1)
        lines = graph.op("Transpose", blocks, perm=[0, 2, 1, 3])
        return graph.reshaped(lines, 1, 2 * side, 2 * side, -1)

    def _activated(self, image: str, norm: str) -> str:
        scale, shift = layer(self.weights, norm)
        normalised = self.graph.op("LayerNormalization", image, scale, shift, epsilon=1e-6)
        return self.graph.fused("Gelu", normalised)

    def _linear(self, tokens: str, name: str) -> str:
        return self.graph.linear(tokens, *layer(self.weights, name))
