"""What a large guide knows of leaves in general, and lends to collections and small guides."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.recognition.space import Prior


@dataclass(frozen=True, eq=False)
class Lift:
    """Outline values lifted through one layer of rectified units, and brought down again.

    Species that no straight cut parts can be parted there. The middle layer is random and only
    the outer ones are fitted, as in Rahimi and Recht's random features (2007).
    """

    centre: Vector
    reduce: Matrix
    widen: Matrix
    bias: Vector
    read_out: Matrix

    def hidden(self, values: Matrix) -> Matrix:
        """From (leaves, features) to (leaves, units)."""
        return np.asarray(
            np.maximum((values - self.centre) @ self.reduce @ self.widen + self.bias, 0)
        )

    def __call__(self, values: Matrix) -> Matrix:
        blocks = np.array_split(values, 1 + len(values) // 2000)  # The hidden layer is wide.
        return np.concatenate([self.hidden(block) @ self.read_out for block in blocks])


@dataclass(frozen=True, eq=False)
class Priors:
    """A prior for the outline, one for the outline once lifted, and one for appearance.

    `colouring` is what being in colour adds, on average, to a silhouette's appearance.
    """

    outline: Prior
    lift: Lift
    lifted: Prior
    appearance: Prior
    colouring: Vector
