"""Parts of a page that hold no leaves, such as where a label always lies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Box
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Reject, Segmentation

IGNORED = "ignored region"


@dataclass(frozen=True)
class IgnoredRegion:
    """A rectangle in shares of the page's width and height, so that it fits pages of any size."""

    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise ValueError("An ignored region must cover a part of the page.")

    @classmethod
    def of(cls, box: Box, picture: Picture) -> "IgnoredRegion | None":
        """The part of a box that lies on the picture, if any does."""
        x, y, width, height = box
        shares = np.divide([(x, y), (x + width, y + height)], (picture.width, picture.height))
        start, stop = shares.clip(0, 1).round(5).tolist()
        return cls(*start, *stop) if start[0] < stop[0] and start[1] < stop[1] else None

    def box_on(self, picture: Picture) -> Box:
        x, y = round(self.left * picture.width), round(self.top * picture.height)
        right, bottom = round(self.right * picture.width), round(self.bottom * picture.height)
        return x, y, right - x, bottom - y


def ignoring(
    found: Segmentation, regions: Sequence[IgnoredRegion], picture: Picture
) -> Segmentation:
    """With each object left out that lies mostly in the regions.

    Objects go or stay whole, so a leaf that strays over a region's edge keeps its true area.
    """
    if not regions:
        return found
    covered = np.zeros((picture.height, picture.width), bool)
    for x, y, width, height in (region.box_on(picture) for region in regions):
        covered[y : y + height, x : x + width] = True

    def is_ignored(each: Region) -> bool:
        return bool(2 * np.count_nonzero(each.crop(covered) & each.mask) > each.area_px)

    gone = dict.fromkeys(filter(is_ignored, found.leaves))
    settled = (
        Reject(each.region, IGNORED) if each.may_be_leaf and is_ignored(each.region) else each
        for each in found.rejects
    )
    return replace(
        found,
        leaves=tuple(leaf for leaf in found.leaves if leaf not in gone),
        rejects=(*settled, *(Reject(leaf, IGNORED) for leaf in gone)),
    )
