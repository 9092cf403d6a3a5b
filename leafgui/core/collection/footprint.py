"""Where a leaf lay on its page, in a few bytes: enough to know it after its outline changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Box
from leafgui.core.geometry.region import Region

_CELLS = 32
_SAME_PLACE = 0.5


@dataclass(frozen=True)
class Footprint:
    """`cells` has a bit for each cell of a grid over `bbox`, set if the leaf reaches into it."""

    bbox: Box
    cells: bytes

    @classmethod
    def of(cls, region: Region) -> "Footprint":
        filled = region.mask.astype(np.float32)
        coarse = cv2.resize(filled, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
        return cls(region.bbox, np.packbits(coarse > 0).tobytes())

    def region(self) -> Region:
        grid = np.unpackbits(np.frombuffer(self.cells, np.uint8)).reshape(_CELLS, _CELLS)
        mask = cv2.resize(grid, self.bbox[2:], interpolation=cv2.INTER_NEAREST)
        return Region(mask > 0, *self.bbox[:2])

    def overlap(self, region: Region) -> float:
        """The share of the smaller of the two that lies in the other."""
        shared = region.within(self.bbox)
        if not shared.any():
            return 0
        own = self.region()
        return int((own.mask & shared).sum()) / max(1, min(own.area_px, region.area_px))


def match_footprints(
    footprints: Mapping[int, Footprint], regions: Sequence[Region]
) -> list[list[int]]:
    """For each region, the footprints whose place it has taken, the best fitting first."""
    overlaps = [
        (footprint.overlap(region), key, index)
        for key, footprint in footprints.items()
        for index, region in enumerate(regions)
    ]
    taken: list[list[int]] = [[] for _ in regions]
    left = set(footprints)
    close = sorted((each for each in overlaps if each[0] > _SAME_PLACE), key=lambda o: -o[0])
    # Every region gets one before any gets a second, so that close neighbours keep their own.
    for seconds in (False, True):
        for _, key, index in close:
            if key in left and (seconds or not taken[index]):
                taken[index].append(key)
                left.remove(key)
    return taken
