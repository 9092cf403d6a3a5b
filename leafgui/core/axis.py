"""The line from a blade's base to its tip, found from the outline."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Point, Points, Vector
from leafgui.core.outline import area, as_complex, as_points, centroid, perimeter, resample, smooth

_POINTS = 256
_STATIONS = 24
# Area over squared diameter: an ellipse three times as long as it is wide has 0.26.
_NARROW = 0.25
# Lobes lengthen the sides, so that points half way along each no longer face one another.
_PLAIN_SIDES = 1.2
_TIP_REACH = _POINTS // 20
_END_REACH = _POINTS // 24


@dataclass(frozen=True, eq=False)
class Axis:
    """`line` runs from base to tip, and bends only with a narrow blade."""

    line: Points
    length_px: float
    width_px: float
    widest_at: float

    @property
    def base(self) -> Point:
        return float(self.line[0, 0]), float(self.line[0, 1])

    @property
    def tip(self) -> Point:
        return float(self.line[-1, 0]), float(self.line[-1, 1])


def find_axis(outline: Points, joint: Point | None) -> Axis:
    """The axis of a blade whose stalk joins at `joint`, if it has one."""
    points = resample(outline, _POINTS)
    centre = complex(*centroid(points))
    ring = as_complex(points) - centre
    ends = _farthest_pair(ring)
    fullness = area(points) / abs(ring[ends[0]] - ring[ends[1]]) ** 2
    if joint is None:
        base, tip = _base_first(ring, *(ends if _is_long(ring, ends) else _mirror_ends(ring)))
    else:
        base = int(np.abs(ring + centre - complex(*joint)).argmin())
        tip = _tip_facing(ring, base, fullness < _NARROW)
    line = _midline(ring, base, tip) if fullness < _NARROW else ring[[base, tip]]
    fine = as_complex(resample(outline, 4 * _POINTS)) - centre
    # A sharp end falls between two of the coarse points.
    line[0], line[-1] = _sharpened(fine, base, line[1]), _sharpened(fine, tip, line[-2])
    if joint is not None:
        line[0] = ring[base]
    length = float(np.abs(np.diff(line)).sum())
    along, across = _straightened(fine if len(line) == 2 else ring, line)
    widest_at = _widest_at(along / length, across)
    return Axis(as_points(line + centre), length, float(np.ptp(across)), widest_at)


def _farthest_pair(ring: Array) -> tuple[int, int]:
    shadows = (ring * np.exp(-1j * np.linspace(0, np.pi, 32, endpoint=False))[:, None]).real
    longest = shadows[np.ptp(shadows, axis=1).argmax()]
    return int(longest.argmin()), int(longest.argmax())


def _is_long(ring: Array, ends: tuple[int, int]) -> bool:
    chord = ring[ends[1]] - ring[ends[0]]
    return bool(np.ptp((ring / chord).imag) < 0.6)


def _asymmetry(ring: Array, starts: Array, directions: Array) -> Vector:
    """For each line, how far the mirrored outline lies from the outline."""
    step = _POINTS // 64
    coarse = ring[::step].astype(np.complex64)
    turn = (directions / np.maximum(np.abs(directions), 1e-12))[:, None] ** 2
    mirrored = (starts[:, None] + turn * np.conj(coarse - starts[:, None])).astype(np.complex64)
    return np.asarray(np.abs(mirrored[:, :, None] - ring[::2].astype(np.complex64)).min(2).mean(1))


def _mirror_ends(ring: Array) -> tuple[int, int]:
    """Where the best line of symmetry meets the outline.

    Mirroring pairs point i with point k - i, so one convolution scores every k at once.
    """
    fit = np.fft.ifft(np.fft.fft(ring) ** 2)
    strength = np.abs(fit)
    peaks = np.flatnonzero((strength >= np.roll(strength, 1)) & (strength >= np.roll(strength, -1)))
    peaks = peaks[np.argsort(-strength[peaks])[:7]]
    directions = np.exp(0.5j * np.angle(fit[peaks]))
    error = _asymmetry(ring, np.zeros(len(peaks)), directions)
    # An oval is as symmetric across as along, so the longer of two good lines wins.
    extent = np.ptp((ring / directions[:, None]).real, axis=1)
    best = ((error + 0.03 * np.abs(ring).mean()) / extent**1.5).argmin()
    first = peaks[best] // 2
    return _nearest_corner(ring, first), _nearest_corner(ring, first + _POINTS // 2)


def _nearest_corner(ring: Array, index: int) -> int:
    """The point or notch near `index`, or `index` itself on an even curve."""
    offsets = np.arange(-_TIP_REACH, _TIP_REACH + 1)
    near = (index + offsets) % _POINTS
    score = np.abs(_turns(ring)[near]) - 0.5 * np.abs(offsets) / _TIP_REACH
    return int(near[score.argmax()])


def _turns(ring: Array) -> Vector:
    """The angle through which the outline turns about each point; negative in a notch."""
    ahead, behind = np.roll(ring, -_END_REACH) - ring, ring - np.roll(ring, _END_REACH)
    return np.asarray(np.angle(ahead * np.conj(behind)))


def _tip_facing(ring: Array, base: int, narrow: bool) -> int:
    reach = np.abs(ring - ring[base])
    if narrow:
        return int(reach.argmax())
    far_side = (base + np.arange(_POINTS * 3 // 8, _POINTS * 5 // 8 + 1)) % _POINTS
    off_axis = np.abs(np.angle(ring[far_side] - ring[base]) - np.angle(-ring[base]))
    off_axis = np.minimum(off_axis, 2 * np.pi - off_axis)
    return int(far_side[(reach[far_side] / reach.max() - 0.5 * off_axis**2).argmax()])


def _base_first(ring: Array, one: int, other: int) -> tuple[int, int]:
    """With no stalk to go by, the base is the blunter and heavier end."""
    turns = _turns(ring)
    sharper = turns[other] - turns[one]
    lighter = (abs(ring[other]) - abs(ring[one])) / (abs(ring[other]) + abs(ring[one]))
    return (one, other) if sharper + 5 * lighter >= 0 else (other, one)


def _midline(ring: Array, base: int, tip: int) -> Array:
    """The line half way between the two sides, or the chord if they are lobed."""
    closed = np.append(np.roll(ring, -base), ring[base])
    stops = np.linspace(0, 1, _STATIONS + 1)
    turn = (tip - base) % _POINTS
    indices = np.arange(_POINTS + 1)
    left = np.interp(stops * turn, indices, closed)
    right = np.interp(_POINTS - stops * (_POINTS - turn), indices, closed)
    line = (left + right) / 2
    if perimeter(smooth(as_points(ring), 1)) > 2 * _PLAIN_SIDES * np.abs(np.diff(line)).sum():
        return ring[[base, tip]]
    return np.asarray(line[::2])


def _sharpened(fine: Array, index: int, inner: complex) -> complex:
    near = fine[(4 * index + np.arange(-3, 4)) % len(fine)]
    return complex(near[np.abs(near - inner).argmax()])


def _straightened(ring: Array, line: Array) -> tuple[Vector, Vector]:
    """Each point's distance along the line, and to one side of it."""
    pieces = np.diff(line)
    lengths = np.abs(pieces)
    nearest = np.abs(ring[:, None] - (line[:-1] + pieces / 2)).argmin(axis=1)
    local = (ring - line[nearest]) * np.exp(-1j * np.angle(pieces))[nearest]
    return (np.cumsum(lengths) - lengths)[nearest] + local.real, local.imag


def _widest_at(along: Vector, across: Vector) -> float:
    """The middle of the stretch that is nearly widest, which is steadier than the maximum."""
    places = [
        np.average(along, weights=np.maximum(side - 0.9 * side.max(), 0) + 1e-12)
        for side in (across, -across)
    ]
    return float(np.clip(np.mean(places), 0, 1))
