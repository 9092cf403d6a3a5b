"""A reduced copy of a region, on which questions about its thickness are quick."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.cached import cached_property
from leafgui.core.geometry.morphology import with_margin
from leafgui.core.geometry.region import Region

_MARGIN = 1


@dataclass(frozen=True, eq=False)
class Sketch:
    """`mask` holds every `step`th pixel of `source`, inside an empty margin."""

    source: Region
    mask: Mask
    step: int

    @classmethod
    def of(cls, region: Region, most_pixels: int) -> "Sketch":
        step = max(1, int(np.ceil(np.sqrt(region.mask.size / most_pixels))))
        return cls(region, with_margin(region.mask[::step, ::step]), step)

    @cached_property
    def depth(self) -> Array:
        """Each pixel's distance from the background, in the sketch's pixels."""
        return distance_to(~self.mask)

    def filled(self) -> "Sketch":
        return Sketch(self.source, Region(self.mask).filled().mask, self.step)

    def enlarged(self, part: Region) -> Region:
        """The pixels of the source under a part of the sketch."""
        mask = part.mask.repeat(self.step, axis=1).repeat(self.step, axis=0)
        x = self.source.x + (part.x - _MARGIN) * self.step - self.step // 2
        y = self.source.y + (part.y - _MARGIN) * self.step - self.step // 2
        return Region(mask & self.source.within(Region(mask, x, y).bbox), x, y)


def distance_to(mask: Mask) -> Array:
    """Each pixel's distance to the nearest true one, in pixels, as (height, width) float32.

    It is a 5 x 5 chamfer distance (Borgefors 1986), which is close to the Euclidean one.
    """
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5)
