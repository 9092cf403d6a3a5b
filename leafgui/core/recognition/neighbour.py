"""The leaf paper's classifier: the nearest neighbour of each species."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import size_distances


@dataclass(frozen=True, eq=False)
class References:
    """Named descriptor values, a row each; a diameter is NaN where there was no scale."""

    species: Sequence[str]
    values: Matrix
    diameters_mm: Vector


@dataclass(frozen=True)
class Match:
    """A species, and the row of the references that stands nearest the query for it."""

    species: str
    distance: float
    row: int
    probability: float | None = None


class NearestNeighbour:
    def __init__(self, descriptor: Descriptor, references: References) -> None:
        self._descriptor = descriptor
        self._references = references
        self._names, codes = np.unique(references.species, return_inverse=True)
        order = np.argsort(codes, kind="stable")
        self._rows = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)

    def rank(self, values: Vector, diameter_mm: float) -> list[Match]:
        """Every species, nearest first, by Eq. 9."""
        distances = self._descriptor.distances(values, self._references.values)
        size = np.nan_to_num(size_distances(diameter_mm, self._references.diameters_mm))
        distances = distances + float(self._descriptor.settings["size_weight"] or 0) * size
        nearest = [int(rows[distances[rows].argmin()]) for rows in self._rows]
        matches = [
            Match(str(name), float(distances[row]), row)
            for name, row in zip(self._names, nearest, strict=True)
        ]
        return sorted(matches, key=lambda match: match.distance)
