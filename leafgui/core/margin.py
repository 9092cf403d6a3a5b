"""Lobes and teeth, counted from the gaps between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from leafgui.core.arrays import Array, Points
from leafgui.core.axis import Axis
from leafgui.core.outline import area, as_complex, as_points, perimeter, resample, smooth

_LOBE_POINTS = 400
# Lengths are shares of the blade's size, which is the square root of its area.
_LEAST_SINUS = 0.05
_PAIRED_SINUS = 0.065  # Two this deep make a leaf lobed,
_LONE_SINUS = 0.25  # and so does one this deep. A shallower one is more often a bite.
_MINOR_SINUS = 0.3  # Of the deepest: anything less parts the teeth of a lobe.
_SINUS_STEEPNESS = 0.13  # Depth over mouth; a gentle hollow is flatter.
_BASAL_REACH = 0.28  # The stub of a stalk is no lobe,
_POINT_REACH, _POINT_HALF_WIDTH = 0.4, 0.11  # and nor is a drawn-out tip.
_PALMATE_SPRING = 0.15

_TOOTH_BLUR = 0.005
_TOOTH_BLUR_PX = 1.2
_SAMPLES_PER_BLUR = 1.5
_NOTCH_DEPTH_PX = 0.6
# Clear notches decide whether a margin is toothed. If it is, the faint ones are teeth too.
_CLEAR_NOTCH = np.radians(24)
_FAINT_NOTCH = np.radians(14)
_TOOTHED = np.radians(500)  # All clear notches together: a few deep ones, or many fine ones.


@dataclass(frozen=True, eq=False)
class Margin:
    """`sinuses` are the deepest points between lobes, and `notches` those between teeth."""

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
    size = np.sqrt(abs(area(outline)))
    start = np.hypot(*(outline - axis.base).T).argmin()
    outline = np.roll(outline, -start, axis=0)
    ring = resample(outline, _LOBE_POINTS)
    sinuses = _sinuses(ring, size, axis)
    notches = _notches(outline, size, ring[[0, *sinuses]])
    return Margin(ring[sinuses], notches, _is_palmate(ring, sinuses, axis))


def _sinuses(ring: Points, size: float, axis: Axis) -> list[int]:
    """The bays that part lobes, on an outline that starts at the base."""
    tip = int(np.hypot(*(ring - axis.tip).T).argmin())
    step = perimeter(ring) / len(ring) / size
    depths = {}
    for index, depth in _all_bays(ring, _LEAST_SINUS * size):
        beside_base = min(index, len(ring) - index) * step < _BASAL_REACH
        off_axis = abs(_in_frame(ring[[index]], axis)[0].imag) * axis.length_px / size
        beside_point = abs(index - tip) * step < _POINT_REACH and off_axis < _POINT_HALF_WIDTH
        if not (beside_base or beside_point):
            depths[index] = depth / size
    deepest, second = [*sorted(depths.values(), reverse=True), 0, 0][:2]
    if second < _PAIRED_SINUS and deepest < _LONE_SINUS:
        return []
    return sorted(index for index, depth in depths.items() if depth > _MINOR_SINUS * deepest)


def _all_bays(ring: Points, least_depth: float) -> Iterator[tuple[int, float]]:
    """The deepest point of each bay, and its depth. The sides of one bay may hold more."""
    arcs = [(0, len(ring) - 1)]
    while arcs:
        first, last = arcs.pop()
        hull = cv2.convexHull(ring[first : last + 1].astype(np.float32), returnPoints=False)
        corners = first + np.sort(hull.ravel())
        for edge in np.flatnonzero(np.diff(corners) > 3):
            left, right = corners[edge : edge + 2].tolist()
            shore = as_complex(ring[left : right + 1] - ring[left])
            depths = (shore * np.exp(-1j * np.angle(shore[-1]))).imag
            if depths.max() > max(least_depth, _SINUS_STEEPNESS * abs(shore[-1])):
                deepest = left + int(depths.argmax())
                yield deepest, float(depths.max())
                arcs += [(left, deepest), (deepest, right)]


def _in_frame(points: Points, axis: Axis) -> Array:
    """Complex coordinates in which the base is 0 and the tip is 1."""
    base, tip = complex(*axis.base), complex(*axis.tip)
    return np.asarray((as_complex(points) - base) / (tip - base))


def _is_palmate(ring: Points, sinuses: list[int], axis: Axis) -> bool:
    return len(sinuses) >= 2 and _spring(ring, sinuses, axis) < _PALMATE_SPRING


def _spring(ring: Points, sinuses: list[int], axis: Axis) -> float:
    """How far up the axis the side lobes spring from it, weighted by their size."""
    points = _in_frame(ring, axis)
    tip = np.abs(points - 1).argmin()
    heights, weights = [], []
    for first, last in pairwise([0, *sinuses, len(ring) - 1]):
        if first < tip <= last:
            continue
        lobe = points[first : last + 1]
        root = (lobe[0] + lobe[-1]) / 2
        heights.append(root.real - abs(root.imag) * 0.7)
        weights.append(abs(area(as_points(lobe))) + 1e-12)
    return float(np.average(heights, weights=weights))


def _notches(outline: Points, size: float, taken: Points) -> Points:
    """Where a toothed margin bends inwards, other than at the points already `taken`."""
    spacing = max(_TOOTH_BLUR_PX, _TOOTH_BLUR * size) / _SAMPLES_PER_BLUR
    count = max(16, round(perimeter(outline) / spacing))
    ring = smooth(resample(outline, count), _SAMPLES_PER_BLUR)
    points = as_complex(ring)
    ahead = np.roll(points, -1) - points
    turns = np.angle(ahead * np.conj(np.roll(ahead, 1)))
    starts, stops = _runs(turns < 0)
    turned = np.concatenate([[0], np.cumsum(turns)])
    bends = turned[starts] - turned[stops]
    depths = bends * (stops - starts) * spacing / 4
    used = np.abs(points - as_complex(taken)[:, None]).argmin(axis=1)[:, None]
    free = ~((starts <= used) & (used < stops)).any(axis=0)
    real = free & (depths > _NOTCH_DEPTH_PX)
    if bends[real & (bends > _CLEAR_NOTCH)].sum() < _TOOTHED:
        return ring[:0]
    return np.asarray(ring[(starts + stops)[real & (bends > _FAINT_NOTCH)] // 2])


def _runs(flags: Array) -> tuple[Array, Array]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[::2], edges[1::2]
