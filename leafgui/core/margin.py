"""Lobes and teeth, counted from the gaps between them."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.axis import Axis
from leafgui.core.outline import area, as_complex, perimeter, resample, smooth

_LOBE_POINTS = 400
_SINUS_DEPTH = 0.075  # of the blade's size, which is the square root of its area
_SINUS_STEEPNESS = 0.13  # depth over mouth; the shoulder of a drawn-out tip is flatter
_BASAL_REACH = 0.15  # of the size
_TOOTH_BLUR = 0.004  # of the size
_TOOTH_BLUR_PX = 1.2
_NOTCH_TURN = np.radians(14)
_NOTCH_DEPTH_PX = 0.5
_FEWEST_TEETH = 6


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
    sinuses = _sinuses(ring, size)
    notches = _notches(outline, size, ring[[0, *sinuses]])
    return Margin(ring[sinuses], notches, _is_palmate(ring, sinuses, axis))


def _sinuses(ring: Points, size: float) -> list[int]:
    """The deep bays of an outline that starts at the base; one bay may hide smaller lobes."""
    found = []
    arcs = [(0, len(ring) - 1)]
    while arcs:
        first, last = arcs.pop()
        for left, deepest, right in _bays(ring[first : last + 1], _SINUS_DEPTH * size):
            found.append(first + deepest)
            arcs += [(first + left, first + deepest), (first + deepest, first + right)]
    from_base = np.minimum(np.arange(len(ring)), np.arange(len(ring), 0, -1))
    away = from_base * perimeter(ring) / len(ring) > _BASAL_REACH * size
    return sorted(index for index in found if away[index])


def _bays(arc: Points, least_depth: float) -> list[tuple[int, int, int]]:
    """Where each bay under the arc's convex hull starts, is deepest and ends."""
    hull = np.sort(cv2.convexHull(arc.astype(np.float32), returnPoints=False).ravel())
    points = as_complex(arc)
    bays = []
    for edge in np.flatnonzero(np.diff(hull) > 3):
        left, right = int(hull[edge]), int(hull[edge + 1])
        mouth = points[right] - points[left]
        depths = ((points[left:right] - points[left]) * np.exp(-1j * np.angle(mouth))).imag
        if depths.max() > max(least_depth, _SINUS_STEEPNESS * abs(mouth)):
            bays.append((left, left + int(depths.argmax()), right))
    return bays


def _is_palmate(ring: Points, sinuses: list[int], axis: Axis) -> bool:
    return len(sinuses) >= 2 and axis.width_px > 0.85 * axis.length_px


def _notches(outline: Points, size: float, taken: Points) -> Points:
    """The places where the margin bends inwards, other than at `taken`."""
    blur = max(_TOOTH_BLUR_PX, _TOOTH_BLUR * size)
    spacing = blur / 1.5
    ring = smooth(resample(outline, max(16, round(perimeter(outline) / spacing))), 1.5)
    points = as_complex(ring)
    ahead = np.roll(points, -1) - points
    turns = np.angle(ahead * np.conj(np.roll(ahead, 1)))
    starts, stops = _runs(turns < 0)
    turned = np.concatenate([[0], np.cumsum(turns)])
    bend: Vector = turned[starts] - turned[stops]
    depth = bend * (stops - starts) * spacing / 4
    keep = (bend > _NOTCH_TURN) & (depth > _NOTCH_DEPTH_PX)
    keep &= ~(
        (starts[:, None] <= (at := np.abs(points - as_complex(taken)[:, None]).argmin(1)))
        & (at < stops[:, None])
    ).any(1)
    notches = ring[(starts + stops)[keep] // 2]
    return notches if len(notches) >= _FEWEST_TEETH else notches[:0]


def _runs(flags: Array) -> tuple[Array, Array]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return edges[::2], edges[1::2]
