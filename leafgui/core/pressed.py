"""A leaf lifted off its page: what is measured, described and kept in a collection."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB, Array, Matrix
from leafgui.core.cached import cached_property
from leafgui.core.cutout import Cutout, on_white
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.scale import Scale
from leafgui.core.shape.measure import Measurements, joint_of, measure

STALK, BLADE = np.uint8(128), np.uint8(255)
_MOST_STRETCH = 8


@dataclass(frozen=True, eq=False)
class Pressed:
    """A crop, and for each of its pixels 0, `STALK` or `BLADE`."""

    rgb: RGB
    parts: Array
    mm_per_px: float | None = None

    @classmethod
    def lift(
        cls, picture: Picture, tissue: Region, stalk: Region | None, scale: Scale | None
    ) -> "Pressed":
        rgb, parts = tissue.crop(picture.rgb).copy(), tissue.mask * BLADE
        if stalk:
            parts[stalk.within(tissue.bbox)] = STALK
        if scale and scale.straighten is not None:
            rgb, parts = _straightened(rgb, parts, tissue, scale.straighten)
        return cls(rgb, parts, scale.mm_per_px if scale else None)

    @cached_property
    def blade(self) -> Region:
        return Region(self.parts == BLADE).trimmed()

    @cached_property
    def stalk(self) -> Region | None:
        stalk = Region(self.parts == STALK).trimmed()
        return stalk if stalk.area_px else None

    @cached_property
    def cutout(self) -> Cutout:
        """The blade, which is what descriptors see."""
        blade = self.blade
        outline = blade.outline - (blade.x, blade.y)
        joint = None
        if self.stalk:
            x, y = joint_of(blade, self.stalk)
            joint = x - blade.x, y - blade.y
        return Cutout(blade.crop(self.rgb), blade.mask, outline, self.mm_per_px, joint)

    @cached_property
    def measurements(self) -> Measurements:
        return measure(Region(self.parts > 0), self.blade, self.stalk)

    def on_white(self) -> RGB:
        return on_white(self.rgb, self.parts > 0)


def _straightened(rgb: RGB, parts: Array, place: Region, straighten: Matrix) -> tuple[RGB, Array]:
    x, y, width, height = place.bbox
    warp = straighten @ _shift(x, y)
    corners = warp @ [[-1, width, width, -1], [-1, -1, height, height], [1, 1, 1, 1]]
    landed = corners[:2] / corners[2]
    size = np.ceil(np.ptp(landed, axis=1)).astype(int) + 1
    if corners[2].min() <= 0 or size.max() > _MOST_STRETCH * (max(width, height) + 2):
        raise LeafguiError("A leaf lies too far from the marked rectangle. Mark its corners again.")
    warp = _shift(*-landed.min(axis=1)) @ warp
    return (
        cv2.warpPerspective(rgb, warp, size.tolist(), borderMode=cv2.BORDER_REPLICATE),
        cv2.warpPerspective(parts, warp, size.tolist(), flags=cv2.INTER_NEAREST),
    )


def _shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)
