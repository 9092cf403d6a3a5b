"""A leaf lifted off its page: what is measured, described and kept in a collection."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB, Array, Box, Matrix, Point, Points
from leafgui.core.axis.axis import NO_MARKS, Axis, AxisMarks
from leafgui.core.cached import cached_property
from leafgui.core.cutout import Cutout, on_white
from leafgui.core.geometry.outline import shifted
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.damage import Damage, damage_of
from leafgui.core.lesions.condition import Condition, condition_of
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.core.picture import Picture
from leafgui.core.scale import Scale
from leafgui.core.shape.amendments import (
    COMPOUND,
    ENTIRE,
    SIMPLE,
    UNLOBED,
    Amendment,
    lines_in,
    marks_in,
    words_in,
)
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.shape.measure import Measurements, joint_of, measure

STALK, BLADE = np.uint8(128), np.uint8(255)
_MOST_STRETCH = 8


@dataclass(frozen=True, eq=False)
class Pressed:
    """A crop, and for each of its pixels 0, `STALK` or `BLADE`.

    `marks`, in the crop's coordinates, and `words` are the user's amendments to its axis and terms.
    If the user has drawn its intact outline, `bite_lines` are the lines that close its bites.
    `taught` are the colours that the user called healthy or diseased.
    """

    rgb: RGB
    parts: Array
    mm_per_px: float | None = None
    marks: AxisMarks = NO_MARKS
    words: frozenset[str] = frozenset()
    bite_lines: tuple[Points, ...] | None = None
    taught: tuple[TaughtColour, ...] = ()

    @classmethod
    def lift(
        cls, picture: Picture, tissue: Region, stalk: Region | None, scale: Scale | None
    ) -> "Pressed":
        rgb, parts = tissue.crop(picture.rgb).copy(), tissue.mask.view(np.uint8) * BLADE
        if stalk:
            np.copyto(parts, STALK, where=stalk.within(tissue.bbox))
        if scale and scale.straighten is not None:
            warp, size = crop_warp(tissue.bbox, scale)
            rgb, parts = _straightened(rgb, parts, warp @ _shift(tissue.x, tissue.y), size)
        return cls(rgb, parts, scale.mm_per_px if scale else None)

    def amended(self, amendments: dict[str, Amendment], to_crop: Matrix) -> "Pressed":
        """With amendments that were made in the picture, which `to_crop` maps to this crop."""

        def place(point: Point) -> Point:
            x, y = moved(np.array([point]), to_crop)[0].tolist()
            return x, y

        marks, lines = marks_in(amendments).moved(place), lines_in(amendments)
        lines = lines and tuple(moved(line, to_crop) for line in lines)
        return replace(self, marks=marks, words=words_in(amendments), bite_lines=lines)

    @cached_property
    def blade(self) -> Region:
        return Region(self.parts == BLADE).trimmed()

    @cached_property
    def stalk(self) -> Region | None:
        stalk = Region(self.parts == STALK).trimmed()
        return stalk if stalk.area_px else None

    @cached_property
    def _joint(self) -> Point | None:
        return joint_of(self.blade, self.stalk) if self.stalk else None

    @cached_property
    def cutout(self) -> Cutout:
        """The blade, which is what descriptors see."""
        blade = self.blade

        def place(point: Point) -> Point:
            return point[0] - blade.x, point[1] - blade.y

        outline, marks = shifted(blade.outline, -blade.x, -blade.y), self.marks.moved(place)
        joint = self._joint and place(self._joint)
        return Cutout(blade.crop(self.rgb), blade.mask, outline, self.mm_per_px, joint, marks)

    @cached_property
    def axis(self) -> Axis:
        """The cutout's, in this crop's coordinates."""
        return self.cutout.axis.shifted(self.blade.x, self.blade.y)

    @cached_property
    def leaflets(self) -> list[Region]:
        """Largest first; none for a simple leaf."""
        leaflets = [] if SIMPLE in self.words else leaflets_of(self.blade, self.damage.outline)
        return leaflets if len(leaflets) > 1 else []

    @cached_property
    def damage(self) -> Damage:
        return damage_of(self.blade, self._joint, self.bite_lines)

    @cached_property
    def measurements(self) -> Measurements:
        tissue = Region(self.parts > 0) if self.stalk else self.blade
        found = measure(tissue, self.blade, self.stalk, self.axis, self.leaflets, self.damage)
        if COMPOUND in self.words and not self.leaflets:  # Leaflets that overlap pass for lobes.
            found = replace(found, leaflets=found.lobes, lobes=0, palmate=False)
        if UNLOBED in self.words:
            found = replace(found, lobes=0, palmate=False)
        return replace(found, teeth=0) if ENTIRE in self.words else found

    @cached_property
    def condition(self) -> Condition:
        return condition_of(self.cutout, self.taught)

    def on_white(self) -> RGB:
        return on_white(self.rgb, self.parts > 0)


def moved(points: Points, warp: Matrix) -> Points:
    """Points (n, 2) under a homography."""
    return np.asarray(cv2.perspectiveTransform(np.array([points], float), warp)[0])


def crop_warp(place: Box, scale: Scale | None) -> tuple[Matrix, list[int]]:
    """The homography from a picture to the crop of a leaf at this place, and the crop's size."""
    x, y, width, height = place
    if not scale or scale.straighten is None:
        return _shift(-x, -y), [width, height]
    corners = [[-1, width, width, -1], [-1, -1, height, height], [1, 1, 1, 1]]
    corners = scale.straighten @ _shift(x, y) @ corners
    landed = corners[:2] / corners[2]
    size = np.ceil(np.ptp(landed, axis=1)).astype(int) + 1
    if corners[2].min() <= 0 or size.max() > _MOST_STRETCH * (max(width, height) + 2):
        raise LeafguiError("A leaf lies too far from the marked rectangle. Mark its corners again.")
    return _shift(*-landed.min(axis=1)) @ scale.straighten, size.tolist()


def _straightened(rgb: RGB, parts: Array, warp: Matrix, size: list[int]) -> tuple[RGB, Array]:
    """The edge is drawn between the old pixels, or its doubled steps would pass for teeth."""
    tissue = cv2.warpPerspective((parts > 0) * BLADE, warp, size) > BLADE // 2
    stalk, blade = (cv2.warpPerspective((parts == k) * BLADE, warp, size) for k in (STALK, BLADE))
    nearest = cv2.warpPerspective(parts, warp, size, flags=cv2.INTER_NEAREST)
    smooth = np.where(stalk > blade, STALK, BLADE) * tissue
    return (
        cv2.warpPerspective(rgb, warp, size, borderMode=cv2.BORDER_REPLICATE),
        smooth if (smooth == BLADE).any() else nearest,
    )


def _shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)
