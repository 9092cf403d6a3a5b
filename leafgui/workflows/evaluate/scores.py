"""The leaf paper's experiment: train on some of each species, test on the rest."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.evaluation.scores import Score, split
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.task import Task
from leafgui.workflows.evaluate.dataset import NamedLeaf
from leafgui.workflows.identify.references import Describer

_BATCH = 64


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


@dataclass(frozen=True, eq=False)
class Described:
    """A leaf's values under each descriptor's key, and the appearance that joins `combined`."""

    values: dict[str, Vector]
    diameter_mm: float
    appearance: Vector | None = None

    @classmethod
    def of(
        cls, cutout: Cutout, descriptors: Sequence[Descriptor], appearance: bool = False
    ) -> "Described":
        """`appearance` lets the model, if it is installed, join `combined` for a leaf in colour."""
        describers = [Describer.of(descriptor, appearance) for descriptor in descriptors]
        values = {each.descriptor.key: each.descriptor.describe(cutout) for each in describers}
        joiner = next((each.joined_by for each in describers if each.joined_by), None)
        if not (joiner and cutout.in_colour):
            return cls(values, cutout.diameter_mm)
        seen = values[APPEARANCE.key] if APPEARANCE.key in values else joiner.describe(cutout)
        return cls(values, cutout.diameter_mm, seen)

    def query(self, descriptor: Descriptor) -> Query:
        joined = self.appearance if descriptor.key == COMBINED.key else None
        return Query(self.values[descriptor.key], self.diameter_mm, joined)


def train_ranker(train: Iterable[NamedLeaf[Described]], descriptor: Descriptor) -> Ranker | None:
    """Fitted on these leaves alone, never on the guide; None if no picture showed a leaf."""
    known = [(each.species, each.value.query(descriptor)) for each in train if each.value]
    if not known:
        return None
    species, leaves = zip(*known, strict=True)
    return fit_ranker(descriptor, References.of(species, leaves))


def evaluate(
    samples: Sequence[NamedLeaf[Described]], descriptor: Descriptor, protocol: Protocol, task: Task
) -> Score:
    """Every descriptor meets the same splits. A picture with no leaf counts as wrong."""
    splits = task.track(f"Testing {descriptor.key}", _splits(samples, protocol), protocol.repeats)
    return Score.from_ranks([_ranks(*sides, descriptor, task) for sides in splits])


def _splits(
    samples: Sequence[NamedLeaf[Described]], protocol: Protocol
) -> Iterator[tuple[list[NamedLeaf[Described]], list[NamedLeaf[Described]]]]:
    for trains in protocol.splits([s.species for s in samples], [s.group for s in samples]):
        yield (
            [samples[i] for i in np.flatnonzero(trains).tolist()],
            [samples[i] for i in np.flatnonzero(~trains).tolist()],
        )


def _ranks(
    train: list[NamedLeaf[Described]],
    test: list[NamedLeaf[Described]],
    using: Descriptor,
    task: Task,
) -> list[float]:
    ranks = [math.inf] * len(test)
    if not (ranker := train_ranker(train, using)):
        return ranks
    places = {name: place for place, name in enumerate(ranker.species)}
    asked = [
        (number, places[sample.species], sample.value.query(using))
        for number, sample in enumerate(test)
        if sample.value and sample.species in places
    ]
    for start in range(0, len(asked), _BATCH):
        task.check()
        numbers, truths, queries = zip(*asked[start : start + _BATCH], strict=True)
        orders = np.argsort(ranker.measure(queries)[0], kind="stable")
        for number, truth, order in zip(numbers, truths, orders, strict=True):
            ranks[number] = order.tolist().index(truth)
    return ranks
