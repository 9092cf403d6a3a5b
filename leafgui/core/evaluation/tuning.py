"""Fitting the weights in Eq. 9 of Suk, Flusser and Novotný (2013) to one set of leaves."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.evaluation.leaves import Clues, Leaves
from leafgui.core.evaluation.scores import Score
from leafgui.core.evaluation.trials import (
    SIZE_WEIGHT,
    batches,
    least_by_species,
    ranks_of,
    run_trials,
    size_gaps,
)
from leafgui.core.recognition.references import References
from leafgui.core.task import Task

_PHASE_WEIGHT = "phase_weight"
# Multiples of the usual weight. The nearer come first, and so win a tie.
_FACTORS = (1, 2, 0.5, 4, 0.2, 10, 0)
_MOST_QUERIES = 1000


@dataclass(frozen=True)
class Tuning:
    """Weights fitted on the training leaves, and the scores on the others."""

    descriptor: Descriptor
    weights: Mapping[str, float]
    before: Score
    after: Score


def tunable(descriptor: Descriptor, leaves: Leaves) -> list[str]:
    """Those weights that make a difference for these leaves."""
    keys = [_PHASE_WEIGHT] if leaves.why_not(Clues.FS) else [_PHASE_WEIGHT, SIZE_WEIGHT]
    return [key for key in keys if key in descriptor.settings and not descriptor.learned]


def tune(
    leaves: Leaves, described: References, descriptor: Descriptor, train: Array, task: Task
) -> Tuning:
    """The test leaves have no say, not even in whether the new weights are better."""
    weights = fit_weights(leaves, described.values, descriptor, train, task)
    clues = Clues.FS if SIZE_WEIGHT in weights else Clues.F
    before, after = (
        run_trials(leaves, described, each, train[None], task)[clues].score
        for each in (descriptor, descriptor.with_settings(weights))
    )
    return Tuning(descriptor, weights, before, after)


def fit_weights(
    leaves: Leaves, values: Matrix, descriptor: Descriptor, train: Array, task: Task
) -> dict[str, float]:
    """Each training leaf is matched against the training leaves of the other groups.

    The best weights give the right species the highest mean reciprocal rank, which ties less
    often than a count of first places.
    """
    keys = tunable(descriptor, leaves)
    phases, sizes = (
        [float(descriptor.settings[key] or 0) * f for f in _FACTORS] if key in keys else [0.0]
        for key in (_PHASE_WEIGHT, SIZE_WEIGHT)
    )
    known = np.flatnonzero(train & leaves.found)
    _, groups = np.unique(leaves.groups, return_inverse=True)
    references, truths = values[known], leaves.truths[known]
    merits = dict.fromkeys(product(phases, sizes), 0.0)
    for rows in batches(known[:: 1 + len(known) // _MOST_QUERIES]):
        own_group = np.where(groups[rows, None] == groups[known], np.inf, 0)
        gaps = size_gaps(leaves, rows)[:, known]
        for phase in phases:
            task.check()
            candidate = descriptor.with_settings({_PHASE_WEIGHT: phase})
            shape = own_group + [candidate.distances(values[row], references) for row in rows]
            for size in sizes:
                least = least_by_species(shape + size * gaps, truths, len(leaves.names))
                merits[phase, size] += np.sum(1 / (1 + ranks_of(leaves.truths[rows], least)))
    best = dict(zip((_PHASE_WEIGHT, SIZE_WEIGHT), max(merits, key=merits.__getitem__), strict=True))
    return {key: float(f"{best[key]:.6g}") for key in keys}
