"""A blade's colours, on a copy of a standard size."""

from dataclasses import dataclass
from math import sqrt

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Vector
from leafgui.core.cached import cached_property
from leafgui.core.cutout import Cutout
from leafgui.core.lesions.patches import disc
from leafgui.core.picture import shrink

SIDE_PX = 256
"""A larger blade is reduced to the area of a square with this side."""

RIM_PX = 2
"""The pixels this near an edge are mixed with the background."""

_SAMPLE = 2000
_WEIGHTS = np.array([0.5, 1, 1], np.float32)


@dataclass(frozen=True, eq=False)
class BladeColours:
    """`lab` (height, width, 3) is CIELAB. `inner` is the `blade` without its rim."""

    lab: Array
    blade: Mask
    inner: Mask

    @classmethod
    def of(cls, cutout: Cutout) -> "BladeColours":
        area_px = np.count_nonzero(cutout.mask)
        longest_px = round(max(cutout.mask.shape) * SIDE_PX / sqrt(area_px))
        blade = shrink(cutout.mask.view(np.uint8) * np.uint8(255), longest_px) > 127
        inner = cv2.erode(blade.view(np.uint8), disc(RIM_PX), borderValue=(0,)).view(bool)
        return cls(lab_of(shrink(cutout.rgb, longest_px)), blade, inner)

    @cached_property
    def sample(self) -> Array:
        """The colours (n, 3) of a few thousand inner pixels, spread evenly."""
        places = np.flatnonzero(self.inner)
        return self.lab.reshape(-1, 3)[places[:: max(1, len(places) // _SAMPLE)]]

    @property
    def mean(self) -> Vector:
        """L*, a* and b*. A needle is all rim, and is taken whole."""
        counted = self.inner if self.inner.any() else self.blade
        return np.array(cv2.mean(self.lab, counted.view(np.uint8))[:3])


def lab_of(rgb: RGB) -> Array:
    """sRGB (height, width, 3) as CIELAB under D65, with L* from 0 to 100."""
    coded = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab).astype(np.float32)
    return cv2.transform(coded, np.array([[100 / 255, 0, 0, 0], [0, 1, 0, -128], [0, 0, 1, -128]]))


def difference(lab: Array, other: Array) -> Array:
    """The distance between colours (..., 3). Lightness counts half, as it varies with the light."""
    return np.asarray(np.sqrt((lab - other) ** 2 @ _WEIGHTS**2))
