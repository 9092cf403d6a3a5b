"""The nearest neighbour of each species (Suk, Flusser and Novotný 2013, section 4)."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import size_distances
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References


class NearestNeighbour(Ranker):
    def __init__(self, descriptor: Descriptor, references: References) -> None:
        super().__init__(references)
        self._descriptor = descriptor
        self._references = references

    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Distances to species (queries, species) and to references (queries, rows).

        They are in the descriptor's own units. Size counts only where both leaves have a scale.
        """
        to_rows = np.array([self._distances(query) for query in queries])
        return self._least_by_species(to_rows), to_rows

    def _distances(self, query: Query) -> Vector:
        """Eq. 9."""
        shape = self._descriptor.distances(query.values, self._references.values)
        size = np.nan_to_num(size_distances(query.diameter_mm, self._references.diameters_mm))
        weight = float(self._descriptor.settings.get("size_weight") or 0)
        return np.asarray(shape + weight * size)
