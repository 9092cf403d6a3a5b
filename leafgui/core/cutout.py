"""What descriptors see of a leaf or a region."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from leafgui.core import outline as outlines
from leafgui.core.arrays import RGB, Mask, Points
from leafgui.core.region import enclosed_by


@dataclass(frozen=True, eq=False)
class Cutout:
    """A crop, the mask of the object in it, and its outline in the crop's coordinates."""

    rgb: RGB
    mask: Mask
    outline: Points
    mm_per_px: float | None = None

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
    def diameter_mm(self) -> float:
        """The leaf paper's size; NaN without a scale."""
        return outlines.diameter(self.outline) * self.mm_per_px if self.mm_per_px else np.nan

    def on_white(self) -> RGB:
        return np.where(self.mask[..., None], self.rgb, np.uint8(255))
