"""Real size, which is never guessed."""

from dataclasses import dataclass
from math import dist
from typing import TypeAlias

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array, Matrix, Point, Points
from leafgui.core.geometry import outline as outlines
from leafgui.core.picture import MM_PER_INCH, Picture

_SHORTEST_PX = 5
# The cameras that may have seen a rectangle: lenses of 15 to 85 mm on a full frame, as shares of
# the picture's diagonal, with axes as far from its centre as a crop may put them.
_FOCAL_LENGTHS = np.geomspace(0.35, 2, 40)
_AXIS_SHIFTS = np.linspace(-0.15, 0.15, 7)
_WIDE = 0.5
_MOST_DISTORTION, _SLIGHT_DISTORTION = 0.07, 0.04  # of a side's length, or in radians of a corner


@dataclass(frozen=True, eq=False)
class Evidence:
    """What a scale was read from: a line or a ring of `points` in the picture, with a `label`.

    `things` are the outlines of objects that are therefore no leaves.
    """

    points: Points
    label: str
    things: tuple[Points, ...] = ()


@dataclass(frozen=True, eq=False)
class Scale:
    """The size of a pixel, and where it came from in words for the user.

    With `straighten`, the homography that removes perspective, it is a straightened pixel's.
    """

    mm_per_px: float
    source: str
    straighten: Matrix | None = None
    evidence: Evidence | None = None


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
        evidence = Evidence(np.array([self.start, self.end]), f"{self.length_mm:g} mm")
        return Scale(mm_per_px, f"From your line of {evidence.label}", None, evidence)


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

    def fits(self, picture: Picture, strictly: bool = False) -> bool:
        """Whether some ordinary camera could see a rectangle of these proportions at these corners.

        Seen through the right camera, the homography's first two columns are equally long and at
        right angles (Zhang and He 2007). Stored rectangles are not held to this. Judged `strictly`,
        the lens is no wide one and the picture is not cropped to one side.
        """
        size = np.array([picture.width, picture.height])
        lenses = _FOCAL_LENGTHS[_FOCAL_LENGTHS > _WIDE] if strictly else _FOCAL_LENGTHS
        shifts = _AXIS_SHIFTS / 4 if strictly else _AXIS_SHIFTS
        focal, x, y = np.meshgrid(lenses, shifts, shifts)
        corners, true_mm = self._matched()
        seen = (corners - size / 2) / np.hypot(*size)
        homography = cv2.getPerspectiveTransform(true_mm.astype("f4"), seen.astype("f4"))
        across, down = (np.stack([u - x * w, v - y * w, focal * w]) for u, v, w in homography.T[:2])
        lengths = np.linalg.norm(across, axis=0), np.linalg.norm(down, axis=0)
        stretch = np.log(lengths[0] / lengths[1])
        skew = (across * down).sum(axis=0) / (lengths[0] * lengths[1])
        return bool(
            np.hypot(stretch, skew).min() <= (_SLIGHT_DISTORTION if strictly else _MOST_DISTORTION)
        )

    def scale(self) -> Scale:
        corners, true_mm = self._matched()
        mm_per_px = float(np.sqrt(self.width_mm * self.height_mm / outlines.area(corners)))
        true = true_mm / mm_per_px
        straighten = cv2.getPerspectiveTransform(corners.astype("f4"), true.astype("f4"))
        # Scaled so that the depth is positive on the paper's side of the horizon.
        straighten = straighten / (straighten[2] @ (*corners.mean(axis=0), 1))
        evidence = Evidence(corners, f"{self.width_mm:g} × {self.height_mm:g} mm")
        return Scale(mm_per_px, f"From your rectangle of {evidence.label}", straighten, evidence)

    def _matched(self) -> tuple[Array, Array]:
        """The corners in clockwise order, and where each lies on the rectangle, in mm."""
        corners = np.array(self.corners)
        corners = corners[np.argsort(np.angle(outlines.as_complex(corners - corners.mean(axis=0))))]
        sides = outlines.steps(corners)
        across, down = sorted(
            (self.width_mm, self.height_mm), reverse=bool(sides[::2].sum() > sides[1::2].sum())
        )
        return corners, np.array([[0, 0], [across, 0], [across, down], [0, down]])


@dataclass(frozen=True)
class DotSquare:
    """Four dots at the corners of a square, which are to be found on the page."""

    side_mm: float


@dataclass(frozen=True)
class KnownArea:
    """A square, card or disc, which is to be found on the page."""

    area_mm2: float


Sought: TypeAlias = DotSquare | KnownArea
Calibration: TypeAlias = Dpi | KnownLine | KnownRectangle | Sought


def stated_scale(calibration: Calibration | None) -> Scale | None:
    """The scale of a calibration that needs no picture."""
    return None if calibration is None or isinstance(calibration, Sought) else calibration.scale()


def scale_of(picture: Picture, calibration: Calibration | None) -> Scale | None:
    """What the user set, else a scanner's tag, else nothing. It looks at no pixel."""
    if scale := stated_scale(calibration):
        return scale
    if picture.tag and picture.tag.from_scanner:
        return Scale(MM_PER_INCH / picture.tag.dpi, f"{picture.tag.dpi:.0f} dpi from the file")
    return None
