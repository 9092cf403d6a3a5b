"""Telling a region that is unlike everything trained, which a network alone cannot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

_KEPT_SHARE = 0.98
_LEAST_SPREAD = 0.02
_MOST_COMPONENTS = 8
_ROWS_PER_COMPONENT = 10
_SHRINKAGE = 0.1
_BORROWED_ROWS = 10  # A class with few examples is taken to vary much as the others do.


@dataclass(frozen=True, eq=False)
class Familiarity:
    """Each class as a mean, its principal components and a limit, in units of `spread`.

    `components` is (classes, components, inputs), scaled so that the square of a gap, less the
    squares of its projections, is a Mahalanobis distance.
    """

    spread: Vector
    means: Matrix
    components: Array
    limits: Vector

    def distances(self, rows: Matrix) -> Matrix:
        """The distances (rows, classes) from inputs (rows, inputs) to each class.

        Each is a regularised Mahalanobis distance, divided by the root of the number of inputs.
        """
        squares = []
        for mean, components in zip(self.means, self.components, strict=True):
            gaps = rows / self.spread - mean
            squares.append((gaps**2).sum(axis=1) - ((gaps @ components.T) ** 2).sum(axis=1))
        return np.asarray(np.sqrt(np.maximum(np.transpose(squares), 0) / rows.shape[1]))

    def knows(self, rows: Matrix) -> Array:
        """For inputs (rows, inputs), whether each row lies within the limit of any class."""
        return np.asarray((self.distances(rows) <= self.limits).any(axis=1))


def learn_familiarity(
    rows: Matrix, weights: Vector, classes: Array, folds: Iterable[Array]
) -> Familiarity:
    """A novelty detector, with limits that keep nearly all the rows that the folds hold out.

    `rows` is (rows, inputs), `weights` (inputs,) says how much each input counts, `classes`
    (rows,) numbers them from 0, and each fold is a mask (rows,). Pears are more alike than cars
    are, so each limit is a multiple of its class's usual distance.
    """
    counts = np.bincount(classes)
    unseen = np.empty((len(rows), len(counts)))
    for held in folds:
        unseen[held] = _fit(rows[~held], weights, classes[~held], len(counts)).distances(rows[held])
    own = unseen[np.arange(len(rows)), classes] + _LEAST_SPREAD
    usual = (np.bincount(classes, own) + _BORROWED_ROWS * own.mean()) / (counts + _BORROWED_ROWS)
    multiple = max(1, np.quantile((unseen / usual).min(axis=1), _KEPT_SHARE))
    allowance = 1 + 2 / np.sqrt(len(rows))  # A few examples understate how far others may be.
    return replace(_fit(rows, weights, classes, len(counts)), limits=usual * multiple * allowance)


def _fit(rows: Matrix, weights: Vector, classes: Array, class_count: int) -> Familiarity:
    spread = (rows.std(axis=0) + _LEAST_SPREAD) / weights
    scaled = rows / spread
    means = np.tile(scaled.mean(axis=0), (class_count, 1))
    components = np.zeros((class_count, _MOST_COMPONENTS, rows.shape[1]), np.float32)
    for number in np.unique(classes):
        members = scaled[classes == number]
        means[number] = members.mean(axis=0)
        if count := min(_MOST_COMPONENTS, len(members) // _ROWS_PER_COMPONENT, rows.shape[1]):
            variances, directions = np.linalg.eigh(np.cov(members.T))
            variances = np.maximum(variances[-count:], 0)
            shares = variances / (variances + _SHRINKAGE)
            components[number, :count] = (directions[:, -count:] * np.sqrt(shares)).T
    return Familiarity(spread, means, components, np.full(class_count, np.inf))
