"""What the canvas shows. All of it is made on a worker's thread and never changed."""

from dataclasses import dataclass

import cv2
import numpy as np
from PySide6.QtGui import QColor, QPainterPath

from leafgui.core.arrays import RGB, Point
from leafgui.core.geometry.region import Region
from leafgui.core.picture import shrink
from leafgui.gui.widgets.bridge import to_path

_SMALLEST_LEVEL_PX = 600
_MOST_HOLES = 200


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A picture and its halvings, so that painting never touches more pixels than it shows."""

    levels: tuple[RGB, ...]

    @classmethod
    def of(cls, rgb: RGB) -> "Backdrop":
        levels = [rgb]
        while max(levels[-1].shape) > 2 * _SMALLEST_LEVEL_PX:
            levels.append(shrink(levels[-1], max(levels[-1].shape) // 2))
        return cls(tuple(levels))

    def at_least(self, width_px: float) -> RGB:
        return next((x for x in reversed(self.levels) if x.shape[1] >= width_px), self.levels[0])


@dataclass(frozen=True, eq=False)
class Mark:
    """An outline over the picture, tinted inside, perhaps with a label, or with handles to drag."""

    path: QPainterPath
    colour: QColor
    label: str = ""
    anchor: Point = (0, 0)
    dashed: bool = False
    tint: float = 0.14
    edge: bool = True
    tip: str = ""
    width_px: int = 2
    handles: tuple[Point, ...] = ()

    @classmethod
    def of(
        cls,
        region: Region,
        colour: QColor,
        label: str = "",
        *,
        zoom: float = 1,
        dashed: bool = False,
    ) -> "Mark":
        """`zoom` carries a region of a reduced copy over to the picture."""
        contours, _ = cv2.findContours(
            region.mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        # OpenCV traces holes the other way round from outer boundaries.
        holes = [c[:, 0] + (region.x, region.y) for c in contours if cv2.contourArea(c, True) > 4]
        holes = sorted(holes, key=len, reverse=True)[:_MOST_HOLES]
        outlines = [(outline + 0.5) * zoom - 0.5 for outline in (region.outline, *holes)]
        x, y = region.inner_point
        return cls(
            to_path(outlines),
            colour,
            label,
            (x * zoom, y * zoom),
            dashed,
            0.45 if dashed else cls.tint,
        )
