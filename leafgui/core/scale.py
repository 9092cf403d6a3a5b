"""Real size, which is never guessed."""

from dataclasses import dataclass
from math import dist
from typing import TypeAlias

import cv2
import numpy as np

from leafgui.core import outline as outlines
from leafgui.core.arrays import Matrix, Point
from leafgui.core.errors import LeafguiError
from leafgui.core.picture import MM_PER_INCH, Picture

_SHORTEST_PX = 5


@dataclass(frozen=True, eq=False)
class Scale:
    """The size of a pixel, and where it came from in words for the user.

    With `straighten`, the homography that removes perspective, it is a straightened pixel's.
    """

    mm_per_px: float
    source: str
    straighten: Matrix | None = None


@dataclass(frozen=True)
class Dpi:
    """A resolution that the user typed or confirmed."""

    dpi: float

    def scale(self) -> Scale:
        return Scale(MM_PER_INCH / self.dpi, f"{self.dpi:g} dpi, set by you")


@dataclass(frozen=True)
class KnownLine:
    start: Point
    end: Point
    length_mm: float

    def __post_init__(self) -> None:
        if dist(self.start, self.end) < _SHORTEST_PX:
            raise LeafguiError("That line is too short to give a scale. Drag a longer one.")

    def scale(self) -> Scale:
        mm_per_px = self.length_mm / dist(self.start, self.end)
        return Scale(mm_per_px, f"From your line of {self.length_mm:g} mm")


@dataclass(frozen=True)
class KnownRectangle:
    """Four corners in any order. The side that looks longer is taken to be the longer."""

    corners: tuple[Point, ...]
    width_mm: float
    height_mm: float

    def __post_init__(self) -> None:
        hull = outlines.convex_hull(np.array(self.corners))
        if len(hull) != 4 or outlines.steps(hull).min() < _SHORTEST_PX:
            raise LeafguiError("Those four points are not the corners of a rectangle.")

    def scale(self) -> Scale:
        corners = np.array(self.corners)
        corners = corners[np.argsort(np.angle(outlines.as_complex(corners - corners.mean(axis=0))))]
        sides = outlines.steps(corners)
        across, down = sorted(
            (self.width_mm, self.height_mm), reverse=bool(sides[::2].sum() > sides[1::2].sum())
        )
        mm_per_px = float(np.sqrt(across * down / outlines.area(corners)))
        true = np.array([[0, 0], [across, 0], [across, down], [0, down]]) / mm_per_px
        straighten = cv2.getPerspectiveTransform(corners.astype("f4"), true.astype("f4"))
        # Scaled so that the depth is positive on the paper's side of the horizon.
        straighten = straighten / (straighten[2] @ (*corners.mean(axis=0), 1))
        source = f"From your rectangle of {self.width_mm:g} × {self.height_mm:g} mm"
        return Scale(mm_per_px, source, straighten)


Calibration: TypeAlias = Dpi | KnownLine | KnownRectangle


def scale_of(picture: Picture, calibration: Calibration | None) -> Scale | None:
    """What the user set, else a scanner's tag, else nothing."""
    if calibration:
        return calibration.scale()
    if picture.tag and picture.tag.from_scanner:
        return Scale(MM_PER_INCH / picture.tag.dpi, f"{picture.tag.dpi:.0f} dpi from the file")
    return None
