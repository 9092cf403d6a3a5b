"""Lobes and teeth, counted from the gaps between them."""

from cmath import phase, rect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import dist, hypot

import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.axis.axis import Axis
from leafgui.core.geometry.outline import (
    area,
    as_complex,
    hull_corners,
    nearest,
    perimeter,
    resample,
    smooth,
    started_at,
    steps,
    turns,
)

_LOBE_POINTS = 400
_SHORTEST_SHORE = 4
# Lengths are shares of the blade's size, which is the square root of its area.
_LEAST_SINUS = 0.05
_PAIRED_SINUS = 0.065  # Two this deep make a leaf lobed,
_LONE_SINUS = 0.25  # and so does one this deep. A shallower one is more often a bite.
_MINOR_SINUS = 0.3  # Of the deepest: anything less parts the teeth of a lobe.
_SINUS_STEEPNESS = 0.13  # Depth over mouth; a gentle hollow is flatter.
_FEWEST_SPINES, _DEEPEST_SPINE = 5, 0.15  # Many shallow, sharp lobes are large teeth.
_BASAL_REACH = 0.28  # The stub of a stalk is no lobe,
_POINT_REACH, _POINT_HALF_WIDTH = 0.4, 0.11  # and nor is a drawn-out tip.
_FOOT, _FOOT_REACH = 0.2, 0.5  # A leaflet keeps a flared foot of the axis that it was cut from.

_MIDDLE_LOBE, _LONG_MIDDLE_LOBE = np.radians(25), 0.45  # Its angle, and its share of the length.
_LONGEST_PALMATE, _LONGEST_THREE_LOBED = 1.2, 2.0  # Length over width.

_TOOTH_BLUR = 0.005
_TOOTH_BLUR_PX = 1.2
_SAMPLES_PER_BLUR = 1.5
_NOTCH_DEPTH, _NOTCH_DEPTH_PX = 0.002, 0.6
_LEAST_NOTCH = np.radians(14)
_FULL_NOTCH = np.radians(120)  # A tear bends more, but weighs no more than a large tooth.
# A toothed margin's notches bend this much for each sample: a few deep ones, or many fine ones.
_TOOTHED, _TOOTHED_LOBES = np.radians(0.51), np.radians(0.335)
# A few large teeth, as on a holly, bend too little for that.
_FEWEST_SPINE_NOTCHES, _SPINE_NOTCH, _SPINE_DEPTH = 8, np.radians(30), 0.01
_FEWEST_SAMPLES = 600  # On a shorter outline, a flaw or two would be enough.
_WIDEST_ON_LOBE = 9  # In samples. A wider notch on a lobe parts lesser lobes.


@dataclass(frozen=True, eq=False)
class Margin:
    """`sinuses` (n, 2) are the deepest points between lobes, and `notches` (m, 2) between teeth."""

    sinuses: Points
    notches: Points
    palmate: bool

    @property
    def lobes(self) -> int:
        return len(self.sinuses) + 1 if len(self.sinuses) else 0

    @property
    def teeth(self) -> int:
        return len(self.notches)


def find_margin(outline: Points, axis: Axis) -> Margin:
    """The lobes and teeth of a blade's outline (n, 2), which must be in pixels.

    A sinus is a deep convexity defect, measured against the square root of the blade's area. A
    notch is a run of negative curvature on the smoothed outline; one that is less than about half
    a pixel deep is noise, so fine teeth need enough resolution.
    """
    size = np.sqrt(abs(area(outline)))
    outline = started_at(outline, nearest(outline, axis.base))
    ring = resample(outline, _LOBE_POINTS)
    sinuses = _sinuses(ring, size, axis)
    notches = _notches(outline, size, ring[[0, *sinuses]], lobed=bool(sinuses))
    return Margin(ring[sinuses], notches, _is_palmate(ring[sinuses], axis))


def _sinuses(ring: Points, size: float, axis: Axis) -> list[int]:
    """The bays that part lobes, on an outline that starts at the base."""
    tip = nearest(ring, axis.tip)
    step = perimeter(ring) / len(ring) / size
    notched = dist(ring[tip], axis.tip) > _LEAST_SINUS * size
    depths = {}
    for index, depth in _all_bays(ring, _LEAST_SINUS * size):
        on_foot = dist(ring[index], ring[0]) < _FOOT * size
        reach = _FOOT_REACH if on_foot else _BASAL_REACH
        beside_base = min(index, len(ring) - index) * step < reach
        off_axis = abs(_in_frame(ring[[index]], axis)[0].imag) * axis.length_px / size
        near_tip = abs(index - tip) * step < _POINT_REACH and off_axis < _POINT_HALF_WIDTH
        beside_point = near_tip and not notched
        if not (beside_base or beside_point):
            depths[index] = depth / size
    deepest = max(depths.values(), default=0)
    major = {index: depth for index, depth in depths.items() if depth > _MINOR_SINUS * deepest}
    major = _parted(ring, major, _LEAST_SINUS * size)
    if len(major) >= _FEWEST_SPINES and deepest < _DEEPEST_SPINE and _is_spiky(ring):
        return []
    paired = sum(depth > _PAIRED_SINUS for depth in major.values()) >= 2
    # The inside of a curved blade is a deep bay too.
    return sorted(major) if paired or (deepest > _LONE_SINUS and axis.straight) else []


def _is_spiky(ring: Points) -> bool:
    """Whether points are sharper than bays, as on a holly; an oak is the other way round."""
    return bool(np.sum(turns(as_complex(smooth(ring, 1))) ** 3) > 0)


def _all_bays(ring: Points, least_depth: float) -> Iterator[tuple[int, float]]:
    """The deepest point of each bay, and its depth. The sides of one bay may hold more."""
    points, step = as_complex(ring), float(steps(ring).max())
    shores = list(pairwise(hull_corners(ring).tolist()))
    while shores:
        left, right = shores.pop()
        if right - left < _SHORTEST_SHORE:
            continue
        mouth = abs(points[right] - points[left])
        needed = max(least_depth, _SINUS_STEEPNESS * mouth)
        if (right - left) * step < hypot(mouth, 2 * needed):
            continue  # It is too short to get that deep and back.
        depths = _depths(points[left : right + 1])
        deepest = left + int(depths.argmax())
        if (depth := float(depths[deepest - left])) < needed:
            continue
        yield deepest, depth
        for first, last in (left, deepest), (deepest, right):
            side = _depths(points[first : last + 1])
            if side.max() > least_depth:
                corners = hull_corners(ring[first : last + 1])
                shores += pairwise((first + corners[side[corners] < 1e-6]).tolist())


def _depths(arc: Array) -> Vector:
    """How far each complex point lies inside the chord between the arc's ends."""
    return np.asarray(((arc - arc[0]) * rect(1, -phase(arc[-1] - arc[0]))).imag)


def _parted(ring: Points, depths: dict[int, float], least_height: float) -> dict[int, float]:
    """Of bays with no lobe between them, only the deepest."""
    points = as_complex(ring)
    kept: list[int] = []
    for index in sorted(depths):
        if kept and _depths(points[kept[-1] : index + 1]).min() > -least_height:
            kept[-1] = max(kept[-1], index, key=depths.__getitem__)
        else:
            kept.append(index)
    return {index: depths[index] for index in kept}


def _in_frame(points: Points, axis: Axis) -> Array:
    """Complex coordinates in which the base is 0 and the tip is 1."""
    base, tip = complex(*axis.base), complex(*axis.tip)
    return np.asarray((as_complex(points) - base) / (tip - base))


def _is_palmate(sinuses: Points, axis: Axis) -> bool:
    """Lobes that radiate share out the angle at the base, and the middle one gets a wide part.

    Seen from there, the last of a row of lobes is small and far away.
    """
    aspect = axis.length_px / axis.width_px
    if len(sinuses) <= 2:
        return len(sinuses) > 0 and aspect < _LONGEST_THREE_LOBED
    places = _in_frame(sinuses, axis)
    bearings = np.angle(places)
    left, right = bearings[bearings < 0], bearings[bearings >= 0]
    if not (left.size and right.size):
        return False
    wide = right.min() - left.max() > _MIDDLE_LOBE
    long = places.real.max() < 1 - _LONG_MIDDLE_LOBE
    return bool((wide or long) and aspect < _LONGEST_PALMATE)


def _notches(outline: Points, size: float, taken: Points, lobed: bool) -> Points:
    """Where a toothed margin bends inwards, other than at the points already `taken`."""
    spacing = max(_TOOTH_BLUR_PX, _TOOTH_BLUR * size) / _SAMPLES_PER_BLUR
    count = max(16, round(perimeter(outline) / spacing))
    ring = smooth(resample(outline, count), _SAMPLES_PER_BLUR)
    at_points = turns(as_complex(ring))
    starts, stops = _runs(at_points < 0)
    turned = np.concatenate([[0], np.cumsum(at_points)])
    bends = turned[starts] - turned[stops]
    depths = bends * (stops - starts) * spacing / 4
    used = np.abs(as_complex(ring) - as_complex(taken)[:, None]).argmin(axis=1)[:, None]
    free = ~((starts <= used) & (used < stops)).any(axis=0)
    real = free & (depths > max(_NOTCH_DEPTH_PX, _NOTCH_DEPTH * size)) & (bends > _LEAST_NOTCH)
    telling = real & (stops - starts <= _WIDEST_ON_LOBE) if lobed else real
    roughness = np.minimum(bends[telling], _FULL_NOTCH).sum() / max(count, _FEWEST_SAMPLES)
    spines = real & (bends > _SPINE_NOTCH) & (depths > _SPINE_DEPTH * size)
    spiny = not lobed and spines.sum() >= _FEWEST_SPINE_NOTCHES
    if not spiny and roughness < (_TOOTHED_LOBES if lobed else _TOOTHED):
        return ring[:0]
    return np.asarray(ring[(starts + stops)[real] // 2])


def _runs(flags: Array) -> tuple[Array, Array]:
    padded = np.concatenate([[False], flags, [False]])
    edges = np.flatnonzero(padded[1:] != padded[:-1])
    return edges[::2], edges[1::2]
