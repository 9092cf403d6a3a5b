"""Merging tokens that say the same, so that the later layers have fewer to work on.

This follows Bolya and others (2023), "Token merging: your ViT but faster". Their method merges a
fixed number of tokens. Here only those that are alike merge, since leaves differ in how plain they
are.
"""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Tokens:
    """`values` (tokens, width), with the class token first.

    `sizes` (tokens,) count the patches that each stands for. `shares` (tokens,) are their weights
    in the mean that is read from the network, and add up to 1.
    """

    values: Matrix
    sizes: Vector
    shares: Vector

    def attention_bias(self) -> Matrix:
        """(1, 1, tokens, tokens), with which a token draws the attention of all its patches."""
        return np.tile(np.log(self.sizes), (1, 1, len(self.sizes), 1))

    def merged(self, tolerance: float) -> "Tokens":
        """Two tokens become their mean if each is the other's nearest, and within the tolerance.

        Their distance is Ward's, from the cosine, so it grows with the patches that they stand for.
        It also grows with their shares. The class token never merges.
        """
        count = len(self.values)
        directions = self.values / np.linalg.norm(self.values, axis=1, keepdims=True)
        lightness = 1 / (2 * self.sizes + count * self.shares)
        distances = (1 - directions @ directions.T) / (lightness + lightness[:, None])
        distances[0] = distances[:, 0] = np.inf
        np.fill_diagonal(distances, np.inf)
        each, nearest = np.arange(count), distances.argmin(axis=1)
        paired = (nearest < each) & (nearest[nearest] == each)
        absorbed = paired & (distances[each, nearest] < tolerance)

        def summed(amounts: Matrix) -> Matrix:
            totals = amounts.copy()
            totals[nearest[absorbed]] += amounts[absorbed]
            return np.delete(totals, absorbed, axis=0)

        sizes = summed(self.sizes)
        values = summed(self.values * self.sizes[:, None]) / sizes[:, None]
        return Tokens(values, sizes, summed(self.shares))
