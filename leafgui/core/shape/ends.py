"""The shapes of a blade's base and tip, from the angles that its outline makes there.

An angle is measured inside the blade, between the two points where the margin first leaves a
circle round the end. It is 180 degrees on a straight edge, and more in a notch.
"""

from cmath import phase
from collections.abc import Mapping
from dataclasses import dataclass
from math import degrees, inf

import numpy as np

from leafgui.core.arrays import Array, Point, Points
from leafgui.core.axis.axis import Axis
from leafgui.core.geometry.outline import as_complex, centroid, resample, started_at

_POINTS = 1024
# Radii, as shares of the blade's width, or of its length if that is less.
_END_REACH, _POINT_REACH, _SHOULDER_REACH = 0.25, 0.1, 0.35
_NOTCH_REACH, _NOTCH_OFF_AXIS, _NOTCH_DEPTH = 0.2, 0.08, 0.025
_LOWER_SHOULDER = 0.5  # Of the higher. Beside a bent tip, a tooth rises far less.

# The angles, in degrees, that each word stands for, and those at which it is still arguable.
_BASES = {"wedge-shaped": 112, "rounded": 165, "flat": 190, "heart-shaped": inf}
_ARGUABLE_BASES = {
    "wedge-shaped": (0, 160),
    "rounded": (55, 215),
    "flat": (110, 250),
    "heart-shaped": (120, inf),
}
_ARGUABLE_TIPS = {
    "drawn-out": (0, 135),
    "pointed": (0, 150),
    "blunt": (65, inf),
    "notched": (90, inf),
}
_BLUNT, _SLENDER = 100, 42
_TAPERING, _HOLLOW = 75, 15  # A point with hollow sides is narrower than its shoulders.

BASES, TIPS = frozenset(_ARGUABLE_BASES), frozenset(_ARGUABLE_TIPS)


@dataclass(frozen=True)
class Reading:
    """The word for a character of a leaf, and every word that cannot be ruled out."""

    word: str
    arguable: frozenset[str]


def end_angle_deg(outline: Points, end: Point, axis: Axis) -> float:
    """The angle of a blade's outline (n, 2) at its base or its tip, from 0 to 360 degrees."""
    return _angle_at(_ring(outline, end, axis), _END_REACH)


def base_shape(outline: Points, axis: Axis) -> Reading:
    """Wedge-shaped, rounded, flat or heart-shaped, for a blade's outline (n, 2) at any scale."""
    angle = end_angle_deg(outline, axis.base, axis)
    word = next(word for word, widest in _BASES.items() if angle < widest)
    return _reading(word, angle, _ARGUABLE_BASES)


def tip_shape(outline: Points, axis: Axis) -> Reading:
    """Drawn-out, pointed, blunt or notched, for a blade's outline (n, 2) at any scale."""
    if _is_notched(outline, axis):
        # A tip that was bitten or broken off is notched too.
        return Reading("notched", TIPS)
    ring = _ring(outline, axis.tip, axis)
    point, shoulders = _angle_at(ring, _POINT_REACH), _angle_at(ring, _SHOULDER_REACH)
    if point < _SLENDER or point < min(_TAPERING, shoulders - _HOLLOW):
        return _reading("drawn-out", point, _ARGUABLE_TIPS)
    return _reading("pointed" if point < _BLUNT else "blunt", point, _ARGUABLE_TIPS)


def _reading(word: str, angle: float, ranges: Mapping[str, tuple[float, float]]) -> Reading:
    return Reading(word, frozenset(w for w, (low, high) in ranges.items() if low <= angle <= high))


def _ring(outline: Points, end: Point, axis: Axis) -> Array:
    """Complex points that start at an end of the axis, with that at 0, in the blade's widths."""
    ring = as_complex(resample(outline, _POINTS)) - complex(*end)
    return started_at(ring, np.abs(ring).argmin()) * (1 / min(axis.width_px, axis.length_px))


def _angle_at(ring: Array, radius: float) -> float:
    away = np.abs(ring)
    beyond = ring[away >= min(radius, away.max())]
    return degrees(phase(beyond[-1] * beyond[0].conjugate())) % 360


def _is_notched(outline: Points, axis: Axis) -> bool:
    """Whether the blade rises on both sides of its midrib's end.

    The axis may end on either of those shoulders, so the midrib is taken through the centroid.
    """
    ring = _ring(outline, axis.base, axis)
    ring = ring * np.exp(-1j * np.angle(complex(*(centroid(outline) - axis.base))))
    far = ring[ring.real > ring.real.max() / 2]
    middle = far[np.abs(far.imag) < _NOTCH_OFF_AXIS]
    if not (axis.straight and len(middle)):
        return False
    beside = far - middle[middle.real.argmin()]
    beside = beside[np.abs(beside.imag) < _NOTCH_REACH]
    low, high = sorted(beside.real[side * beside.imag >= 0].max() for side in (1, -1))
    return bool(low > max(_NOTCH_DEPTH, _LOWER_SHOULDER * high))
