"""The square pictures of objects and of leaves that the network is shown."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Points, Vector
from leafgui.core.cutout import Cutout

OBJECT_PX, LEAF_PX = 224, 322
_MARGIN_SHARE = 6 / 224
_OVERSAMPLING = 2
_WHITE = 255

_GREEN = np.array([85, 125, 60], np.float32)
# In grey levels: the spread that every leaf is given, the noise that is not worth stretching,
# and the furthest that any pixel may stray from the green.
_CONTRAST, _NOISE, _REACH = 16, 2.5, 70
_RIM = np.ones((5, 5), np.uint8)
_RIM_BLUR_PX = 2


@dataclass(frozen=True, eq=False)
class LeafPortrait:
    """A blade that stands on its base, as two planes (LEAF_PX, LEAF_PX) of float32.

    `grey` runs from 0 to 255, and `cover` is the share of each pixel that is leaf. `colour` is
    the blade's mean in CIE Lab, in tens of units.
    """

    grey: Array
    cover: Array
    colour: Vector

    @classmethod
    def of(cls, cutout: Cutout) -> "LeafPortrait":
        mask = cutout.mask.view(np.uint8)
        planes = cv2.merge([cv2.cvtColor(cutout.rgb, cv2.COLOR_RGB2GRAY) * mask, mask * _WHITE])
        framed = _framed(planes, cutout.outline, cutout.axis.turn_upright, LEAF_PX, 0)
        grey, cover = cv2.split(framed.astype(np.float32))
        cover /= _WHITE
        mean = np.array([[cv2.mean(cutout.rgb, mask)[:3]]], np.float32) / _WHITE
        colour = cv2.cvtColor(mean, cv2.COLOR_RGB2Lab)[0, 0] / 10
        return cls(grey / np.maximum(cover, 1 / _WHITE), cover, colour)

    def rgb(self) -> RGB:
        """In one green and at one contrast, on white.

        Light, camera and season change a leaf's colour more than its species does. Its rim takes
        the tone of the tissue within, or it would tell what paper the leaf lay on.
        """
        inner = cv2.erode(self.cover, _RIM, borderValue=(0,)) > 0.9
        weights = inner + 0.01 * self.cover
        total, weight = (
            cv2.GaussianBlur(each, (0, 0), _RIM_BLUR_PX) for each in (self.grey * weights, weights)
        )
        grey = np.where(inner, self.grey, total / (weight + 1e-9))
        blade = grey[self.cover >= self.cover.max() / 2]
        low, middle, high = np.percentile(blade, [16, 50, 84]).astype(np.float32)
        stretched = (grey - middle) * (_CONTRAST / ((high - low) / 2 + _NOISE))
        tissue = np.maximum(_GREEN[:, None, None] + _REACH * np.tanh(stretched / _REACH), 0)
        planes = (_WHITE + (tissue - _WHITE) * self.cover).astype(np.uint8)
        return np.asarray(cv2.merge(list(planes)))


def object_portrait(cutout: Cutout) -> RGB:
    """The object as it lies, on white, centred and filling a picture (OBJECT_PX, OBJECT_PX, 3)."""
    return _framed(cutout.on_white(), cutout.outline, 1, OBJECT_PX, _WHITE)


def _framed(image: Array, outline: Points, turn: complex, side_px: int, blank: int) -> Array:
    """The image turned by a unit complex number, so that the outline just fills a square."""
    rotation = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
    turned = outline @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    side = side_px * _OVERSAMPLING
    zoom = side * (1 - 2 * _MARGIN_SHARE) / (high - low).max()

    # Warping skips pixels where it shrinks, so a large crop is averaged down first.
    size = np.array(image.shape[1::-1])
    reduced = np.ceil(size * min(zoom, 1)).astype(int)
    source = cv2.resize(image, reduced.tolist(), interpolation=cv2.INTER_AREA)
    stride = size / reduced
    shift = (side - 1) / 2 + zoom * (rotation @ (stride - 1) - low - high) / 2
    warp = np.column_stack([zoom * rotation * stride, shift])
    large = cv2.warpAffine(source, warp, (side, side), borderValue=(blank,) * 3)
    return cv2.resize(large, (side_px, side_px), interpolation=cv2.INTER_AREA)
