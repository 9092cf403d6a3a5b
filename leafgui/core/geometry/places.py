"""Find the region at each of many points, without asking every region about every point."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from leafgui.core.arrays import Point
from leafgui.core.geometry.region import Region, region_at

_CELL_PX = 128


def regions_at(regions: Sequence[Region], points: Iterable[Point]) -> list[Region | None]:
    """What `region_at` gives for each point. Only the regions in its cell of a grid are asked."""
    if not (points := list(points)):
        return []
    cells = defaultdict(list)
    for region in regions:
        x, y, width, height = region.bbox
        for cell in product(_cells(x, width), _cells(y, height)):
            cells[cell].append(region)
    return [region_at(cells[int(x // _CELL_PX), int(y // _CELL_PX)], (x, y)) for x, y in points]


def _cells(start: int, length: int) -> range:
    return range((start - 1) // _CELL_PX, (start + length) // _CELL_PX + 1)
