"""The square picture of an object that the network is shown."""

import cv2
import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.cutout import Cutout
from leafgui.core.geometry.pose import axis_angle

SIDE_PX = 224
_MARGIN_PX = 6
_OVERSAMPLING = 2
_WHITE = (255, 255, 255)


def portrait(cutout: Cutout, *, as_it_lies: bool = False) -> RGB:
    """The object on white, centred and filling a picture (SIDE_PX, SIDE_PX, 3) of uint8.

    Unless `as_it_lies`, its principal axis is upright, with the more tapering end down.
    """
    turn = 0 if as_it_lies else np.pi / 2 - axis_angle(cutout.outline)
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    turned = cutout.outline @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    side = SIDE_PX * _OVERSAMPLING
    zoom = (SIDE_PX - 2 * _MARGIN_PX) * _OVERSAMPLING / (high - low).max()

    # Warping skips pixels where it shrinks, so a large crop is averaged down first.
    size = np.array(cutout.mask.shape[::-1])
    reduced = np.ceil(size * min(zoom, 1)).astype(int)
    source = cv2.resize(cutout.on_white(), reduced.tolist(), interpolation=cv2.INTER_AREA)
    stride = size / reduced
    shift = (side - 1) / 2 + zoom * (rotation @ (stride - 1) - low - high) / 2
    warp = np.column_stack([zoom * rotation * stride, shift])
    large = cv2.warpAffine(source, warp, (side, side), borderValue=_WHITE)
    return cv2.resize(large, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
