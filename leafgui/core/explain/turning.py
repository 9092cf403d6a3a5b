"""A leaf turned and resized pixel by pixel."""

import cv2
import numpy as np

from leafgui.core.cutout import Cutout

_MARGIN_PX = 2


def turned(cutout: Cutout, degrees: float, zoom: float) -> Cutout:
    """The leaf as a new picture, turned clockwise, with its outline traced afresh."""
    matrix = cv2.getRotationMatrix2D((0, 0), -degrees, zoom)
    moved = cutout.outline @ matrix[:, :2].T
    matrix[:, 2] = _MARGIN_PX - np.floor(moved.min(axis=0))
    size = (np.ceil(np.ptp(moved, axis=0)).astype(int) + 2 * _MARGIN_PX + 1).tolist()
    cover = cv2.warpAffine(cutout.mask * np.uint8(255), matrix, size)
    rgb = cv2.warpAffine(cutout.rgb, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return Cutout.from_mask(rgb, cover >= cover.max() / 2)
