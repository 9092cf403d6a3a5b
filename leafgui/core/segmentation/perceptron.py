"""A small network that is run with NumPy alone."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Matrix

MOST_DEVIATIONS = 4


@dataclass(frozen=True, eq=False)
class Perceptron:
    """`scaling` (2, inputs) holds their means and spreads. A layer's last row is its biases."""

    scaling: Matrix
    layers: tuple[Matrix, ...]

    @classmethod
    def from_text(cls, text: str) -> "Perceptron":
        """Each paragraph is a matrix: the number of its columns, and then its values by rows."""
        numbers = (np.array(paragraph.split(), np.float32) for paragraph in text.split("\n\n"))
        scaling, *layers = (each[1:].reshape(-1, int(each[0])) for each in numbers)
        return cls(scaling, tuple(layers))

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
