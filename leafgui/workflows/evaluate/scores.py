"""Train on some of each species and test on the rest, as Suk, Flusser and Novotný (2013) do."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import split
from leafgui.core.evaluation.trials import Trials, run_trials
from leafgui.core.task import Task
from leafgui.workflows.evaluate.leaf_set import LeafSet


@dataclass(frozen=True)
class Protocol:
    """`train` leaves of each species train, or half of them."""

    train: int | None = None
    repeats: int = 5
    seed: int = 0

    def splits(self, species: Sequence[str], groups: Sequence[str]) -> Iterator[Array]:
        """For each repeat, which leaves train."""
        rng = np.random.default_rng(self.seed)
        for _ in range(self.repeats):
            trains = split(species, groups, self.train, rng)
            if trains.all():
                raise LeafguiError(
                    "Nothing is left to test on: a species needs leaves from two or more pictures"
                    " or groups."
                )
            yield trains


def evaluate(
    leaf_set: LeafSet, descriptors: Sequence[Descriptor], protocol: Protocol, task: Task
) -> dict[str, dict[Clues, Trials]]:
    """By descriptor key. All meet the same splits, and a picture with no leaf counts as wrong."""
    leaves = leaf_set.leaves
    trains = np.array(list(protocol.splits(leaves.species, leaves.groups)))
    return {
        each.key: run_trials(leaves, leaf_set.described[each.key], each, trains, task)
        for each in task.track("Testing descriptors", descriptors, len(descriptors))
    }


def usual_clues(supported: Container[Clues]) -> Clues:
    """The row that stands for a descriptor: as in Identify, with size but no leaf type."""
    return Clues.FS if Clues.FS in supported else Clues.F
