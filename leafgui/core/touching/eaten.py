"""Telling the holes that insects leave from the gaps between leaves that touch."""

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.division.necks import solidity
from leafgui.core.geometry.outline import diameter
from leafgui.core.geometry.region import Region

_COMPACT, _CONVEX = 0.75, 0.9  # of the hull
_NOTABLE_HOLES, _LEAST_HOLE = 0.01, 0.0015  # of the region's area
_STOUT = 0.1  # A hole's area over its squared length. Leaves side by side leave a thinner slit.


def is_eaten(region: Region) -> bool:
    """Whether it is compact and has compact holes."""
    holes_px = sum(map(cv2.contourArea, _holes(region, _COMPACT)))
    return holes_px > _NOTABLE_HOLES * region.area_px and solidity(region.edge) > _COMPACT


def mended(region: Region) -> Region:
    """With its eaten holes closed, since the tissue beside each would pass for a neck.

    Among lobes and leaflets, only a clearly convex hole is taken for eaten.
    """
    eaten = _holes(region, _COMPACT if is_eaten(region) else _CONVEX)
    large = (hole for hole in eaten if cv2.contourArea(hole) > _LEAST_HOLE * region.area_px)
    holes = [hole for hole in large if cv2.contourArea(hole) > _STOUT * diameter(hole) ** 2]
    if not holes:
        return region
    pixels = cv2.fillPoly(region.mask.astype(np.uint8), holes, (1,))
    return Region(pixels.view(bool), region.x, region.y)


def _holes(region: Region, least_solidity: float) -> list[Array]:
    """The pixels (n, 2) round each, in the mask. A gap between leaves has hollow sides."""
    if not region.holes_px:
        return []
    pixels = region.mask.view(np.uint8)
    contours, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    holes = (each[:, 0] for each in contours if cv2.contourArea(each, oriented=True) > 0)
    return [hole for hole in holes if solidity(hole) > least_solidity]
