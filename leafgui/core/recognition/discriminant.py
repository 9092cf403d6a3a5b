"""Ranking by cosine distance, after regularised linear discriminant analysis."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.recognition.patterns import Patterns, principal_components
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

        self._patterns = [_patterns_of_specimens(placed, groups)] if groups else []
        if references.components:
            given = np.array(list(references.components.values()), np.float32)
            components = np.tensordot(given, self._space.transform, axes=1)
            self._patterns.append(Patterns.of(placed[list(references.components)], components))

        self._pattern_of_row = np.empty(len(values), int)
        for pattern, members in enumerate([*groups, *map(np.array, references.components)]):
            self._pattern_of_row[members] = pattern
        self._directions = unit_rows(placed)
        self._prices = np.hstack([each.prices for each in self._patterns])[self._pattern_of_row]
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
        to_forms = np.hstack([each.distances(directions) for each in self._patterns])
        nearer = np.minimum(to_rows, to_forms[:, self._pattern_of_row])
        return self._least_by_species(nearer * self._allowances), to_rows


def _patterns_of_specimens(placed: Matrix, groups: Sequence[Array]) -> Patterns:
    """A form for each group of rows."""
    means = np.array([placed[rows].mean(axis=0) for rows in groups])
    deviations = (
        placed[thinned(rows, _MOST_LEAVES_FOR_COMPONENTS)] - mean
        for rows, mean in zip(groups, means, strict=True)
    )
    return Patterns.of(means, np.array([principal_components(each, each) for each in deviations]))
