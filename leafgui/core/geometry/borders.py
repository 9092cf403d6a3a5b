"""A region as polygons through its border pixels, from which it can be drawn again exactly."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from leafgui.core.arrays import Points
from leafgui.core.geometry.region import Region


def borders_of(region: Region) -> list[Points]:
    """One polygon round each piece, and one round each hole."""
    pixels, corner = region.mask.view(np.uint8), (region.x, region.y)
    found, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=corner)
    return [border[:, 0] for border in found]


def within_borders(borders: Sequence[ArrayLike]) -> Region:
    """The pixels on the borders, and those that an odd number of them enclose."""
    polygons = [np.rint(border).astype(np.int32) for border in borders]
    x, y, width, height = cv2.boundingRect(np.concatenate(polygons))
    mask = np.zeros((height, width), np.uint8)
    cv2.fillPoly(mask, polygons, (1,), offset=(-x, -y))
    return Region(mask.view(bool), x, y)
