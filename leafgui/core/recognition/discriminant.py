"""Ranking by cosine distance, after regularised linear discriminant analysis."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Matrix
from leafgui.core.recognition.patterns import COMPONENTS, Patterns, principal_components
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.space import Prior, Space, thinned, unit_rows

_MOST_LEAVES_FOR_COMPONENTS = 40
# The mean of a few specimens is itself off the mark, which adds this share, over their number,
# to every distance. Left in, it would let a guide's forms outbid a newly taught species.
_ERROR_OF_ONE = 0.6


class Discriminant(Ranker):
    """A species is as near as the nearest of its forms and specimens.

    Its specimens make one form together, and each also stands alone, so that a juvenile leaf
    among adults counts from the moment it is added.
    """

    def __init__(self, references: References, prior: Prior | None = None) -> None:
        super().__init__(references)
        values = references.values.astype(np.float32, copy=False)
        is_specimen = np.ones(len(values), bool)
        is_specimen[list(references.components)] = False
        groups = [own for rows in self.rows.values() if len(own := rows[is_specimen[rows]])]
        self._space = Space.learn([values[rows] for rows in groups], prior)
        placed = self._space.place(values)

        means = [placed[rows].mean(axis=0) for rows in groups]
        components = []
        for rows, mean in zip(groups, means, strict=True):
            deviations = placed[thinned(rows, _MOST_LEAVES_FOR_COMPONENTS)] - mean
            components.append(principal_components(deviations, deviations))
        if references.components:
            means.extend(placed[list(references.components)])
            given = np.array(list(references.components.values()), np.float32)
            placed_components = np.tensordot(given, self._space.transform, axes=1)
            lacking = (0, 0), (0, COMPONENTS - given.shape[1]), (0, 0)
            components.extend(np.pad(placed_components, lacking))
        self._patterns = Patterns.of(np.array(means), np.array(components))

        self._pattern_of_row = np.empty(len(values), int)
        for pattern, members in enumerate([*groups, *map(np.array, references.components)]):
            self._pattern_of_row[members] = pattern
        self._directions = unit_rows(placed)
        self._prices = self._patterns.prices[self._pattern_of_row]
        errors = [_ERROR_OF_ONE / len(rows) for rows in groups] + [0] * len(references.components)
        self._allowances = 1 / (1 + np.array(errors, np.float32))[self._pattern_of_row]
        self._allowances[list(references.handicaps)] *= list(references.handicaps.values())

    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Cosine distances to species (queries, species) and to references (queries, rows).

        They have no unit: 0 is the same direction from the space's centre, and a right angle is
        about 1.
        """
        values = np.array([query.values for query in queries], np.float32)
        directions = unit_rows(self._space.place(values))
        to_rows = np.maximum(1 - directions @ self._directions.T, 0) * self._prices
        to_forms = self._patterns.distances(directions)[:, self._pattern_of_row]
        return self._least_by_species(np.minimum(to_rows, to_forms) * self._allowances), to_rows
