"""The line from a blade's base to its tip, and its width across that line.

A `ring` is the outline as evenly spaced complex points about its centroid, so that an index
names a place on the margin.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Point, Points, Vector
from leafgui.core.axis.base import find_base
from leafgui.core.axis.midline import end_near, ends_of_curl, length_of, midline, straightened
from leafgui.core.axis.signs import BaseSigns, facing
from leafgui.core.axis.veins import VeinMap
from leafgui.core.geometry.outline import (
    area,
    as_complex,
    as_points,
    centroid,
    convex_hull,
    perimeter,
    resample,
    started_at,
)

_POINTS = 1024
_END_REACH = _POINTS // 8
_NARROW = 0.25  # Area over squared length; an ellipse three times as long as wide has 0.26.
_LOBED = 1.25  # Perimeter over the hull's. A blade bent into a half circle has 1.22.
_LONG = 0.6  # Width over length, below which the base is at one end.
_NOTCH_REACH, _NOTCH_SPAN, _LEAST_NOTCH = _POINTS // 16, _POINTS // 64, np.radians(20)
_ON_AXIS = 0.06  # Of the length. A point this near the end of the axis is the tip.
_NEARLY_WIDEST = 0.9
_LEAST_PX = 1.0


@dataclass(frozen=True)
class AxisMarks:
    """The points that the user placed. `sides` are the two ends of the width."""

    base: Point | None = None
    tip: Point | None = None
    sides: tuple[Point, Point] | None = None

    def moved(self, place: Callable[[Point], Point]) -> "AxisMarks":
        sides = self.sides and (place(self.sides[0]), place(self.sides[1]))
        return AxisMarks(self.base and place(self.base), self.tip and place(self.tip), sides)


NO_MARKS = AxisMarks()


@dataclass(frozen=True, eq=False)
class Axis:
    """`line` (n, 2) runs from base to tip, and bends only with a narrow blade.

    The length is along it, and the width between the two `sides` (2, 2). `widest_at` is 0 at the
    base and 1 at the tip.
    """

    line: Points
    sides: Points
    length_px: float
    width_px: float
    widest_at: float
    doubtful: bool = False
    """Whether the base was judged with no stalk, and might well lie elsewhere."""

    @property
    def straight(self) -> bool:
        return len(self.line) == 2

    @property
    def base(self) -> Point:
        return float(self.line[0, 0]), float(self.line[0, 1])

    @property
    def tip(self) -> Point:
        return float(self.line[-1, 0]), float(self.line[-1, 1])

    @property
    def ends(self) -> tuple[Point, ...]:
        """The base, the tip and the two sides."""
        return self.base, self.tip, *((x, y) for x, y in self.sides.tolist())

    @property
    def turn_upright(self) -> complex:
        """The turn, as a unit complex number, that stands the blade on its base on screen."""
        return complex(-1j * np.exp(-1j * np.angle(complex(*self.tip) - complex(*self.base))))

    def shifted(self, x: float, y: float) -> "Axis":
        return replace(self, line=np.add(self.line, (x, y)), sides=np.add(self.sides, (x, y)))


def find_axis(
    outline: Points,
    joint: Point | None,
    marks: AxisMarks = NO_MARKS,
    picture: tuple[RGB, Mask] | tuple[()] = (),
) -> Axis:
    """The axis of a blade's outline (n, 2), whose stalk joins at `joint` (x, y) if it has one.

    With no stalk the base is judged from the outline, and from the veins if there is a `picture`
    of the blade with its mask. The tip lies opposite. The user's `marks` overrule all that.
    """
    ring, centre = ring_of(outline)

    def index(point: Point) -> int:
        return int(np.abs(ring + centre - complex(*point)).argmin())

    curl, doubtful = ends_of_curl(ring), False
    if known := marks.base or joint:
        base = index(known)
    elif curl:
        base = _base_of_curl(ring, *curl)
    else:
        base, doubtful = _base(BaseSigns(ring, centre, VeinMap.of(outline, *picture)))
    narrow = bool(curl) or _is_narrow(ring)
    tip, end = _tip(ring, base, curl, narrow)
    if marks.tip:
        marked = index(marks.tip)
        if not marks.base and abs(ring[marked] - ring[base]) < abs(ring[marked] - end):
            base = tip  # The tip was dragged to the other end, so the two change places.
        tip = marked
    line = midline(ring, base, tip) if narrow and base != tip else np.array([ring[base], end])
    line += centre
    for place, mark in (0, marks.base), (-1, marks.tip):
        if mark:
            line[place] = complex(*mark)
    axis = _measured(ring + centre, line, marks.sides)
    return replace(axis, doubtful=doubtful and not marks.tip)


def either_end(outline: Points) -> Points:
    """A blade's base and tip (2, 2) in any order. A long blade shows them without the network."""
    ring, centre = ring_of(outline)
    ends = None if ends_of_curl(ring) else _ends_if_long(ring)
    if ends is None:
        return find_axis(outline, None).line[[0, -1]]
    return as_points(ring[ends] + centre)


def ring_of(outline: Points) -> tuple[Array, complex]:
    """The ring, and its centre. It starts farthest from there, wherever the outline started."""
    centre = complex(*centroid(outline))
    start = np.abs(as_complex(outline) - centre).argmax()
    return as_complex(resample(started_at(outline, start), _POINTS)) - centre, centre


def _is_lobed(ring: Array) -> bool:
    coarse = as_points(ring[::8])
    return perimeter(coarse) > _LOBED * perimeter(convex_hull(coarse))


def _is_narrow(ring: Array) -> bool:
    slim = area(as_points(ring)) < _NARROW * np.abs(ring - ring[0]).max() ** 2
    return bool(slim and not _is_lobed(ring))


def _ends_if_long(ring: Array) -> Array | None:
    other = int(np.abs(ring - ring[0]).argmax())
    if _is_lobed(ring) or np.ptp((ring * (1 / (ring[other] - ring[0]))).imag) > _LONG:
        return None
    return np.array([end_near(ring, end, _END_REACH) for end in (0, other)])


def _base(signs: BaseSigns) -> tuple[int, bool]:
    """A long blade's base is one of its very ends, unless it lies in a notch there."""
    ring = signs.ring
    if (ends := _ends_if_long(ring)) is None:
        return find_base(signs)
    near = (ends[:, None] + np.arange(-_NOTCH_REACH, _NOTCH_REACH + 1, 8)) % _POINTS
    base, doubtful = find_base(signs, near.ravel())
    behind, ahead = np.diff(ring[(base + np.array([-1, 0, 1]) * _NOTCH_SPAN) % _POINTS])
    in_notch = np.angle(ahead * behind.conj()) < -_LEAST_NOTCH
    return base if in_notch else int(ends[int(base in near[1])]), doubtful


def _tip(ring: Array, base: int, curl: tuple[int, int] | None, narrow: bool) -> tuple[int, complex]:
    """Its place on the ring, and the end of the axis, which may lie between two shoulders."""
    if curl:
        tip = max(curl, key=lambda end: min((end - base) % _POINTS, (base - end) % _POINTS))
    elif narrow:
        tip = end_near(ring, int(np.abs(ring - ring[base]).argmax()), _END_REACH)
    else:
        (tip,), (chord,) = facing(ring, np.array([base]))
        end = ring[base] + chord
        if abs(ring[tip] - end) > _ON_AXIS * abs(chord):
            return int(np.abs(ring - end).argmin()), end
    return tip, ring[tip]


def _base_of_curl(ring: Array, one: int, other: int) -> int:
    """The network knows straight blades, so it is shown this one straightened."""
    outline = np.column_stack(straightened(ring, midline(ring, one, other)))
    straight, centre = ring_of(outline)
    ends = np.abs(straight + centre - as_complex(outline[[one, other]])[:, None]).argmin(axis=1)
    base, _ = find_base(BaseSigns(straight, centre, VeinMap.of(outline)), among=ends)
    return one if base == ends[0] else other


def _measured(ring: Array, line: Array, marked: tuple[Point, Point] | None) -> Axis:
    length = max(length_of(line), _LEAST_PX)
    along, across = straightened(ring, line)
    if marked:
        sides = as_complex(np.array(marked))
        widest_at = float(np.clip(straightened(sides, line)[0].mean() / length, 0, 1))
    else:
        widest_at = _widest_at(along / length, across)
        piece = min(int(widest_at * (len(line) - 1)), len(line) - 2)
        outwards = 1j * np.exp(1j * np.angle(line[piece + 1] - line[piece]))
        travelled = np.append(0, np.cumsum(np.abs(np.diff(line))))
        middle = np.interp(widest_at * length, travelled, line)
        sides = middle + outwards * np.array([across.min(), across.max()])
    width = max(float(abs(sides[1] - sides[0])), _LEAST_PX)
    return Axis(as_points(line), as_points(sides), length, width, widest_at)


def _widest_at(along: Vector, across: Vector) -> float:
    """The middle of the stretch that is nearly widest, which is steadier than the maximum."""
    least, most = across.min(), across.max()
    edge = (most - least) * (1 + _NEARLY_WIDEST) / 2
    weights = np.maximum(np.array([across - least, most - across]) - edge, 1e-12)
    return min(max(float((weights @ along / weights.sum(axis=1)).sum()) / 2, 0.0), 1.0)
