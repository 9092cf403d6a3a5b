"""Telling the holes in a compound leaf from the gaps that its leaflets close off."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.division.necks import solidity
from leafgui.core.geometry.region import Region, union

# Leaflets bulge into a gap, so its sides are hollow. A hole's are not.
_HOLE_SOLIDITY = 0.88
_LEAST_SHAPED = 0.001  # Of the blade. Anything smaller is too few pixels to have a shape.


def holes_in_leaflets_px(blade: Region, leaflets: Sequence[Region]) -> int:
    """A large hole may have parted its leaflet in two, and is then known by its shape."""
    enclosed = blade.holes()
    inside = union([leaflet.filled() if leaflet.holes_px else leaflet for leaflet in leaflets])
    between = enclosed.without(inside).parts(_LEAST_SHAPED * blade.area_px)
    return enclosed.overlap_px(inside) + sum(each.area_px for each in between if _is_hole(each))


def _is_hole(gap: Region) -> bool:
    return solidity(gap.outline.astype(np.float32)) > _HOLE_SOLIDITY
