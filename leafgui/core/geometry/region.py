"""A set of pixels of a picture, held as a mask no larger than it needs."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Box, Mask, Point, Points
from leafgui.core.cached import cached_property
from leafgui.core.geometry.components import components
from leafgui.core.geometry.morphology import SQUARE, with_margin
from leafgui.core.geometry.outline import outer_borders, outline_around, shifted

_INNER_POINT_GRID = 100


@dataclass(frozen=True, eq=False)
class Region:
    """`mask` with its top left pixel at (x, y) in the picture."""

    mask: Mask
    x: int = 0
    y: int = 0

    @property
    def bbox(self) -> Box:
        return self.x, self.y, self.mask.shape[1], self.mask.shape[0]

    @cached_property
    def area_px(self) -> int:
        return int(np.count_nonzero(self.mask))

    @cached_property
    def holes_px(self) -> int:
        """The area that `filled` would add, from the outer borders alone, by Pick's theorem."""
        within = sum(int(cv2.contourArea(each) + len(each) / 2) + 1 for each in self._borders)
        return within - self.area_px

    @cached_property
    def _borders(self) -> list[Array]:
        return outer_borders(self.mask)

    @property
    def edge(self) -> Array:
        """The pixels (n, 2) of the longest outer border, clockwise, in the mask's coordinates."""
        return max(self._borders, key=len, default=np.empty((0, 2), np.int32))

    @cached_property
    def outline(self) -> Points:
        """The outer boundary, in the picture's coordinates."""
        return shifted(outline_around(self.edge), self.x, self.y)

    @cached_property
    def inner_point(self) -> Point:
        """The point deepest inside, which stays inside when the edge is redrawn."""
        step = max(1, min(self.mask.shape) // _INNER_POINT_GRID)
        if not self.mask[::step, ::step].any():
            step = 1
        coarse = with_margin(self.mask[::step, ::step]).view(np.uint8)
        x, y = cv2.minMaxLoc(cv2.distanceTransform(coarse, cv2.DIST_L2, 3))[3]
        return self.x + (x - 1) * step, self.y + (y - 1) * step

    def contains(self, point: Point) -> bool:
        return bool(self.within((round(point[0]), round(point[1]), 1, 1))[0, 0])

    def crop(self, image: Array) -> Array:
        """The part of a whole-picture array under this region's box."""
        x, y, width, height = self.bbox
        return image[y : y + height, x : x + width]

    def within(self, box: Box) -> Mask:
        """This region as a new mask the size of `box`."""
        x, y, width, height = box
        mask = np.zeros((height, width), bool)
        left, top = max(x, self.x), max(y, self.y)
        right = min(x + width, self.x + self.mask.shape[1])
        bottom = min(y + height, self.y + self.mask.shape[0])
        if left < right and top < bottom:
            mask[top - y : bottom - y, left - x : right - x] = self.mask[
                top - self.y : bottom - self.y, left - self.x : right - self.x
            ]
        return mask

    def overlap_px(self, other: "Region") -> int:
        small, large = sorted((self, other), key=lambda region: region.mask.size)
        return int(np.count_nonzero(small.mask & large.within(small.bbox)))

    def iou(self, other: "Region") -> float:
        """The pixels that both have, over those that either has."""
        shared = self.overlap_px(other)
        return shared / max(1, self.area_px + other.area_px - shared)

    def touches(self, other: "Region") -> bool:
        """Whether a pixel of one lies on or beside a pixel of the other."""
        grown = cv2.dilate(with_margin(self.mask).view(np.uint8), SQUARE)
        return other.overlap_px(Region(grown.view(bool), self.x - 1, self.y - 1)) > 0

    def without(self, other: "Region") -> "Region":
        return Region(self.mask & ~other.within(self.bbox), self.x, self.y)

    def filled(self) -> "Region":
        """The region with its holes closed."""
        outside = with_margin(self.mask).view(np.uint8)
        cv2.floodFill(outside, None, (0, 0), (2,))
        return Region(outside[1:-1, 1:-1] != 2, self.x, self.y)

    def holes(self) -> "Region":
        return Region(self.filled().mask ^ self.mask, self.x, self.y).trimmed()

    def trimmed(self) -> "Region":
        x, y, width, height = cv2.boundingRect(self.mask.view(np.uint8))
        return Region(self.mask[y : y + height, x : x + width].copy(), self.x + x, self.y + y)

    def parts(self, min_area_px: float = 1, most: int | None = None) -> list["Region"]:
        """The 8-connected components of at least `min_area_px`, largest first, up to `most`."""
        if self.area_px < max(1, min_area_px):
            return []
        labels, areas, boxes = components(self.mask)
        order = 1 + np.argsort(-areas[1:], kind="stable")
        parts = []
        for label in order[areas[order] >= min_area_px][:most].tolist():
            x, y, width, height = boxes[label].tolist()
            mask = labels[y : y + height, x : x + width] == label
            parts.append(Region(mask, self.x + x, self.y + y))
        return parts


def region_at(regions: Sequence[Region], point: Point) -> Region | None:
    """The region that holds a point or, failing that, has it in a hole."""
    x, y = point
    near = [r for r in regions if -1 < x - r.x < r.bbox[2] and -1 < y - r.y < r.bbox[3]]
    holding = next((region for region in near if region.contains(point)), None)
    return holding or next((region for region in near if region.filled().contains(point)), None)


def union(regions: Sequence[Region]) -> Region:
    """The pixels of one or more regions, in the least box that holds all their boxes."""
    boxes = np.array([region.bbox for region in regions])
    x, y = boxes[:, :2].min(axis=0).tolist()
    right, bottom = (boxes[:, :2] + boxes[:, 2:]).max(axis=0).tolist()
    mask = np.zeros((bottom - y, right - x), bool)
    for region in regions:
        under = Region(region.mask, region.x - x, region.y - y).crop(mask)
        under |= region.mask
    return Region(mask, x, y)


def enclosed_by(outline: Points) -> Region:
    """The pixels inside an outline."""
    x, y = np.floor(outline.min(axis=0)).astype(int).tolist()
    right, bottom = np.ceil(outline.max(axis=0)).astype(int).tolist()
    mask = np.zeros((bottom - y + 1, right - x + 1), np.uint8)
    cv2.fillPoly(mask, [np.rint((outline - (x, y)) * 16).astype(np.int32)], (1,), shift=4)
    return Region(mask.view(bool), x, y)
