"""The order in which a growing region reaches its pixels."""

import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.geometry.morphology import CROSS, dilated
from leafgui.core.segmentation.growing import Grower

_TOLERANCES = (4, 6, 8, 10, 12, 14, 16, 20, 24)


def fitting_tolerance(rgb: RGB, seed: tuple[int, int], channels: str, mask: Mask) -> int:
    """The tolerance at which the region from the seed comes closest to a mask."""
    return min(_TOLERANCES, key=lambda t: np.count_nonzero(_grown(rgb, seed, channels, t) ^ mask))


def arrivals(rgb: RGB, seed: tuple[int, int], channels: str, tolerance: float) -> Array:
    """Each pixel's number of 4-connected steps from the seed (x, y), as (height, width).

    It is −1 for the pixels that `Grower` does not take.
    """
    waiting = _grown(rgb, seed, channels, tolerance)
    steps = np.full(waiting.shape, -1)
    front = np.zeros_like(waiting)
    front[seed[1], seed[0]] = True
    step = 0
    while front.any():
        steps[front], waiting[front] = step, False
        front = dilated(front, CROSS) & waiting
        step += 1
    return steps


def _grown(rgb: RGB, seed: tuple[int, int], channels: str, tolerance: float) -> Mask:
    grower = Grower(rgb, channels, tolerance)
    number = grower.grow(*seed)
    return np.asarray(grower.labels == number)
