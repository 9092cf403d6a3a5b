"""The line from a blade's base to its tip.

A `ring` is the outline as evenly spaced complex points about its centroid, so that an index
names a place on the margin.
"""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Point, Points, Vector
from leafgui.core.geometry.outline import (
    area,
    as_complex,
    as_points,
    centroid,
    convex_hull,
    perimeter,
    resample,
    smooth,
)

_POINTS = 1024
_LONG = 0.6  # Width over length, below which the farthest two points are the ends.
_NARROW = 0.25  # Area over squared length; an ellipse three times as long as wide has 0.26.
_LOBED = 1.25  # Perimeter over the hull's. A blade bent into a half circle has 1.22.
_MIDLINE_PIECES = 16
_MIRROR_CANDIDATES = 7
_CORNER_REACH = _POINTS // 20
_CORNER_SPAN = _POINTS // 24
_SQUARE_END = 0.005  # How far from flat a cut end may be.
_NEARLY_WIDEST = 0.9
# A logistic regression on leaves whose stalks gave the answer; see `_signs_of_tip`.
_SIGN_WEIGHTS = (1.1, 0.5, 2.4, 1.9, 3.8)


@dataclass(frozen=True, eq=False)
class Axis:
    """`line` (n, 2) runs from base to tip, and bends only with a narrow blade.

    The length is along it and the width across it. `widest_at` is 0 at the base and 1 at the tip.
    """

    line: Points
    length_px: float
    width_px: float
    widest_at: float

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
    def turn_upright(self) -> complex:
        """The turn, as a unit complex number, that stands the blade on its base on screen."""
        return complex(-1j * np.exp(-1j * np.angle(complex(*self.tip) - complex(*self.base))))


def find_axis(outline: Points, joint: Point | None) -> Axis:
    """The axis of a blade's outline (n, 2), whose stalk joins at `joint` (x, y) if it has one.

    With no stalk, a long blade's ends are its farthest points, and a broad one's lie on its best
    line of mirror symmetry. The tip is then told from the base by its sharpness, its distance from
    the centroid and the lean of the teeth.
    """
    points = resample(outline, _POINTS)
    centre = complex(*centroid(points))
    ring = as_complex(points) - centre
    one, other = _farthest_pair(ring)
    chord = ring[other] - ring[one]
    lobed = perimeter(points[::8]) > _LOBED * perimeter(convex_hull(points[::8]))
    narrow = not lobed and area(points) < _NARROW * abs(chord) ** 2
    if joint is not None:
        base = int(np.abs(ring + centre - complex(*joint)).argmin())
        farthest = int(np.abs(ring - ring[base]).argmax())
        tip = _end_near(ring, farthest) if narrow else _tip_facing(ring, base)
    else:
        broad = lobed or np.ptp((ring / chord).imag) > _LONG
        base, tip = _mirror_ends(ring) if broad else (_end_near(ring, one), _end_near(ring, other))
        if np.dot(_SIGN_WEIGHTS, _signs_of_tip(np.roll(ring, -base), (tip - base) % _POINTS)) < 0:
            base, tip = tip, base
    if ring[base] == ring[tip]:  # An outline that touches itself.
        base, tip = one, other
    line = _midline(ring, base, tip) if narrow else ring[[base, tip]]
    length = float(np.abs(np.diff(line)).sum())
    along, across = _straightened(ring, line)
    widest_at = _widest_at(along / length, across)
    return Axis(as_points(line + centre), length, float(np.ptp(across)), widest_at)


def _farthest_pair(ring: Array) -> tuple[int, int]:
    shadows = (ring[::8] * np.exp(-1j * np.linspace(0, np.pi, 32, endpoint=False))[:, None]).real
    end = 8 * int(shadows[np.ptp(shadows, axis=1).argmax()].argmax())
    one = int(np.abs(ring - ring[end]).argmax())
    other = int(np.abs(ring - ring[one]).argmax())
    return int(np.abs(ring - ring[other]).argmax()), other


def _end_near(ring: Array, index: int) -> int:
    """The very end of a long blade, followed round a curve; the middle of it if cut square."""
    near = index + np.arange(-_POINTS // 8, _POINTS // 8)
    middle = ring[(index + np.outer([1, -1], [_POINTS // 7, _POINTS // 5])) % _POINTS].mean(axis=0)
    outwards = middle[0] - middle[1]
    reach = (ring[near % _POINTS] * np.exp(-1j * np.angle(outwards))).real
    return int(np.median(near[reach >= reach.max() - _SQUARE_END * abs(outwards)])) % _POINTS


def _tip_facing(ring: Array, base: int) -> int:
    """The point that lies farthest from the base, more or less straight through the centroid."""
    far_side = (base + np.arange(_POINTS * 3 // 8, _POINTS * 5 // 8)) % _POINTS
    rays = ring[far_side] - ring[base]
    off_axis = np.angle(rays * np.conj(-ring[base]))
    return int(far_side[(np.abs(rays) * (1 - off_axis**2)).argmax()])


def _mirror_ends(ring: Array) -> tuple[int, int]:
    """Where the best line of symmetry meets the outline.

    A mirror pairs point i with point k - i, so one convolution scores every k at once.
    """
    fit = np.fft.ifft(np.fft.fft(ring) ** 2)
    strength = np.abs(fit)
    peaks = np.flatnonzero((strength >= np.roll(strength, 1)) & (strength >= np.roll(strength, -1)))
    peaks = peaks[np.argsort(-strength[peaks])[:_MIRROR_CANDIDATES]]
    turns = np.exp(-0.5j * np.angle(fit[peaks]))
    turned = np.outer(turns, ring[::8]).astype(np.complex64)
    error = np.abs(np.conj(turned[:, ::2, None]) - turned[:, None]).min(axis=2).mean(axis=1)
    # An oval is as symmetric across as along, so the longer of two good lines wins.
    best = ((error + 0.03 * np.abs(ring).mean()) / np.ptp(turned.real, axis=1) ** 1.5).argmin()
    upright, first = ring * turns[best], peaks[best] // 2
    return _nearest_corner(upright, first), _nearest_corner(upright, first + _POINTS // 2)


def _nearest_corner(ring: Array, index: int) -> int:
    """The point or notch that is near both `index` and the real axis."""
    near = (index + np.arange(-_CORNER_REACH, _CORNER_REACH + 1)) % _POINTS
    off_axis = np.abs(ring[near].imag) / np.abs(ring).mean()
    return int(near[(np.abs(_turns(ring, near, _CORNER_SPAN)) - 3 * off_axis).argmax()])


def _turns(ring: Array, at: Array, span: int) -> Vector:
    """The angle through which the outline turns at these places; negative in a notch."""
    ahead, behind = ring[(at + span) % _POINTS] - ring[at], ring[at] - ring[at - span]
    return np.asarray(np.angle(ahead * np.conj(behind)))


def _signs_of_tip(ring: Array, end: int) -> list[float]:
    """Signs that `end` is the tip and 0 the base, each negative if it is the other way round.

    The tip is sharper, both closely and broadly; it lies farther from the centroid; and teeth
    and lobes lean towards it.
    """
    ends = np.array([0, end])
    sharper = [np.diff(_turns(ring, ends, span)).item() for span in (4, 24)]
    farther = np.diff(np.abs(ring[ends])).item() / (np.abs(ring[ends]).sum() + 1e-12)
    steps = as_points(np.roll(ring, -1) - ring)
    fine, middling, broad = (as_complex(smooth(steps, sigma)) for sigma in (1, 6, 30))
    return [*sharper, farther, _lean(fine, middling, end), _lean(middling, broad, end)]


def _lean(steps: Array, trend: Array, end: int) -> float:
    """From -1 to 1. A saw tooth rises gently and drops steeply on the side that it leans to."""
    skew = np.angle(steps * np.conj(trend)) ** 3
    return float((skew[:end].sum() - skew[end:].sum()) / (np.abs(skew).sum() + 0.003 * _POINTS))


def _midline(ring: Array, base: int, tip: int) -> Array:
    """A smooth line half way between the two sides."""
    stops = np.linspace(0, 1, _MIDLINE_PIECES + 1)
    one_side = (tip - base) % _POINTS
    sides = base + np.rint(np.outer([one_side, one_side - _POINTS], stops)).astype(int)
    chord = ring[base] + stops * (ring[tip] - ring[base])
    bows = np.sin(np.pi * np.outer(stops, [1, 2, 3]))
    sag = ring[sides % _POINTS].mean(axis=0) - chord
    return np.asarray(chord + bows @ (bows.T @ sag) * 2 / _MIDLINE_PIECES)


def _straightened(ring: Array, line: Array) -> tuple[Vector, Vector]:
    """Each point's distance along the line, and to one side of it."""
    pieces = np.diff(line)
    lengths = np.abs(pieces)
    nearest = np.abs(ring[:, None] - (line[:-1] + pieces / 2)).argmin(axis=1)
    local = (ring - line[nearest]) * np.exp(-1j * np.angle(pieces))[nearest]
    return (np.cumsum(lengths) - lengths)[nearest] + local.real, local.imag


def _widest_at(along: Vector, across: Vector) -> float:
    """The middle of the stretch that is nearly widest, which is steadier than the maximum."""
    sides = across - across.min(), across.max() - across
    edge = np.ptp(across) * (1 + _NEARLY_WIDEST) / 2
    places = [np.average(along, weights=np.maximum(side - edge, 1e-12)) for side in sides]
    return float(np.clip(np.mean(places), 0, 1))
