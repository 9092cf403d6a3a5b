"""What corrections have in common.

Each is geometry in the picture's pixels and never a leaf's number, so it still means the same
after a slider has moved or a method has changed. One that finds nothing to act on does nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import cv2
import numpy as np

from leafgui.core.arrays import Point
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Segmentation


@dataclass(frozen=True)
class Correction:
    label: ClassVar[str]
    """What the user calls it, to follow the word "Undo"."""

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        """Leaves that it does not touch stay the same objects, and keep their results."""
        return found


def swap(found: Segmentation, old: Sequence[Region], new: Iterable[Region]) -> Segmentation:
    """What is made of the parts of one parent is still a part of it."""
    kept, new = (leaf for leaf in found.leaves if leaf not in old), tuple(new)
    parent, *others = {found.parents.get(leaf) for leaf in old} or {None}
    inherited = dict.fromkeys(new, parent) if parent and not others else {}
    return replace(found, leaves=(*kept, *new), parents={**found.parents, **inherited})


def touched(found: Segmentation, region: Region) -> list[Region]:
    return [leaf for leaf in found.leaves if leaf.overlap_px(region)]


def stroke(points: Sequence[Point], radius_px: float, picture: Picture) -> Region:
    """The pixels of the picture that a round brush covers on its way through the points."""
    path = np.rint(points).astype(np.int32)
    reach = round(radius_px) + 1
    limit = picture.width, picture.height
    start = np.clip(path.min(axis=0) - reach, 0, np.subtract(limit, 1))
    width, height = np.clip(path.max(axis=0) + reach + 1, start + 1, limit) - start
    mask = np.zeros((height, width), np.uint8)
    line = np.vstack([path[:1], path]) - start
    cv2.polylines(mask, [line.astype(np.int32)], False, (1,), max(1, round(2 * radius_px)))
    return Region(mask.view(bool), *start.tolist())
