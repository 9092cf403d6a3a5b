"""Ranking by appearance, fairly to forms that are known only as silhouettes."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Matrix
from leafgui.core.recognition.discriminant import Discriminant
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.space import Priors

# With this, a species known from silhouettes is named as often as its outline alone names it.
_SILHOUETTE_ALLOWANCE = 1.04


class ByAppearance(Ranker):
    """Silhouettes are compared in a space of their own, in which veins and tones hardly count."""

    def __init__(self, references: References, priors: Priors | None) -> None:
        super().__init__(references)
        flat = list(references.silhouettes) if priors else []
        coloured = sorted(set(range(len(references.species))).difference(flat))
        self._parts: list[tuple[list[int], Discriminant, float]] = []
        if coloured:
            known = references.redescribed(coloured, references.values[coloured])
            self._parts.append(
                (coloured, Discriminant(known, priors.appearance if priors else None), 1)
            )
        if flat and priors:
            known = references.redescribed(flat, references.values[flat] + priors.colouring)
            self._parts.append(
                (flat, Discriminant(known, priors.silhouette), _SILHOUETTE_ALLOWANCE)
            )

    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Cosine distances to species (queries, species) and to references (queries, rows)."""
        to_species = np.full((len(queries), len(self.species)), np.inf, np.float32)
        to_rows = np.empty((len(queries), len(self._order)), np.float32)
        for rows, part, allowance in self._parts:
            to_its_species, to_rows[:, rows] = part.measure(queries)
            places = self.places_of(part.species)
            to_species[:, places] = np.minimum(to_species[:, places], allowance * to_its_species)
        return to_species, to_rows
