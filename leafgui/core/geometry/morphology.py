"""Growing and shrinking masks (height, width), and the kernels to do it with."""

from functools import cache

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask

SQUARE = np.ones((3, 3), np.uint8)
"""A pixel and its eight neighbours."""
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
"""A pixel and the four that share a side with it."""


def dilated(mask: Mask, kernel: Array = SQUARE) -> Mask:
    return cv2.dilate(mask.view(np.uint8), kernel).view(bool)


def eroded(mask: Mask, kernel: Array = SQUARE) -> Mask:
    """The array's border is no edge, so nothing is lost along it."""
    return cv2.erode(mask.view(np.uint8), kernel).view(bool)


def opened(mask: Mask, kernel: Array = SQUARE) -> Mask:
    """Without the parts that are thinner than the kernel."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, kernel).view(bool)


def closed(mask: Mask, kernel: Array = SQUARE) -> Mask:
    """Without the gaps that are thinner than the kernel."""
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, kernel).view(bool)


@cache
def disc(radius_px: float) -> Array:
    reach = int(radius_px)
    y, x = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    return np.asarray(np.hypot(x, y) < radius_px + 0.4, np.uint8)


def square(reach_px: int) -> Array:
    return np.ones((2 * reach_px + 1, 2 * reach_px + 1), np.uint8)


def with_margin(mask: Mask) -> Mask:
    """A copy inside an empty margin of one pixel. `np.pad` takes several times as long."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), bool)
    padded[1:-1, 1:-1] = mask
    return padded
