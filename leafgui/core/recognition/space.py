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
    """What a guide knows of leaves in general.

    `whitening` (features, features) whitens their pooled within-species covariance, and `means`
    (forms, features) are where the known species lie. `transform` is that of the `Space` which
    spans them. It is kept because every search of a guide needs it, and it is slow to work out.
    Those of a stored guide stay in half precision until they are used.
    """

    whitening: Matrix
    means: Matrix
    transform: Matrix

    @classmethod
    def of(cls, whitening: Matrix, means: Matrix) -> "Prior":
        space = Space.spanning(means.astype(np.float32), whitening.astype(np.float32))
        return cls(whitening, means, space.transform)


@dataclass(frozen=True, eq=False)
class Priors:
    """What a large guide lends to collections and small guides.

    Appearance has one prior for leaves in colour and one for silhouettes. `colouring` is what
    being in colour adds, on average, to a silhouette's appearance.
    """

    outline: Prior
    appearance: Prior
    silhouette: Prior
    colouring: Vector


@dataclass(frozen=True, eq=False)
class Space:
    """An affine map: a `centre` (features,), and a `transform` (features, features)."""

    centre: Vector
    transform: Matrix

    @classmethod
    def learn(cls, groups: Sequence[Matrix], prior: Prior | None = None) -> "Space":
        """The discriminant space of species, each given as its leaves' values (leaves, features).

        This is linear discriminant analysis (Fisher 1936; Rao 1948) with a regularised
        within-species covariance (Friedman 1989). It is shrunk towards the prior's, or without a
        prior towards its own diagonal. With a prior, `groups` may be empty.
        """
        known = prior.means.astype(np.float32) if prior else np.empty(0)
        if prior and not groups:
            return cls(known.mean(axis=0), prior.transform.astype(np.float32))
        means = np.array([*known, *(g.mean(axis=0) for g in groups)])
        if prior:
            whitening = _adapted(prior.whitening.astype(np.float32), groups)
        else:
            whitening = whitening_for(scatter_within(groups)[0], means, _SHRINKAGE)
        return cls.spanning(means, whitening)

    @classmethod
    def spanning(cls, means: Matrix, whitening: Matrix) -> "Space":
        """The space that whitens, and then weights each discriminant axis by its variance.

        `means` (species, features) give the between-species covariance, whose principal components
        after `whitening` (features, features) are the axes. No direction is dropped, since a new
        species may differ where the known ones do not.
        """
        centre = means.mean(axis=0)
        spread = (thinned(means, _MOST_MEANS) - centre) @ whitening
        squares, mixtures = np.linalg.eigh(spread @ spread.T)
        variances = np.maximum(squares, 0) / len(spread)
        axes = unit_rows(mixtures.T @ spread)
        trust = (variances + _LEAST_GAIN**2 * _FAINT) / (variances + _FAINT)
        extra = np.sqrt(trust / (1 + variances / _LOUD)) - _LEAST_GAIN
        return cls(centre, _LEAST_GAIN * whitening + (whitening @ axes.T * extra) @ axes)

    def place(self, values: Array) -> Array:
        """Values (..., features) as coordinates in this space, of the same shape."""
        return np.asarray((values - self.centre) @ self.transform)


def scatter_within(groups: Sequence[Matrix]) -> tuple[Matrix, int]:
    """The pooled within-group covariance (features, features), and its degrees of freedom.

    Each group is (leaves, features). Large groups are subsampled evenly.
    """
    samples = [thinned(group, max(8, _MOST_LEAVES // len(groups))) for group in groups]
    deviations = np.concatenate([sample - sample.mean(axis=0) for sample in samples])
    freedom = len(deviations) - len(groups)
    return deviations.T @ deviations / max(freedom, 1), freedom


def whitening_for(within: Matrix, means: Matrix, shrinkage: float) -> Matrix:
    """A whitening matrix W (features, features), such that `W.T @ C @ W` is the identity.

    C is the covariance `within`, with its correlations shrunk by the share `shrinkage`, from 0 to
    1. A little of the variance of `means` (species, features) keeps C invertible.
    """
    variances = shrinkage * np.diag(within) + _BETWEEN_SHARE * means.var(axis=0) + 1e-6
    return _inverse_root((1 - shrinkage) * within + np.diag(variances))


def thinned(rows: Array, most: int) -> Array:
    """At most `most` rows, evenly spread."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def unit_rows(rows: Array) -> Array:
    """Vectors (..., n) scaled to a Euclidean length of 1. A zero vector stays zero."""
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
