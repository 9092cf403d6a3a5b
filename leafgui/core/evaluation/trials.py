"""One descriptor on every split, under every row of Table 1."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import size_distances
from leafgui.core.evaluation.leaves import Clues, Leaves
from leafgui.core.evaluation.scores import Score
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.task import Task

NO_ANSWER = -1
SIZE_WEIGHT = "size_weight"
_BATCH = 64

_Measured: TypeAlias = tuple[int, Array, bool, Matrix]
"""A split's number, some test rows, whether size counted, and their distances to each species."""


@dataclass(frozen=True, eq=False)
class Trials:
    """By split and leaf: whether it was tested, the right species' place, and the first choice."""

    tested: Array
    ranks: Matrix
    answers: Array

    @property
    def score(self) -> Score:
        pairs = zip(self.ranks, self.tested, strict=True)
        return Score.from_ranks([ranks[tested] for ranks, tested in pairs])


def run_trials(
    leaves: Leaves, described: References, descriptor: Descriptor, trains: Array, task: Task
) -> dict[Clues, Trials]:
    """The rows that both leaves and descriptor support. `trains` is by split and leaf."""
    outcomes = {
        clues: Trials(~trains, np.full(trains.shape, np.inf), np.full(trains.shape, NO_ANSWER))
        for clues in Clues
        if not leaves.why_not(clues) and (SIZE_WEIGHT in descriptor.settings or not clues.size)
    }
    sizes = (False, True) if Clues.FS in outcomes else (False,)
    measure = _by_learning if descriptor.learned else _by_neighbours
    for split, rows, sized, distances in measure(
        leaves, described, descriptor, trains, sizes, task
    ):
        truths = leaves.truths[rows]
        for clues, outcome in outcomes.items():
            if clues.size == sized:
                ruled_out = leaves.of_other_type[truths] & clues.leaf_type
                left = np.where(ruled_out, np.inf, distances)
                outcome.ranks[split, rows] = ranks_of(truths, left)
                answered = np.isfinite(left.min(axis=1))
                outcome.answers[split, rows] = np.where(answered, left.argmin(axis=1), NO_ANSWER)
    return outcomes


def ranks_of(truths: Array, to_species: Matrix) -> Array:
    """The place of each right species, from 0; infinity where it has no reference."""
    places = (np.argsort(to_species, kind="stable") == truths[:, None]).argmax(axis=1)
    return np.where(np.isfinite(to_species[np.arange(len(truths)), truths]), places, np.inf)


def least_by_species(to_rows: Matrix, truths: Array, species_count: int) -> Matrix:
    """From distances to references of these species, the least to each; infinity for none."""
    least = np.full((len(to_rows), species_count), np.inf)
    order = np.argsort(truths, kind="stable")
    present, starts = np.unique(truths[order], return_index=True)
    least[:, present] = np.minimum.reduceat(to_rows[:, order], starts, axis=1)
    return least


def size_gaps(leaves: Leaves, rows: Array) -> Matrix:
    """Eq. 7 from these leaves to all; 0 where either has no scale."""
    diameters = leaves.diameters_mm
    return np.nan_to_num([size_distances(diameters[row], diameters) for row in rows])


def batches(rows: Array) -> list[Array]:
    """Few enough rows at a time to keep memory flat and a cancel prompt."""
    return [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]


def _by_neighbours(
    leaves: Leaves,
    described: References,
    descriptor: Descriptor,
    trains: Array,
    sizes: Sequence[bool],
    task: Task,
) -> Iterator[_Measured]:
    """A leaf's shape distances are worked out once, for all splits and all rows of the table."""
    values, weight = described.values, float(descriptor.settings.get(SIZE_WEIGHT) or 0)
    for rows in batches(np.flatnonzero(leaves.found & ~trains.all(axis=0))):
        task.check()
        shape = np.array([descriptor.distances(values[row], values) for row in rows])
        for sized in sizes:
            to_rows = shape + weight * size_gaps(leaves, rows) if sized else shape
            for split, known in enumerate(trains & leaves.found):
                asked = ~known[rows]
                to_known, truths = to_rows[asked][:, known], leaves.truths[known]
                least = least_by_species(to_known, truths, len(leaves.names))
                yield split, rows[asked], sized, least


def _by_learning(
    leaves: Leaves,
    described: References,
    descriptor: Descriptor,
    trains: Array,
    sizes: Sequence[bool],
    task: Task,
) -> Iterator[_Measured]:
    """The distance is fitted anew on each split's training leaves, and never on the guide."""

    def queries(rows: Array, sized: bool) -> list[Query]:
        diameters = np.where(sized, leaves.diameters_mm[rows], np.nan)
        return [
            Query(described.values[row], diameter, described.appearances.get(row))
            for row, diameter in zip(rows.tolist(), diameters.tolist(), strict=True)
        ]

    for split, train in enumerate(trains):
        if not len(known := np.flatnonzero(train & leaves.found)):
            continue
        species = [leaves.species[row] for row in known.tolist()]
        ranker = fit_ranker(descriptor, References.of(species, queries(known, sized=True)))
        present = [leaves.names.index(name) for name in ranker.species]
        for rows in batches(np.flatnonzero(~train & leaves.found)):
            for sized in sizes:
                task.check()
                to_species = np.full((len(rows), len(leaves.names)), np.inf)
                to_species[:, present], _ = ranker.measure(queries(rows, sized))
                yield split, rows, sized, to_species
