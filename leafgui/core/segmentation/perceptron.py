"""A small network that is run with NumPy alone."""

from base64 import b85decode, b85encode
from dataclasses import dataclass
from textwrap import fill

import numpy as np

from leafgui.core.arrays import Matrix

MOST_DEVIATIONS = 4
_HALF = "<f2"


@dataclass(frozen=True, eq=False)
class Perceptron:
    """`scaling` (2, inputs) holds their means and spreads. A layer's last row is its biases."""

    scaling: Matrix
    layers: tuple[Matrix, ...]

    @classmethod
    def unpacked(cls, text: str) -> "Perceptron":
        """The network that `packed` spelled."""
        blocks = (b85decode("".join(paragraph.split())) for paragraph in text.split("\n\n"))
        numbers = (np.frombuffer(block, _HALF).astype(np.float32) for block in blocks)
        scaling, *layers = (each[1:].reshape(-1, int(each[0])) for each in numbers)
        return cls(scaling, tuple(layers))

    def packed(self) -> str:
        """A paragraph of Base85 for each matrix: its width and then its rows, as 16-bit floats."""
        numbers = (np.append(each.shape[1], each) for each in (self.scaling, *self.layers))
        blocks = (b85encode(each.astype(_HALF).tobytes()).decode() for each in numbers)
        return "\n\n".join(fill(block, 100, break_on_hyphens=False) for block in blocks)

    def scores(self, rows: Matrix) -> Matrix:
        """The log odds (rows, outputs) for raw inputs (rows, inputs). Hidden units are ReLUs."""
        values = standardised(rows, self.scaling)
        for layer in self.layers[:-1]:
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        return np.asarray(values @ self.layers[-1][:-1] + self.layers[-1][-1])

    def chances(self, rows: Matrix) -> Matrix:
        """The probabilities (rows,) from a network with one output."""
        return np.asarray(0.5 + 0.5 * np.tanh(self.scores(rows)[:, 0] / 2))


def standardised(rows: Matrix, scaling: Matrix) -> Matrix:
    """Clipped, so that a trait far beyond any that was learned cannot outweigh the rest."""
    return np.asarray(np.clip((rows - scaling[0]) / scaling[1], -MOST_DEVIATIONS, MOST_DEVIATIONS))
