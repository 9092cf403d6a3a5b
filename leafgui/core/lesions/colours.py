"""A blade's colours, on a copy of a standard size."""

from dataclasses import dataclass
from math import sqrt

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Vector
from leafgui.core.averages import medians
from leafgui.core.cached import cached_property
from leafgui.core.cutout import Cutout
from leafgui.core.geometry.morphology import disc
from leafgui.core.picture import shrink

SIDE_PX = 224
"""A larger blade is reduced to the area of a square with this side."""

RIM_PX = 2
"""The pixels this near an edge are mixed with the background."""

_SAMPLE, _GROUND_SAMPLE = 2000, 200
_GREEN_HUES_DEG, _GREEN_CHROMA, _LEAST_GREEN_SHARE = (105, 190), 8, 0.15
_WEIGHTS = np.array([0.5, 1, 1], np.float32)

DECODING = np.array([[100 / 255, 0, 0, 0], [0, 1, 0, -128], [0, 0, 1, -128]], np.float32)
"""The affine map from CIELAB in bytes to its own units."""


@dataclass(frozen=True, eq=False)
class BladeColours:
    """`coded` (height, width, 3) is CIELAB in bytes. `inner` is the `blade` without its rim."""

    coded: Array
    blade: Mask
    inner: Mask

    @classmethod
    def of(cls, cutout: Cutout) -> "BladeColours":
        area_px = np.count_nonzero(cutout.mask)
        rgb = shrink(cutout.rgb, round(max(cutout.mask.shape) * SIDE_PX / sqrt(area_px)))
        blade = cv2.resize(cutout.mask.view(np.uint8), rgb.shape[1::-1])
        inner = cv2.erode(blade, disc(RIM_PX), borderValue=(0,))
        return cls(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab), blade.view(bool), inner.view(bool))

    def at(self, places: Array) -> Array:
        """The colours (n, 3) at flat indices (n,)."""
        return decoded(self.coded.reshape(-1, 3).take(places, axis=0))

    @cached_property
    def sampled(self) -> Array:
        """The flat indices of a few thousand inner pixels, spread evenly."""
        return _spread(self.inner, _SAMPLE)

    @cached_property
    def sample(self) -> Array:
        return self.at(self.sampled)

    @cached_property
    def healthy(self) -> Vector:
        """The median of the blade's green parts, or of all of it if little of it is green."""
        chromas, (least, most) = chroma_of(self.sample), _GREEN_HUES_DEG
        hues = np.angle(-chromas, deg=True) + 180
        green = (hues > least) & (hues < most) & (abs(chromas) > _GREEN_CHROMA)
        return medians(self.sample[green] if green.mean() > _LEAST_GREEN_SHARE else self.sample)

    @property
    def ground(self) -> Vector:
        """The median colour round the blade, or black if none shows."""
        places = _spread(~self.blade, _GROUND_SAMPLE)
        return medians(self.at(places)) if len(places) else np.zeros(3)

    @property
    def mean(self) -> Vector:
        """L*, a* and b*. A needle is all rim, and is taken whole."""
        counted = self.inner if self.inner.any() else self.blade
        return decoded(np.array(cv2.mean(self.coded, counted.view(np.uint8))[:3]))


def lab_of(rgb: RGB) -> Array:
    """sRGB (height, width, 3) as CIELAB under D65, with L* from 0 to 100."""
    return decoded(cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab))


def decoded(coded: Array) -> Array:
    return np.asarray(coded * DECODING.diagonal() + DECODING[:, 3])


def chroma_of(lab: Array) -> Array:
    """Colours (..., 3) as a* + ib*, whose angle is the hue."""
    return np.asarray(lab[..., 1] + 1j * lab[..., 2])


def difference(lab: Array, other: Array) -> Array:
    """The distance between colours (..., 3). Lightness counts half, as it varies with the light."""
    return np.asarray(np.sqrt((lab - other) ** 2 @ _WEIGHTS**2))


def _spread(mask: Mask, count: int) -> Array:
    places = np.flatnonzero(mask)
    return places[:: max(1, len(places) // count)]
