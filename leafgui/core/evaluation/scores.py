"""Fair splits and honest scores."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from leafgui.core.arrays import Array

_Z_95 = 1.959964


@dataclass(frozen=True)
class Score:
    """Shares of right answers, as the mean over repeats that each tested `tested` leaves."""

    top1: float
    top5: float
    tested: int

    @classmethod
    def from_ranks(cls, repeats: Sequence[Sequence[float]]) -> "Score":
        """From the place of the right answer for each leaf: 0 is first, infinity is absent."""
        top1, top5 = (float(np.mean([np.mean(np.less(r, k)) for r in repeats])) for k in (1, 5))
        return cls(top1, top5, round(float(np.mean([len(ranks) for ranks in repeats]))))


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share seen in `count` trials."""
    pull = _Z_95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - half), min(1.0, centre + half)


def split(
    species: Sequence[str], groups: Sequence[str], train: int | None, rng: np.random.Generator
) -> Array:
    """Which leaves train: `train` of each species, or half, with no group on both sides.

    A species keeps one group for testing if it has two or more.
    """
    sizes: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for name, group in zip(species, groups, strict=True):
        sizes[name][group] += 1
    trains: dict[str, bool] = {}
    for _, size_of in sorted(sizes.items()):
        wanted = train or max(1, sum(size_of.values()) // 2)
        taken = sum(size for group, size in size_of.items() if trains.get(group))
        tested = any(trains.get(group) is False for group in size_of)
        free = [group for group in size_of if group not in trains]
        for left, index in zip(range(len(free), 0, -1), rng.permutation(len(free)), strict=True):
            group = free[index]
            last_chance_to_test = left == 1 and taken > 0 and not tested
            trains[group] = taken < wanted and not last_chance_to_test
            taken += size_of[group] * trains[group]
    return np.array([trains[group] for group in groups], bool)
