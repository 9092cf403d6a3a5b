"""Outlines whose points correspond from leaf to leaf."""

import numpy as np

from leafgui.core.arrays import Points
from leafgui.core.axis.axis import Axis
from leafgui.core.geometry.outline import as_complex, as_points, mirror, resample, started_at

POINTS = 128
_DENSE_POINTS = 2048


def aligned_outline(outline: Points, axis: Axis) -> Points:
    """Points (128, 2) round an outline (n, 2), with the base at (0, 0) and the tip at (0, 1).

    This is Bookstein's two-point registration, with y upwards. The points run anticlockwise, and
    are evenly spaced along each side: the first is at the base, and the 65th at the tip.
    """
    ring = as_complex(mirror(resample(outline, _DENSE_POINTS)))
    base, tip = as_complex(axis.line[[0, -1]]).conj()
    ring = (ring - base) * (1j / ((tip - base) or 1))
    ring = started_at(ring, np.abs(ring).argmin())
    at_tip, steps = int(np.abs(ring - 1j).argmin()), np.arange(_DENSE_POINTS + 1)
    stops = np.interp(np.arange(POINTS), [0, POINTS // 2, POINTS], [0, at_tip, _DENSE_POINTS])
    return as_points(np.interp(stops, steps, np.append(ring, ring[0])))


def point_names() -> list[str]:
    """In the order of the flattened points."""
    return [f"outline_{letter}{number}" for number in range(1, POINTS + 1) for letter in "xy"]
