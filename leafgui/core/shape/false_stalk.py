"""Telling a short stalk from a drawn-out tip or a tooth, by the blade that it would belong to."""

import cv2
import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.axis.axis import ring_of
from leafgui.core.axis.base import odds_against
from leafgui.core.axis.signs import BaseSigns
from leafgui.core.axis.veins import VeinMap
from leafgui.core.geometry.outline import outline_around
from leafgui.core.geometry.region import Region
from leafgui.core.shape.measure import joint_of

_SURE_LENGTH = 0.2  # Of the blade's diameter.
_LEAST_ODDS = 4.0


def is_false_stalk(rgb: RGB, tissue: Region, stalk: Region) -> bool:
    """Whether it is short, and the blade in the picture `rgb` clearly has its base elsewhere."""
    least_blade = _size(stalk) / _SURE_LENGTH
    if _size(tissue) < least_blade:  # Most stalks are so long that the blade need not be traced.
        return False
    blade = tissue.without(stalk).trimmed()
    if not blade.area_px or _size(blade) < least_blade:
        return False
    outline = outline_around(blade.edge)
    ring, centre = ring_of(outline)
    joint = complex(*joint_of(blade, stalk)) - complex(blade.x, blade.y) - centre
    signs = BaseSigns(ring, centre, VeinMap.of(outline, blade.crop(rgb), blade.mask))
    # The network is more often wrong among lobes and leaflets, so there it must be surer.
    return odds_against(signs, int(np.abs(ring - joint).argmin())) > _LEAST_ODDS * signs.winding**2


def _size(region: Region) -> float:
    return 2 * cv2.minEnclosingCircle(region.edge)[1] + 0.5
