"""What all classifiers share: from distances to an answer."""

from abc import ABC, abstractmethod
from collections.abc import Container, Sequence

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.verdict import Answer, Match, OddsCurve


class Ranker(ABC):
    """It never changes once made, so threads may share it."""

    def __init__(self, references: References, curve: OddsCurve | None = None) -> None:
        self.rows = references.rows_by_species()
        self.species = list(self.rows)
        self._curve = curve
        self._order = np.concatenate(list(self.rows.values()))
        self._starts = np.cumsum([0, *map(len, self.rows.values())])[:-1]

    @abstractmethod
    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Distances to species (queries, species) and to references (queries, rows).

        None is negative. Species are in the order of `self.species`.
        """

    def uses_appearance(self, query: Query) -> bool:
        return False

    def answer(self, *queries: Query, among: Container[str] | None = None, top: int = 5) -> Answer:
        """The nearest species `among` those allowed, for one leaf or several of one plant.

        Several leaves are pooled by the mean of their distances to each species.
        """
        to_species, to_rows = (distances.mean(axis=0) for distances in self.measure(queries))
        places = np.argsort(to_species, kind="stable").tolist()
        order = [place for place in places if among is None or self.species[place] in among]
        names, distances = [self.species[place] for place in order], to_species[order]
        curve = self._curve and self._curve.for_pooled(len(queries))
        chances = curve.probabilities(distances) if curve else None
        matches = tuple(
            Match(
                name,
                float(distances[place]),
                int(self.rows[name][to_rows[self.rows[name]].argmin()]),
                None if chances is None else float(chances[place]),
            )
            for place, name in enumerate(names[:top])
        )
        seen = any(map(self.uses_appearance, queries))
        if not curve:
            return Answer(matches, used_appearance=seen)
        return Answer(matches, *curve.judge(names, distances), seen)

    def nearest(self, query: Query, species: str, count: int) -> list[int]:
        """The rows of one species, nearest first."""
        rows = self.rows.get(species, self._order[:0])
        _, to_rows = self.measure([query])
        return list(rows[np.argsort(to_rows[0, rows], kind="stable")[:count]].tolist())

    def _least_by_species(self, to_rows: Matrix) -> Array:
        return np.minimum.reduceat(to_rows[:, self._order], self._starts, axis=1)
