"""A leaf turned and resized pixel by pixel, and the numbers by which to compare it."""

import cv2
import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import zernike_polynomials
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.polynomial import CHEBYSHEV1, CHEBYSHEV2, LEGENDRE
from leafgui.core.descriptors.zernike import ZERNIKE

_MARGIN_PX = 2
_MOST_AMPLITUDES = 40


def turned(cutout: Cutout, degrees: float, zoom: float) -> Cutout:
    """The leaf as a new picture, turned clockwise, with its outline traced afresh."""
    matrix = cv2.getRotationMatrix2D((0, 0), -degrees, zoom)
    moved = cutout.outline @ matrix[:, :2].T
    matrix[:, 2] = _MARGIN_PX - np.floor(moved.min(axis=0))
    size = (np.ceil(np.ptp(moved, axis=0)).astype(int) + 2 * _MARGIN_PX + 1).tolist()
    cover = cv2.warpAffine(cutout.mask * np.uint8(255), matrix, size)
    rgb = cv2.warpAffine(cutout.rgb, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return Cutout.from_mask(rgb, cover >= cover.max() / 2)


def plotted(descriptor: Descriptor, cutout: Cutout, like: Vector | None = None) -> Vector:
    """The first amplitudes of a series, coarsest first, or every value of another descriptor.

    Where a leaf is described from both its ends, matching takes the end that fits better. So
    does this, given values to be `like`.
    """
    views = _views(descriptor, descriptor.describe(cutout))
    return np.asarray(views[0 if like is None else np.linalg.norm(views - like, axis=1).argmin()])


def _views(descriptor: Descriptor, values: Vector) -> Matrix:
    amplitudes = values[: len(values) // 2]
    if descriptor.key == FOURIER.key:
        backwards, forwards = np.split(amplitudes, 2)
        views = np.column_stack([forwards, backwards[::-1]]).reshape(1, -1)
    elif descriptor.key == ZERNIKE.key:
        orders, _ = zernike_polynomials.indices(int(descriptor.settings["order"] or 0))
        views = amplitudes[None, np.argsort(orders[1:], kind="stable")]
    elif descriptor.key in (LEGENDRE.key, CHEBYSHEV1.key, CHEBYSHEV2.key):
        views = values.reshape(2, 2, -1)[:, 0]
    else:
        return values[None]
    return views[:, :_MOST_AMPLITUDES]
