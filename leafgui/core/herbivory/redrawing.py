"""The user's changes to the lines (n, 2) that close a blade's bites. Each gives all the lines."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Array, Point, Points
from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.closing import attached, closed

_PULLED_POINTS = 33
_SLIVER = 0.0005  # Of the blade. A line on the tissue may close off this much by its ends.
_SAME_BITE = 0.3  # Of the smaller of two.


def with_line(blade: Region, lines: Sequence[Points], drawn: Points) -> list[Points] | None:
    """A line drawn across a bite takes the place of those that closed it before.

    One that closes nothing off changes nothing, and gives None.
    """
    drawn = attached(blade, drawn)
    if (new := _bite(blade, drawn)).area_px <= _SLIVER * blade.area_px:
        return None

    def is_replaced(line: Points) -> bool:
        old = _bite(blade, line)
        return old.overlap_px(new) >= _SAME_BITE * min(old.area_px, new.area_px)

    return [*(line for line in lines if not is_replaced(line)), drawn]


def toggled(
    blade: Region, lines: Sequence[Points], offered: Sequence[Points], point: Point
) -> list[Points] | None:
    """Without the bite at a point, or with it if it is among those `offered`; else None."""
    kept = [line for line in lines if not _bite(blade, line).contains(point)]
    taken = [line for line in offered if _bite(blade, line).contains(point)]
    return kept + taken if taken or len(kept) < len(lines) else None


def pulled(line: Points, start: Point, stop: Point) -> Points:
    """The line with its point at `start` moved to `stop`. Its ends stay, and the rest bows."""
    points, shift = _evenly(line), complex(*stop) - complex(*start)
    held = int(np.abs(points[1:-1] - complex(*start)).argmin()) + 1
    angles = np.interp(np.arange(len(points)), [0, held, len(points) - 1], [0, np.pi / 2, np.pi])
    return as_points(points + shift * np.sin(angles))


def distance_to(line: Points, point: Point) -> float:
    """From a point to the nearest place on a line (n, 2), which may be between its points."""
    points = as_complex(line) - complex(*point)
    starts, steps = points[:-1], np.diff(points)
    along = (-(starts * steps.conj()).real / np.maximum(np.abs(steps) ** 2, 1e-12)).clip(0, 1)
    return float(np.abs(starts + along * steps).min())


def _bite(blade: Region, line: Points) -> Region:
    return closed(blade, [line]).without(blade.filled())


def _evenly(line: Points) -> Array:
    points = as_complex(line)
    travelled = np.append(0, np.cumsum(np.abs(np.diff(points))))
    return np.asarray(np.interp(np.linspace(0, travelled[-1], _PULLED_POINTS), travelled, points))
