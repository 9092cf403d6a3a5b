"""The curved line down the middle of a narrow blade.

A `ring` is the outline as evenly spaced complex points, so that an index names a place on it.
"""

from functools import cache
from statistics import median

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.geometry.outline import (
    area,
    as_complex,
    as_points,
    convex_hull,
    smooth,
    started_at,
)

_PIECES = 32
_STOPS = np.linspace(0, 1, _PIECES + 1)
_BOWS, _CURLED_BOWS = 3, 8
_SQUARE_END = 0.005  # How far from flat a cut end may be.

_CURLED = 0.85  # The distance between the ends, over the length.
_FULLEST_CURL = 0.7  # Of its hull.
_WIDEST_RIBBON = 0.2  # Mean width over length.
_LONGEST_SIDES = 1.3  # Over the length. Lobes and leaflets make the sides much longer.
_SHARPEST_BEND = np.radians(75)  # In an eighth of the length. A pair of needles has a sharper one.


def midline(ring: Array, base: int, tip: int) -> Array:
    """A smooth line of complex points, half way between the two sides."""
    count = len(ring)
    one_side = (tip - base) % count
    sides = [
        ring[(base + np.rint(np.linspace(0, steps, 8 * _PIECES + 1)).astype(int)) % count]
        for steps in (one_side, one_side - count)
    ]
    middle = np.mean(sides, axis=0)[::8]
    if not is_curled(middle):
        return _fitted(middle, _BOWS)
    # The outer side of a curl is the longer, so points that face each other are found again.
    for _ in range(2):
        nearest = [side[np.abs(side - middle[1:-1, None]).argmin(axis=1)] for side in sides]
        middle[1:-1] = np.mean(nearest, axis=0)
    travelled = np.append(0, np.cumsum(np.abs(np.diff(middle))))
    return _fitted(np.interp(_STOPS * travelled[-1], travelled, middle), _CURLED_BOWS)


def is_curled(line: Array) -> bool:
    return bool(abs(line[-1] - line[0]) < _CURLED * length_of(line))


def length_of(line: Array) -> float:
    return float(np.abs(line[1:] - line[:-1]).sum())


def ends_of_curl(ring: Array) -> tuple[int, int] | None:
    """The two ends of a blade that is a curled ribbon, however far it curls; else None.

    They are where the outline doubles back most sharply, and need not be far apart.
    """
    count, around, points = len(ring), length_of(ring), as_points(ring)
    width = 2 * area(points) / around
    if not 0 < width < _WIDEST_RIBBON * around / 2:
        return None
    if area(points[::8]) > _FULLEST_CURL * area(convex_hull(points[::8])):
        return None
    reach = max(2, round(count * width / around))
    headings = as_complex(smooth(as_points(started_at(ring, 1) - ring), reach / 4))
    turns = smooth(np.angle(headings * started_at(headings, -1).conj()), reach)
    one = int(turns.argmax())
    far = (one + np.arange(count // 3, count * 2 // 3)) % count
    ends = end_near(ring, one, 3 * reach), end_near(ring, int(far[turns[far].argmax()]), 3 * reach)
    line = midline(ring, *ends)
    chords = np.diff(line[::2])
    sharpest = np.abs(np.angle(chords[2:] * chords[:-2].conj())).max()
    ribbon = around < 2 * _LONGEST_SIDES * length_of(line) and sharpest < _SHARPEST_BEND
    slim = np.ptp(straightened(ring, line)[1]) < 2.5 * width
    return ends if ribbon and slim and is_curled(line) else None


def end_near(ring: Array, index: int, reach: int) -> int:
    """The very end of a long blade, followed round a curve; the middle of it if cut square."""
    count = len(ring)
    near = index + np.arange(-reach, reach + 1)
    behind = np.outer([1, -1], [reach * 8 // 7, reach * 8 // 5 + 1])
    middle = ring[(index + behind) % count].mean(axis=0)
    outwards = middle[0] - middle[1]
    height = (ring[near % count] * np.exp(-1j * np.angle(outwards))).real
    level = near[height >= height.max() - _SQUARE_END * abs(outwards)]
    return int(median(level.tolist())) % count


def straightened(ring: Array, line: Array) -> tuple[Vector, Vector]:
    """Each point's distance along the line, and to one side of it."""
    pieces = line[1:] - line[:-1]
    lengths = np.abs(pieces)
    nearest = np.abs(ring[:, None] - (line[:-1] + pieces / 2)).argmin(axis=1)
    local = (ring - line[nearest]) * np.exp(-1j * np.angle(pieces))[nearest]
    return (np.cumsum(lengths) - lengths)[nearest] + local.real, local.imag


def _fitted(points: Array, bows: int) -> Array:
    """The nearest polynomial curve with the same ends."""
    chord = points[0] + _STOPS * (points[-1] - points[0])
    return np.asarray(chord + _projection(bows) @ (points - chord))


@cache
def _projection(bows: int) -> Array:
    basis = np.vander(2 * _STOPS - 1, bows) * (_STOPS * (1 - _STOPS))[:, None]
    return np.asarray(basis @ np.linalg.pinv(basis))
