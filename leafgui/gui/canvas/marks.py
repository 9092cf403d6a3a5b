"""What the canvas shows. All of it is made on a worker's thread and never changed."""

from dataclasses import dataclass

import cv2
import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainterPath

from leafgui.core.arrays import RGB, Point
from leafgui.core.cached import cached_property
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_path

_SMALLEST_LEVEL_PX = 600
_MOST_HOLES = 200
_COARSE_PX, _UNSEEN_ON_SCREEN_PX = 1.2, 0.5


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A picture and its halvings, so that painting never touches more pixels than it shows."""

    levels: tuple[RGB, ...]

    @classmethod
    def of(cls, picture: Picture) -> "Backdrop":
        levels = [picture.rgb]
        while max(picture.rgb.shape) > 2 * _SMALLEST_LEVEL_PX and min(picture.rgb.shape[:2]) > 1:
            picture = picture.half
            levels.append(picture.rgb)
        return cls(tuple(levels))

    def at_least(self, width_px: float) -> RGB:
        return next((x for x in reversed(self.levels) if x.shape[1] >= width_px), self.levels[0])


@dataclass(frozen=True)
class Caption:
    """Plain text for a mark under the cursor. The part that is `latin` is set in italics."""

    text: str = ""
    latin: str = ""


@dataclass(frozen=True)
class Mark:
    """An outline over the picture, perhaps with a badge, a `tip` on hovering, or handles."""

    path: QPainterPath
    colour: QColor
    label: str = ""
    anchor: Point = (0, 0)
    dashed: bool = False
    tint: float = 0
    edge: bool = True
    tip: str = ""
    width_px: float = 1.3
    handles: tuple[Point, ...] = ()
    solid: bool = False
    """Whether it is a region, which the mask shows filled."""
    doubtful: bool = False
    detail: bool = False
    """Whether it is left out where it would be too small to read."""
    number: int | None = None
    """The place of what it outlines in its workspace's own list."""
    coarse: QPainterPath | None = None
    """The path with fewer points, which is much quicker to draw from afar."""

    def path_at(self, zoom: float) -> QPainterPath:
        """`zoom` is in the device's pixels."""
        is_far = zoom * _COARSE_PX <= _UNSEEN_ON_SCREEN_PX
        return self.coarse if self.coarse is not None and is_far else self.path

    @property
    def is_selected(self) -> bool:
        return self.colour is theme.SELECTED

    @property
    def bounds(self) -> QRectF:
        return self.path.boundingRect()

    @cached_property
    def corners(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        box = self.bounds
        return box.left(), box.top(), box.right(), box.bottom()

    @property
    def span_px(self) -> float:
        left, top, right, bottom = self.corners
        return max(right - left, bottom - top)

    @classmethod
    def of(
        cls,
        region: Region,
        colour: QColor,
        label: str = "",
        *,
        zoom: float = 1,
        dashed: bool = False,
        hasty: bool = False,
    ) -> "Mark":
        """`zoom` carries a region of a reduced copy over to the picture. `hasty` is only coarse."""
        contours, _ = cv2.findContours(
            region.mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        # OpenCV traces holes the other way round from outer boundaries.
        holes = [c[:, 0] + (region.x, region.y) for c in contours if cv2.contourArea(c, True) > 4]
        holes = sorted(holes, key=len, reverse=True)[:_MOST_HOLES]
        outlines = [(outline + 0.5) * zoom - 0.5 for outline in (region.outline, *holes)]
        x, y = region.inner_point
        coarse = to_path(outlines, _COARSE_PX)
        path = coarse if hasty else to_path(outlines)
        return cls(path, colour, label, (x * zoom, y * zoom), dashed, solid=True, coarse=coarse)
