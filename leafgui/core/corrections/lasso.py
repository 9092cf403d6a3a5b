"""Corrections that are drawn round something."""

from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction, swap, touched
from leafgui.core.corrections.drawing import pieces_without
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import OTHER, Reject, Segmentation

_LEAST_FILL = 0.2  # Of the loop. A smaller object is a spot on what was meant.


@dataclass(frozen=True)
class Lasso(Correction):
    """Adds what a loop holds to the leaves that it touches, which become one, or makes a new leaf.

    A loose loop round an object that was left out takes that object, with its own edge.
    """

    label = "lasso"

    points: tuple[Point, ...]

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        loop = _inside(self.points, picture)
        leaves = touched(found, loop)
        held = [
            each
            for each in found.rejects
            if loop.overlap_px(each.region) == each.region.area_px > _LEAST_FILL * loop.area_px
        ]
        if len(held) == 1 and not leaves:
            rejects = tuple(each for each in found.rejects if each not in held)
            return replace(swap(found, [], [held[0].region]), rejects=rejects)
        return swap(found, leaves, union([loop, *leaves]).parts())


@dataclass(frozen=True)
class LassoAway(Correction):
    """Takes what a loop holds from the leaves. One that it holds whole is left out."""

    label = "lasso"

    points: tuple[Point, ...]

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        loop = _inside(self.points, picture)
        rests = {leaf: pieces_without(leaf, loop) for leaf in touched(found, loop)}
        gone = (Reject(leaf, OTHER) for leaf, rest in rests.items() if not rest)
        found = swap(found, list(rests), (piece for rest in rests.values() for piece in rest))
        return replace(found, rejects=(*found.rejects, *gone))


def _inside(points: tuple[Point, ...], picture: Picture) -> Region:
    """The pixels of the picture that a closed line surrounds."""
    loop = enclosed_by(np.array(points))
    x, y = max(loop.x, 0), max(loop.y, 0)
    mask = loop.mask[y - loop.y :, x - loop.x :]
    mask = mask[: max(picture.height - y, 0), : max(picture.width - x, 0)]
    return Region(mask, x, y) if mask.size else Region(np.zeros((1, 1), bool))
