"""Corrections that are drawn."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction, stroke, swap, touched
from leafgui.core.geometry.region import Region, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Segmentation

# Pieces smaller than this share of a leaf are crumbs of the stroke, not leaves.
_CRUMB_SHARE = 0.01
_SLIVER_SHARE = 0.2


@dataclass(frozen=True)
class Brush(Correction):
    """Adds to the leaves that it touches, which become one, or starts a new leaf."""

    label = "brush stroke"

    points: tuple[Point, ...]
    radius_px: float

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        painted = stroke(self.points, self.radius_px, picture)
        leaves = touched(found, painted)
        return swap(found, leaves, union([painted, *leaves]).parts())


@dataclass(frozen=True)
class Erase(Correction):
    label = "eraser stroke"

    points: tuple[Point, ...]
    radius_px: float

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        erased = stroke(self.points, self.radius_px, picture)
        leaves = touched(found, erased)
        return swap(
            found, leaves, (piece for leaf in leaves for piece in pieces_without(leaf, erased))
        )


@dataclass(frozen=True)
class Cut(Correction):
    """Parts leaves along a line, and loses none of their pixels.

    Drawn beside the seam between leaves that were parted automatically, it moves that seam.
    """

    label = "cut"

    points: tuple[Point, ...]

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        line = stroke(self.points, 1, picture)
        slivers = []
        for leaf in touched(found, line):
            if len(pieces := pieces_without(leaf, line)) > 1:
                pieces = _shared_out(leaf, pieces)
                found = swap(found, [leaf], pieces)
                slivers += [(p, pieces) for p in pieces if p.area_px < _SLIVER_SHARE * leaf.area_px]
        for sliver, pieces in slivers:
            neighbour = _across_the_seam(found, sliver, pieces)
            if neighbour and sliver in found.leaves:
                found = swap(found, [sliver, neighbour], [union([sliver, neighbour])])
        return found


def _across_the_seam(found: Segmentation, sliver: Region, pieces: list[Region]) -> Region | None:
    """The other leaf of its heap that a sliver touches."""
    if not any(heap.overlap_px(sliver) for heap in found.heaps):
        return None
    others = (leaf for leaf in found.leaves if leaf.area_px > 2 * sliver.area_px)
    return next(
        (leaf for leaf in others if sliver.touches(leaf) and not any(map(leaf.overlap_px, pieces))),
        None,
    )


def pieces_without(leaf: Region, removed: Region) -> list[Region]:
    """What is left of a leaf, but for crumbs."""
    return leaf.without(removed).parts(_CRUMB_SHARE * leaf.area_px)


def _shared_out(leaf: Region, pieces: list[Region]) -> list[Region]:
    """The pieces, each with the pixels of the leaf that lie nearest to it."""
    gaps = [
        cv2.distanceTransform((~piece.within(leaf.bbox)).view(np.uint8), cv2.DIST_L1, 3, dstType=0)
        for piece in pieces
    ]
    nearest = np.argmin(gaps, axis=0)
    return [
        Region(leaf.mask & (nearest == number), leaf.x, leaf.y).trimmed()
        for number in range(len(pieces))
    ]
