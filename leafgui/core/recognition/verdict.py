"""What Leafgui says of a leaf, and how sure it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.species import genus_of

# Below this, one distance is as good as another: a leaf cannot be more than identical.
_LEAST_DISTANCE = 1e-3
_SURE_GENUS = 0.7


class Verdict(StrEnum):
    MATCH = "match"
    UNSURE = "unsure"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Match:
    """A species, and the row of the references that stands nearest the query for it."""

    species: str
    distance: float
    row: int
    probability: float | None = None
    outside_flora: bool = False


@dataclass(frozen=True)
class Answer:
    """The best species for a leaf, best first.

    Only a `calibrated` descriptor gives a verdict. `genus` is set only where the species is unsure
    and the genus is not.
    """

    matches: tuple[Match, ...]
    verdict: Verdict | None = None
    genus: str | None = None
    used_appearance: bool = False
    used_scene: bool = False


@dataclass(frozen=True)
class OddsCurve:
    """A species' odds fall as a power of its distance: a heavy tail, as strangers' leaves need.

    "None of these" competes as one more species, at about the distance `horizon`.
    """

    sharpness: float
    horizon: float
    match_probability: float

    def for_pooled(self, leaves: int) -> "OddsCurve":
        """More leaves are surer, but only so far: they share their plant's oddities."""
        return replace(self, sharpness=self.sharpness * (2 - 1 / leaves) ** 0.5)

    def without_match(self) -> "OddsCurve":
        return replace(self, match_probability=np.inf)

    def probabilities(self, distances: Array) -> Array:
        """Probabilities (species,) from distances (species,).

        A species' odds are (horizon / distance) ** sharpness. What the probabilities leave of 1 is
        the chance of none of these species.
        """
        odds = (
            self.horizon / np.maximum(distances, _LEAST_DISTANCE, dtype=float)
        ) ** self.sharpness
        return np.asarray(odds / (odds_of_none(len(odds)) + odds.sum()))

    def judge(self, species: Sequence[str], distances: Array) -> tuple[Verdict, str | None]:
        """The verdict, with the genus where only that is sure."""
        probabilities = self.probabilities(distances)
        if probabilities.max(initial=0) >= self.match_probability:
            return Verdict.MATCH, None
        if probabilities.sum() < 0.5:
            return Verdict.UNKNOWN, None
        genus = genus_of(species[int(probabilities.argmax())])
        its_own = probabilities[[genus_of(name) == genus for name in species]]
        # With no sister to doubt between, "a ginkgo; species unsure" would be nonsense.
        return Verdict.UNSURE, genus if len(its_own) > 1 and its_own.sum() >= _SURE_GENUS else None


def odds_of_none(species_count: int) -> float:
    """Whoever searches only a few species expects each of them more than one of a hundred."""
    return float((max(species_count, 1) / 100) ** 0.2)


# Fitted by benchmarks/naming/verdicts.py, on whole plants, sources and species left out in turn.
BY_OUTLINE = OddsCurve(sharpness=5.5, horizon=0.29, match_probability=0.79)
WITH_APPEARANCE = OddsCurve(sharpness=6.5, horizon=0.32, match_probability=0.75)
SCENE_WITH_LEAF = OddsCurve(sharpness=10.5, horizon=0.46, match_probability=0.5)
SCENE_ALONE = OddsCurve(sharpness=5, horizon=0.32, match_probability=np.inf)
