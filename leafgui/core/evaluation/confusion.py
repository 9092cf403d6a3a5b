"""Which species were taken for which."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.cached import cached_property
from leafgui.core.evaluation.leaves import Leaves
from leafgui.core.evaluation.trials import NO_ANSWER, Trials


@dataclass(frozen=True)
class Mistake:
    """`truth` was taken for `answer` in `count` of its `tests`; both are places among the names."""

    truth: int
    answer: int
    count: int
    tests: int


@dataclass(frozen=True, eq=False)
class Confusion:
    """Summed over the splits, so a leaf counts once for each time that it was tested."""

    leaves: Leaves
    outcome: Trials

    @cached_property
    def counts(self) -> Array:
        """By true species and answer."""
        counts = np.zeros((len(self.leaves.names),) * 2, int)
        splits, rows = np.nonzero(self.outcome.answers != NO_ANSWER)
        np.add.at(counts, (self.leaves.truths[rows], self.outcome.answers[splits, rows]), 1)
        return counts

    @cached_property
    def tests(self) -> Array:
        """By species, those that got no answer included."""
        _, rows = np.nonzero(self.outcome.tested)
        return np.bincount(self.leaves.truths[rows], minlength=len(self.leaves.names))

    @cached_property
    def shares(self) -> Matrix:
        return np.asarray(self.counts / np.maximum(self.tests, 1)[:, None])

    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        found = (
            Mistake(truth, answer, int(self.counts[truth, answer]), int(self.tests[truth]))
            for truth, answer in np.argwhere(self.counts).tolist()
            if truth != answer
        )
        return sorted(found, key=lambda mistake: (-mistake.count, mistake.tests))

    def rows_behind(self, truth: int, answer: int) -> list[int]:
        """The leaves of one cell, those that fell in it most often first."""
        times = (self.outcome.answers == answer).sum(axis=0) * (self.leaves.truths == truth)
        return list(np.argsort(-times, kind="stable")[: np.count_nonzero(times)].tolist())
