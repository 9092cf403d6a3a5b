"""What descriptors see of a leaf or a region."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Point, Points
from leafgui.core.axis.axis import NO_MARKS, Axis, AxisMarks, find_axis
from leafgui.core.cached import cached_property
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.region import enclosed_by

_SAMPLES_EACH_WAY = 64
_LEAST_CHROMA = 4  # Of 255: above the noise of a grey JPEG, and below the colour of a dull leaf.
_LEAST_COLOURED_SHARE = 0.25
_FLAT_SHARE = 0.8

WHITE_LEAF = 235
"""A leaf that is paler than this in every channel would vanish on white."""


@dataclass(frozen=True, eq=False)
class Cutout:
    """A crop, the mask of the object in it, and its outline in the crop's coordinates.

    `joint` is where a leaf's stalk met the blade, if it had one, and `marks` are the user's.
    """

    rgb: RGB
    mask: Mask
    outline: Points
    mm_per_px: float | None = None
    joint: Point | None = None
    marks: AxisMarks = NO_MARKS

    @classmethod
    def from_mask(cls, rgb: RGB, mask: Mask, mm_per_px: float | None = None) -> "Cutout":
        return cls(rgb, mask, outlines.trace(mask), mm_per_px)

    @classmethod
    def from_outline(cls, outline: Points, mm_per_px: float | None = None) -> "Cutout":
        """A black silhouette that keeps the outline exactly; its units are pixels."""
        region = enclosed_by(outline)
        grey = np.where(region.mask, np.uint8(0), np.uint8(255))
        return cls(np.dstack([grey] * 3), region.mask, outline - (region.x, region.y), mm_per_px)

    @cached_property
    def axis(self) -> Axis:
        return find_axis(self.outline, self.joint, self.marks, (self.rgb, self.mask))

    def standing_outline(self) -> Points:
        """The outline with its base at the origin and its tip straight above."""
        from_base = outlines.as_complex(self.outline - self.axis.base)
        return outlines.as_points(from_base * self.axis.turn_upright)

    @cached_property
    def diameter_mm(self) -> float:
        """The size that Suk, Flusser and Novotný use; NaN without a scale."""
        return outlines.diameter(self.outline) * self.mm_per_px if self.mm_per_px else np.nan

    @cached_property
    def in_colour(self) -> bool:
        """False for grey pictures, and for silhouettes, even those filled with one colour."""
        if self.is_grey:
            return False
        middle = self._sample.shape[1] // 2
        median = np.partition(self._sample, middle)[:, middle, None]
        return bool((self._sample == median).all(axis=0).mean() < _FLAT_SHARE)

    @cached_property
    def is_grey(self) -> bool:
        coloured = np.ptp(self._sample, axis=0) >= _LEAST_CHROMA
        return not (len(coloured) and coloured.mean() >= _LEAST_COLOURED_SHARE)

    @cached_property
    def _sample(self) -> Array:
        """The red, green and blue (3, n) of some thousands of its pixels."""
        stride = max(1, int(np.sqrt(np.count_nonzero(self.mask)) / _SAMPLES_EACH_WAY))
        planes = self.rgb[::stride, ::stride].transpose(2, 0, 1).reshape(3, -1)
        return planes.compress(self.mask[::stride, ::stride].ravel(), axis=1)

    def on_white(self) -> RGB:
        return on_white(self.rgb, self.mask)


def on_white(rgb: RGB, mask: Mask) -> RGB:
    """A white silhouette would vanish, so it turns black."""
    is_white = min(cv2.mean(rgb, mask.view(np.uint8))[:3]) > WHITE_LEAF
    return np.where(mask[..., None], np.zeros_like(rgb) if is_white else rgb, np.uint8(255))
