"""A region redrawn in a square of fixed size, so that one table of polynomials serves all."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.geometry.outline import centroid

SIDE_PX = 96
_OVERSAMPLING = 2


def pixel_centres(side_px: int) -> Vector:
    """The coordinates (side_px,) of the pixels along one side of a square from −1 to 1."""
    return (2 * np.arange(side_px) + 1) / side_px - 1


def levels_of(cutout: Cutout, levels: str) -> Array:
    """The image function f(x, y), as (height, width) uint8, which is 0 outside the region.

    `levels` is "mask" or "grey". Black counts as 1, so that every region has a mass.
    """
    if levels == "mask":
        return cutout.mask * np.uint8(255)
    return np.asarray(np.maximum(cv2.cvtColor(cutout.rgb, cv2.COLOR_RGB2GRAY), 1) * cutout.mask)


def about_centroid(cutout: Cutout, levels: str) -> Array:
    """The region as (SIDE_PX, SIDE_PX) from 0 to 1, with its centroid in the middle.

    It just fits the inscribed disc, however it is turned. Place and size are taken out.
    """
    centre = centroid(cutout.outline)
    reach = np.linalg.norm(cutout.outline - centre, axis=1).max()
    return _framed(levels_of(cutout, levels), np.eye(2), centre, reach)


def about_box(cutout: Cutout, levels: str, angle: float = 0) -> Array:
    """The region as (SIDE_PX, SIDE_PX) from 0 to 1, in the least square round its box.

    The direction `angle`, in radians, is first turned along x. Place and size are taken out.
    """
    rotation = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    turned = cutout.outline @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    return _framed(levels_of(cutout, levels), rotation, (low + high) / 2, (high - low).max() / 2)


def _framed(image: Array, rotation: Matrix, turned_centre: Vector, reach: float) -> Array:
    side = SIDE_PX * _OVERSAMPLING
    zoom = side / 2 / max(reach, 0.5)
    # Warping skips pixels where it shrinks, so a large region is averaged down first.
    size = np.array(image.shape[::-1])
    reduced = np.ceil(size * min(2 * zoom, 1)).astype(int)
    source = cv2.resize(image, reduced.tolist(), interpolation=cv2.INTER_AREA)
    stride = size / reduced
    shift = (side - 1) / 2 + zoom * (rotation @ (stride - 1) / 2 - turned_centre)
    warp = np.column_stack([zoom * rotation * stride, shift])
    large = cv2.warpAffine(source.astype(np.float32) / 255, warp, (side, side))
    return cv2.resize(large, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
