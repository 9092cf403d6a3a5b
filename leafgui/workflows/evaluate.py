"""The leaf paper's experiment: train on some of each species, test on the rest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.errors import LeafguiError
from leafgui.core.evaluation import Score, split
from leafgui.core.recognition.neighbour import NearestNeighbour, References
from leafgui.core.task import Task
from leafgui.workflows.dataset import Sample


@dataclass(frozen=True)
class Protocol:
    """`train` leaves of each species train, or half of them."""

    train: int | None = None
    repeats: int = 5
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Described:
    """A leaf's values under each descriptor's key."""

    values: dict[str, Vector]
    diameter_mm: float

    @classmethod
    def of(cls, cutout: Cutout, descriptors: Sequence[Descriptor]) -> "Described":
        return cls({d.key: d.describe(cutout) for d in descriptors}, cutout.diameter_mm)


def evaluate(
    samples: Sequence[Sample[Described]], descriptor: Descriptor, protocol: Protocol, task: Task
) -> Score:
    """Every descriptor meets the same splits. A picture with no leaf counts as wrong."""
    splits = task.track(f"Testing {descriptor.key}", _splits(samples, protocol), protocol.repeats)
    return Score.from_ranks([_ranks(*sides, descriptor, task) for sides in splits])


def _splits(
    samples: Sequence[Sample[Described]], protocol: Protocol
) -> Iterator[tuple[list[Sample[Described]], list[Sample[Described]]]]:
    rng = np.random.default_rng(protocol.seed)
    species, groups = [s.species for s in samples], [s.group for s in samples]
    for _ in range(protocol.repeats):
        trains = split(species, groups, protocol.train, rng)
        if trains.all():
            raise LeafguiError(
                "Nothing is left to test on: a species needs leaves from two or more pictures"
                " or groups."
            )
        yield (
            [samples[i] for i in np.flatnonzero(trains).tolist()],
            [samples[i] for i in np.flatnonzero(~trains).tolist()],
        )


def _ranks(
    train: list[Sample[Described]], test: list[Sample[Described]], using: Descriptor, task: Task
) -> list[float]:
    known = [(sample.species, sample.value) for sample in train if sample.value]
    if not known:
        return [math.inf] * len(test)
    references = References(
        [species for species, _ in known],
        np.array([leaf.values[using.key] for _, leaf in known]),
        np.array([leaf.diameter_mm for _, leaf in known]),
    )
    ranker = NearestNeighbour(using, references)
    ranks = []
    for sample in test:
        task.check()
        leaf = sample.value
        matches = ranker.rank(leaf.values[using.key], leaf.diameter_mm) if leaf else []
        names = [match.species for match in matches]
        ranks.append(names.index(sample.species) if sample.species in names else math.inf)
    return ranks
