"""The learned distance: a space in which what varies within a species counts for little."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

_TINY = 1e-9
# With no prior, correlations are estimated from fewer leaves than there are numbers in a row.
_SHRINKAGE = 0.3
# Where no species has two leaves, the spread between species has to set the units.
_BETWEEN_SHARE = 0.002
# A prior counts as this many leaves, and never for less than this share.
_PRIOR_LEAVES, _LEAST_PRIOR_SHARE = 300, 0.25
# Variances between species, in units of that within one. Below the first a direction is mostly
# noise; above the second it would drown the rest.
_FAINT, _LOUD = 1.0, 60.0
# The weight of directions in which the known species do not differ, though new ones may.
_LEAST_GAIN = 0.2
# More than these change the estimates little, and would slow the opening of a large collection.
_MOST_LEAVES, _MOST_MEANS = 4000, 400


@dataclass(frozen=True, eq=False)
class Prior:
    """What a guide knows of leaves in general: how a species varies, and where species lie."""

    whitening: Matrix
    means: Matrix


@dataclass(frozen=True, eq=False)
class Space:
    centre: Vector
    transform: Matrix

    @classmethod
    def learn(cls, groups: Sequence[Matrix], prior: Prior | None = None) -> "Space":
        """From each species' rows of values, from a prior, or from both."""
        means = np.array([*(prior.means if prior else ()), *(g.mean(axis=0) for g in groups)])
        if prior:
            whitening = _adapted(prior.whitening, groups)
        else:
            whitening = whitening_for(scatter_within(groups)[0], means, _SHRINKAGE)
        return cls.spanning(means, whitening)

    @classmethod
    def spanning(cls, means: Matrix, whitening: Matrix) -> "Space":
        """Whitened, and then weighted by how much species differ in each direction."""
        centre = means.mean(axis=0)
        spread = (thinned(means, _MOST_MEANS) - centre) @ whitening
        squares, mixtures = np.linalg.eigh(spread @ spread.T)
        variances = np.maximum(squares, 0) / len(spread)
        axes = unit_rows(mixtures.T @ spread)
        trust = (variances + _LEAST_GAIN**2 * _FAINT) / (variances + _FAINT)
        extra = np.sqrt(trust / (1 + variances / _LOUD)) - _LEAST_GAIN
        return cls(centre, _LEAST_GAIN * whitening + (whitening @ axes.T * extra) @ axes)

    def place(self, values: Array) -> Array:
        return np.asarray((values - self.centre) @ self.transform)


def scatter_within(groups: Sequence[Matrix]) -> tuple[Matrix, int]:
    """The covariance about each group's own mean, and its degrees of freedom."""
    samples = [thinned(group, max(8, _MOST_LEAVES // len(groups))) for group in groups]
    deviations = np.concatenate([sample - sample.mean(axis=0) for sample in samples])
    freedom = len(deviations) - len(groups)
    return deviations.T @ deviations / max(freedom, 1), freedom


def whitening_for(within: Matrix, means: Matrix, shrinkage: float) -> Matrix:
    """A matrix that makes `within` round, once its correlations are shrunk by that share."""
    variances = shrinkage * np.diag(within) + _BETWEEN_SHARE * means.var(axis=0) + 1e-6
    return _inverse_root((1 - shrinkage) * within + np.diag(variances))


def thinned(rows: Array, most: int) -> Array:
    """At most `most` rows, evenly spread."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def unit_rows(rows: Array) -> Array:
    return np.asarray(rows / (np.sqrt(np.einsum("...i,...i", rows, rows))[..., None] + _TINY))


def _adapted(whitening: Matrix, groups: Sequence[Matrix]) -> Matrix:
    if all(len(group) == 1 for group in groups):
        return whitening
    within, freedom = scatter_within(groups)
    share = (1 - _LEAST_PRIOR_SHARE) * freedom / (freedom + _PRIOR_LEAVES)
    blend = share * whitening.T @ within @ whitening + (1 - share) * np.eye(len(within))
    return np.asarray(whitening @ _inverse_root(blend))


def _inverse_root(covariance: Matrix) -> Matrix:
    return np.linalg.inv(np.linalg.cholesky(covariance.astype(float))).T.astype(np.float32)
