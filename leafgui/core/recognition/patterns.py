"""Each form as a mean and the few ways in which it, more than other forms, varies."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.recognition.space import unit_rows

WAYS = 6
# A way with this variance, against a mean of unit length, is half forgiven.
_HALF_FORGIVEN = 0.015
# A form that varies widely would otherwise attract every odd leaf.
_PRICE_OF_VARYING = 0.025


def main_ways(deviations: Matrix, placed: Matrix) -> Matrix:
    """The `WAYS` mixtures of deviations that are longest once `placed` in a space.

    Each is one standard deviation long; where there are too few leaves, the rest are zero.
    """
    _, mixtures = np.linalg.eigh(placed @ placed.T)
    ways = np.zeros((WAYS, deviations.shape[1]), np.float32)
    ways[: len(placed)] = mixtures.T[::-1][:WAYS] @ deviations / np.sqrt(len(placed))
    return ways


@dataclass(frozen=True, eq=False)
class Patterns:
    """For each form, `frames` holds its unit mean and then its weighted ways, all orthogonal."""

    frames: Array
    prices: Vector

    @classmethod
    def of(cls, means: Matrix, ways: Array) -> "Patterns":
        """From means (forms, n) and their ways (forms, WAYS, n), placed in one space."""
        directions = unit_rows(means)[:, None]
        ways = ways / (np.linalg.norm(means, axis=1)[:, None, None] + 1e-3)
        ways = ways - (ways @ directions.swapaxes(1, 2)) * directions
        variances, mixtures = np.linalg.eigh(ways @ ways.swapaxes(1, 2))
        variances = np.maximum(variances, 0)
        forgiven = np.sqrt(variances / (variances + _HALF_FORGIVEN))
        axes = unit_rows(mixtures.swapaxes(1, 2) @ ways) * forgiven[..., None]
        prices = np.prod(1 + variances / _HALF_FORGIVEN, axis=1) ** _PRICE_OF_VARYING
        return cls(np.concatenate([directions, axes], axis=1), prices)

    def distances(self, directions: Matrix) -> Matrix:
        """One less the cosine from each unit row to each form, bent along its ways to meet it."""
        parts = np.tensordot(directions, self.frames, axes=(1, 2))
        cosines = parts[..., 0]
        # The ways help only a leaf that points somewhat towards the form already.
        help_ = np.sum(parts[..., 1:] ** 2, axis=-1) * np.clip(4 * cosines, 0, 1)
        bent = np.sign(cosines) * np.sqrt(cosines**2 + help_)
        return np.asarray(np.maximum(1 - bent, 0) * self.prices)
