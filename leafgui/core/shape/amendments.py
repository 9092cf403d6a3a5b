"""What the user has put right in one leaf's description: its axis, terms and intact outline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from leafgui.core.arrays import Point, Points
from leafgui.core.axis.axis import AxisMarks
from leafgui.core.geometry.region import Region, region_at

AXIS_PARTS = BASE, TIP, WIDTH = "base", "tip", "width"
SIMPLE, COMPOUND, HOLES, NO_HOLES = "simple", "compound", "holes", "no holes"
ENTIRE, UNLOBED = "entire", "unlobed"
INTACT = "intact outline"

# Each character's terms, in the order in which a leaf's are given.
TERMS = {
    "shape": ("linear", "lanceolate", "oblong", "elliptic", "ovate", "obovate", "round"),
    "margin": (ENTIRE, "toothed"),
    "lobing": (UNLOBED, "palmately lobed", "pinnately lobed"),
    "division": (SIMPLE, COMPOUND),
    "holes": (NO_HOLES, HOLES),
}
CHARACTER_OF = {word: character for character, words in TERMS.items() for word in words}

_POINTS_OF = {BASE: 1, TIP: 1, WIDTH: 2}
_REACH = 0.5  # Of the leaf's size: room to mark a tip that has broken off.


@dataclass(frozen=True)
class AxisChoice:
    """The leaf that covers `leaf` has its base or tip at one point, or its width between two."""

    leaf: Point
    part: str
    points: tuple[Point, ...]

    def __post_init__(self) -> None:
        shape = _POINTS_OF.get(self.part), 2
        if np.shape(self.points) != shape or not np.isfinite(self.points).all():
            raise ValueError(f"These points do not mark a {self.part}.")


@dataclass(frozen=True)
class TermChoice:
    """The leaf that covers `leaf` has this term, in place of any other for the same character."""

    leaf: Point
    word: str

    def __post_init__(self) -> None:
        if self.word not in CHARACTER_OF:
            raise ValueError(f"There is no term {self.word!r}.")

    @property
    def part(self) -> str:
        return CHARACTER_OF[self.word]


@dataclass(frozen=True)
class IntactChoice:
    """The leaf that covers `leaf` has just the bites that these lines close, which may be none."""

    leaf: Point
    lines: tuple[tuple[Point, ...], ...]

    def __post_init__(self) -> None:
        for line in self.lines:
            if len(line) < 2 or np.shape(line)[1:] != (2,) or not np.isfinite(line).all():
                raise ValueError("These points do not close a bite.")

    @property
    def part(self) -> str:
        return INTACT


Amendment: TypeAlias = AxisChoice | TermChoice | IntactChoice


def amendments_of(tissue: Region, amendments: Sequence[Amendment]) -> dict[str, Amendment]:
    """By part, the last that was made to this leaf.

    A mark that lies far off was made on a larger object, from which the leaf has since been parted.
    """
    return {
        each.part: each
        for each in amendments
        if region_at([tissue], each.leaf)
        and not (isinstance(each, AxisChoice) and _is_far_off(tissue, each))
    }


def marks_in(amendments: dict[str, Amendment]) -> AxisMarks:
    at = {part: each.points for part, each in amendments.items() if isinstance(each, AxisChoice)}
    (base,), (tip,), width = at.get(BASE, (None,)), at.get(TIP, (None,)), at.get(WIDTH)
    return AxisMarks(base, tip, (width[0], width[1]) if width else None)


def words_in(amendments: dict[str, Amendment]) -> frozenset[str]:
    return frozenset(each.word for each in amendments.values() if isinstance(each, TermChoice))


def lines_in(amendments: dict[str, Amendment]) -> tuple[Points, ...] | None:
    """Those that close the bites, or None if the user has left them to be found."""
    choice = amendments.get(INTACT)
    return tuple(map(np.array, choice.lines)) if isinstance(choice, IntactChoice) else None


def without(
    amendments: Sequence[Amendment], tissue: Region, parts: Sequence[str]
) -> tuple[Amendment, ...]:
    """All but those to these parts of this leaf."""
    return tuple(a for a in amendments if not (a.part in parts and region_at([tissue], a.leaf)))


def within_reach(tissue: Region, point: Point) -> Point:
    """The nearest point at which a mark still belongs to this leaf."""
    x, y, width, height = tissue.bbox
    reach = int(_REACH * max(width, height))
    return (
        min(max(point[0], x - reach), x + width + reach),
        min(max(point[1], y - reach), y + height + reach),
    )


def _is_far_off(tissue: Region, choice: AxisChoice) -> bool:
    return any(within_reach(tissue, point) != point for point in choice.points)
