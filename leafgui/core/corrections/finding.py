"""Corrections that find a missed leaf from a hint."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from leafgui.core.arrays import Box, Point
from leafgui.core.corrections.correction import Correction, swap, touched
from leafgui.core.geometry.region import Region, region_at, union
from leafgui.core.picture import Picture, shrink
from leafgui.core.segmentation import growing
from leafgui.core.segmentation.edges import enlarge
from leafgui.core.segmentation.method import Segmentation

_GRAB_PX = 400
_GRAB_ROUNDS = 4
_SURROUND = 0.2  # Of the box's size, on each side: where GrabCut learns the background.
_STROKE_PX = 5
_CLICK_REACH = 0.4  # Of the picture's longer side: how far from a click its leaf is sought.
_CLICK_SPOT = 0.01
_FILLED_BOX = 0.95


@dataclass(frozen=True)
class Grow(Correction):
    """Grows a region from a seed. It joins any leaf that it overlaps."""

    label = "growing an outline"

    seed: Point
    tolerance: float = 10

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        grown = growing.segment(
            picture, tolerance=self.tolerance, channels="colour", seeds=[self.seed]
        )
        for region in grown.leaves:
            leaves = touched(found, region)
            found = swap(found, leaves, [union([region, *leaves])])
        return found


@dataclass(frozen=True)
class Grab(Correction):
    """GrabCut: the leaf in a box, helped by strokes on it and off it."""

    label = "box"

    box: Box
    on_leaf: tuple[tuple[Point, ...], ...] = ()
    off_leaf: tuple[tuple[Point, ...], ...] = ()

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        for leaf in self.find(picture):
            found = swap(found, [old for old in found.leaves if is_same(old, leaf)], [leaf])
        return found

    def find(self, picture: Picture) -> list[Region]:
        corner, size = np.array(self.box[:2]), np.array(self.box[2:])
        limit = picture.width, picture.height
        start = np.clip(corner - _SURROUND * size, 0, limit).astype(int)
        stop = np.clip(corner + (1 + _SURROUND) * size, 0, limit).astype(int)
        if (stop - start).min() < _STROKE_PX:
            return []
        rgb = np.ascontiguousarray(picture.rgb[start[1] : stop[1], start[0] : stop[0]])
        small = shrink(rgb, _GRAB_PX)
        zoom = small.shape[1] / rgb.shape[1]

        hints = np.full(small.shape[:2], cv2.GC_BGD, np.uint8)
        # A box round the whole picture still leaves its rim for background.
        (left, top), (right, bottom) = np.clip(
            (np.array([corner, corner + size]) - start) * zoom, 1, np.array(hints.shape[::-1]) - 1
        ).astype(int)
        hints[top:bottom, left:right] = cv2.GC_PR_FGD
        for strokes, hint in ((self.on_leaf, cv2.GC_FGD), (self.off_leaf, cv2.GC_BGD)):
            lines = [((np.array([s[0], *s]) - start) * zoom).astype(np.int32) for s in strokes]
            cv2.polylines(hints, lines, False, (hint,), _STROKE_PX)
        if not 0 < np.count_nonzero(hints) < hints.size:
            return []
        cv2.setRNGSeed(0)  # Its colour models start from chance, and a recipe must repeat.
        models = np.zeros((1, 65)), np.zeros((1, 65))
        cv2.grabCut(small, hints, (0, 0, 1, 1), *models, _GRAB_ROUNDS, cv2.GC_INIT_WITH_MASK)
        largest = Region(np.isin(hints, (cv2.GC_FGD, cv2.GC_PR_FGD))).parts(most=1)
        x, y = start.tolist()
        return [replace(r, x=r.x + x, y=r.y + y) for r in enlarge(largest, small, rgb)]


def grabbed_at(point: Point, picture: Picture) -> list[Region]:
    """What GrabCut finds about a point, unless that is background, which runs on to the box."""
    longest, limit = max(picture.width, picture.height), (picture.width, picture.height)
    start, stop = np.clip(np.add(point, np.array([[-1], [1]]) * _CLICK_REACH * longest), 0, limit)
    x, y, width, height = np.r_[start, stop - start].astype(int).tolist()
    ring = np.add(point, _CLICK_SPOT * longest * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]))
    found = Grab((x, y, width, height), (tuple(map(tuple, ring)),)).find(picture)
    # GrabCut always gives back the spot that it was told is leaf.
    least_px = (4 * _CLICK_SPOT * longest + _STROKE_PX * longest / _GRAB_PX) ** 2
    return [
        leaf
        for leaf in found
        if region_at([leaf], point)
        and leaf.area_px > least_px
        and min(leaf.bbox[2] / width, leaf.bbox[3] / height) < _FILLED_BOX
    ]


def is_same(old: Region, new: Region) -> bool:
    """Whether they are two outlines of one object."""
    return 2 * old.overlap_px(new) > min(old.area_px, new.area_px)
