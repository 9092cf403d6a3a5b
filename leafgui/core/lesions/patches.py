"""The connected patches of a small mask."""

import cv2
import numpy as np

from leafgui.core.arrays import Array


def labelled(mask: Array) -> tuple[Array, Array]:
    """Each pixel's patch (height, width), from 1, and the areas of the ground and of each patch."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), ltype=cv2.CV_16U)
    return labels, stats[:, cv2.CC_STAT_AREA]


def disc(radius_px: int) -> Array:
    y, x = np.ogrid[-radius_px : radius_px + 1, -radius_px : radius_px + 1]
    return np.asarray(np.hypot(x, y) < radius_px + 0.4, np.uint8)


def square(reach_px: int) -> Array:
    return np.ones((2 * reach_px + 1, 2 * reach_px + 1), np.uint8)
