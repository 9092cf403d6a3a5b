"""What all classifiers share: from distances to an answer."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.verdict import Answer, Match, OddsCurve

# A species outside the user's flora counts as this many times as far.
FOREIGN_HANDICAP = 1.4


class Ranker(ABC):
    """It never changes once made, so threads may share it."""

    def __init__(self, references: References) -> None:
        self.rows = references.rows_by_species()
        self.species = list(self.rows)
        self._places = {name: place for place, name in enumerate(self.species)}
        self._order = np.concatenate(list(self.rows.values()))
        self._starts = np.cumsum([0, *map(len, self.rows.values())])[:-1]

    @abstractmethod
    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Distances to species (queries, species) and to references (queries, rows).

        None is negative. Species are in the order of `self.species`.
        """

    def uses_appearance(self, query: Query) -> bool:
        return False

    def curve(self, with_appearance: bool) -> OddsCurve | None:
        """What turns its distances into probabilities, if anything does."""
        return None

    def answer(
        self,
        *queries: Query,
        among: Container[str] | None = None,
        outside: Container[str] = (),
        top: int = 5,
    ) -> Answer:
        """For one leaf or several of one plant, pooled by the mean of their distances."""
        to_species, to_rows = (distances.mean(axis=0) for distances in self.measure(queries))
        seen = any(map(self.uses_appearance, queries))
        curve = (unpooled := self.curve(seen)) and unpooled.for_pooled(len(queries))
        answer = self.judge(to_species, to_rows, curve, among=among, outside=outside, top=top)
        return replace(answer, used_appearance=seen)

    def judge(
        self,
        to_species: Vector,
        to_rows: Vector,
        curve: OddsCurve | None,
        *,
        among: Container[str] | None,
        outside: Container[str],
        top: int,
    ) -> Answer:
        """The nearest species `among` those allowed.

        One `outside` the user's flora is listed only if it is far nearer than every one inside.
        """
        foreign = np.array([name in outside for name in self.species])
        to_species = to_species * np.where(foreign, FOREIGN_HANDICAP, 1)
        places = np.argsort(to_species, kind="stable").tolist()
        order = [place for place in places if among is None or self.species[place] in among]
        names, distances = [self.species[place] for place in order], to_species[order]
        chances = curve.probabilities(distances) if curve else None
        listed = np.flatnonzero(~foreign[order] | np.logical_and.accumulate(foreign[order]))
        matches = tuple(
            Match(
                names[place],
                float(distances[place]),
                _nearest(self.rows[names[place]], to_rows),
                None if chances is None else float(chances[place]),
                names[place] in outside,
            )
            for place in listed[:top].tolist()
        )
        return Answer(matches, *curve.judge(names, distances)) if curve else Answer(matches)

    def nearest(self, query: Query, species: str, count: int) -> list[int]:
        """The rows of one species, nearest first."""
        rows = self.rows.get(species, self._order[:0])
        _, to_rows = self.measure([query])
        return list(rows[np.argsort(to_rows[0, rows], kind="stable")[:count]].tolist())

    def places_of(self, species: Iterable[str]) -> Array:
        """Where these are in `self.species`."""
        return np.array([self._places[name] for name in species], int)

    def _least_by_species(self, to_rows: Matrix) -> Array:
        return np.minimum.reduceat(to_rows[:, self._order], self._starts, axis=1)


def _nearest(rows: Array, to_rows: Vector) -> int:
    return int(rows[to_rows[rows].argmin()])
