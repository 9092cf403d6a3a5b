"""Each form as a mean and the few principal components along which it varies most."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.recognition.space import unit_rows

COMPONENTS = 6
# A component with this variance, against a mean of unit length, is half forgiven.
_HALF_FORGIVEN = 0.015
# A form that varies widely would otherwise attract every odd leaf.
_PRICE_OF_VARYING = 0.025


def principal_components(deviations: Matrix, placed: Matrix) -> Matrix:
    """The first principal components of one form's leaves, as (COMPONENTS, features).

    `deviations` (leaves, features) are the leaves less their mean. `placed` (leaves, n) are the
    same deviations in the space where variance is measured. Each component is one standard
    deviation long, and its sign is arbitrary; with too few leaves, the rest are zero. They come
    from the Gram matrix, which is small when features outnumber leaves (Turk and Pentland 1991).
    """
    _, mixtures = np.linalg.eigh(placed @ placed.T)
    components = np.zeros((COMPONENTS, deviations.shape[1]), np.float32)
    components[: len(placed)] = mixtures.T[::-1][:COMPONENTS] @ deviations / np.sqrt(len(placed))
    return components


@dataclass(frozen=True, eq=False)
class Patterns:
    """Each form as a subspace.

    `means` (forms, n) are unit vectors, and `components` (forms, k, n) are as they were given.
    `mixtures` (forms, k, k) combine those into axes that are orthogonal once their `leanings`
    (forms, k) towards the mean are taken out, each shrunk to a length below 1 that grows with its
    variance. `prices` (forms,) are factors of 1 or more on the distances to forms that vary widely.
    """

    means: Matrix
    components: Array
    leanings: Matrix
    mixtures: Array
    prices: Vector

    @classmethod
    def of(cls, means: Matrix, components: Array) -> "Patterns":
        """From means (forms, n) and their components (forms, k, n), in one space.

        The axes themselves are never formed, since mixing a leaf's k projections is far less work.
        """
        directions = unit_rows(means)
        leanings = np.einsum("fkn,fn->fk", components, directions)
        gram = components @ components.swapaxes(1, 2) - leanings[:, None] * leanings[..., None]
        squares = (np.linalg.norm(means, axis=1, keepdims=True) + 1e-3) ** 2
        variances, mixtures = np.linalg.eigh(gram / squares[..., None])
        variances = np.maximum(variances, 0)
        mixtures /= np.sqrt(squares * (variances + _HALF_FORGIVEN))[:, None]
        prices = np.prod(1 + variances / _HALF_FORGIVEN, axis=1) ** _PRICE_OF_VARYING
        return cls(directions, components, leanings, mixtures, prices)

    def distances(self, directions: Matrix) -> Matrix:
        """Cosine distances (leaves, forms) from unit vectors (leaves, n), times the `prices`.

        What a leaf projects onto a form's components adds to its cosine with the form's mean, so
        that the form's usual variation costs little.
        """
        cosines = directions @ self.means.T
        along = np.tensordot(directions, self.components, axes=(1, 2))
        parts = (along - cosines[..., None] * self.leanings).swapaxes(0, 1) @ self.mixtures
        # The components help only a leaf that points somewhat towards the form already.
        explained = np.sum(parts**2, axis=-1).T * np.clip(4 * cosines, 0, 1)
        bent = np.sign(cosines) * np.sqrt(cosines**2 + explained)
        return np.asarray(np.maximum(1 - bent, 0) * self.prices)
