"""What lines across a blade's margin close off."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.arrays import Points, Vector
from leafgui.core.geometry.region import Region, union

_REACH_PX = 4  # Smoothing moves an outline less than this from its pixels.


def closed(blade: Region, lines: Sequence[Points]) -> Region:
    """The blade, filled, with all that lies between it and the lines (n, 2) that end on it."""
    return union([blade, *(_stroke(blade, line) for line in lines)]).filled().trimmed()


def attached(blade: Region, line: Points) -> Points:
    """The line (n, 2), led on from each of its ends to the nearest point of the margin."""
    gaps = np.linalg.norm(blade.outline - line[[0, -1], None], axis=2)
    start, stop = blade.outline[gaps.argmin(axis=1)]
    return np.vstack([start, line, stop])


def _stroke(blade: Region, line: Points) -> Region:
    """An outline runs just outside its pixels, so each end is led on to one of them."""
    line = attached(blade, line)
    start, stop = (_nearest_pixel(blade, end) for end in line[[0, -1]])
    points = np.rint(np.vstack([start, line, stop])).astype(np.int32)
    corner = points.min(axis=0)
    mask = np.zeros((np.ptp(points, axis=0) + 1)[::-1], np.uint8)
    cv2.polylines(mask, [points - corner], False, (1,))
    return Region(mask.view(bool), *corner.tolist())


def _nearest_pixel(blade: Region, point: Vector) -> Vector:
    x, y = (np.rint(point).astype(int) - _REACH_PX).tolist()
    rows, columns = np.nonzero(blade.within((x, y, 2 * _REACH_PX + 1, 2 * _REACH_PX + 1)))
    pixels = np.column_stack([columns + x, rows + y])
    return np.asarray(pixels[np.linalg.norm(pixels - point, axis=1).argmin()])
