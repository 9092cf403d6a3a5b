"""Telling a region that is unlike everything trained, which a network alone cannot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

_KEPT_SHARE = 0.99
_LEAST_SPREAD = 0.02
_MOST_WAYS = 24
_ROWS_PER_WAY = 10
_SHRINKAGE = 0.1


@dataclass(frozen=True, eq=False)
class Familiarity:
    """Each class as a mean and its main ways of varying, in units of `spread`.

    `ways` is (classes, ways, inputs), scaled so that the square of a gap, less the squares of
    its projections, is a Mahalanobis distance.
    """

    spread: Vector
    means: Matrix
    ways: Array
    limit: float = np.inf

    def strangeness(self, rows: Matrix) -> Vector:
        """How far each row is from the nearest class."""
        squares = []
        for mean, ways in zip(self.means, self.ways, strict=True):
            gaps = rows / self.spread - mean
            squares.append((gaps**2).sum(axis=1) - ((gaps @ ways.T) ** 2).sum(axis=1))
        return np.asarray(np.sqrt(np.maximum(np.min(squares, axis=0), 0) / rows.shape[1]))

    def knows(self, rows: Matrix) -> Array:
        return self.strangeness(rows) <= self.limit


def learn_familiarity(rows: Matrix, classes: Array, folds: Iterable[Array]) -> Familiarity:
    """With a limit that keeps nearly all the rows that each fold holds out."""
    unseen = np.concatenate([_fit(rows[~f], classes[~f]).strangeness(rows[f]) for f in folds])
    allowance = 1 + 2 / np.sqrt(len(unseen))  # A few examples understate how far others may be.
    return replace(_fit(rows, classes), limit=float(np.quantile(unseen, _KEPT_SHARE) * allowance))


def _fit(rows: Matrix, classes: Array) -> Familiarity:
    spread = rows.std(axis=0) + _LEAST_SPREAD
    members = [rows[classes == number] / spread for number in np.unique(classes)]
    means = np.array([each.mean(axis=0) for each in members])
    ways = np.zeros((len(members), _MOST_WAYS, rows.shape[1]), np.float32)
    for number, each in enumerate(members):
        gaps = each - means[number]
        count = min(_MOST_WAYS, len(each) // _ROWS_PER_WAY, rows.shape[1])
        if count:
            variances, directions = np.linalg.eigh(gaps.T @ gaps / len(each))
            variances = np.maximum(variances[-count:], 0)
            ways[number, :count] = (
                directions[:, -count:] * np.sqrt(variances / (variances + _SHRINKAGE))
            ).T
    return Familiarity(spread, means, ways)
