"""The photo sheet: where its markers are printed, and finding it in a picture."""

from dataclasses import dataclass
from functools import cache
from math import sqrt

import cv2
import numpy as np

from leafgui.core.arrays import Mask, Matrix, Points
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, per_picture
from leafgui.core.pressed import moved
from leafgui.core.scale import Evidence, Scale

# Printed sheets outlive releases: a new layout needs marker numbers of its own.
MARGIN_MM, MARKER_MM = 10, 18
_BAND_MM, _SIDE_MM = 32, 5
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_DICTIONARY = cv2.aruco.DICT_4X4_250
_MARKER_CELLS = 6

_SEARCH_PX, _CLOSER_PX = 800, 1800
_LEAST_MARKERS = 3
_MOST_MISFIT_MM = 0.6
_WIDEST_STRAY_MM = 61
_EDGE_MM = 1


@dataclass(frozen=True)
class SheetLayout:
    """Places are in mm from the top left corner of the upright paper."""

    title: str
    width_mm: float
    height_mm: float
    first_marker: int

    @property
    def markers(self) -> dict[int, Points]:
        """By its number, the corners of each marker, clockwise from its top left."""
        span = np.array([self.width_mm, self.height_mm]) - 2 * MARGIN_MM - MARKER_MM
        return {
            self.first_marker + n: MARGIN_MM + corner * span + MARKER_MM * _SQUARE
            for n, corner in enumerate(_SQUARE)
        }

    @property
    def field(self) -> Points:
        """The corners of the blank part, where the leaves lie."""
        start = np.array([_SIDE_MM, _BAND_MM])
        return np.asarray(start + _SQUARE * ((self.width_mm, self.height_mm) - 2 * start))


PAPERS = {
    "a4": SheetLayout("A4", 210, 297, 231),
    "letter": SheetLayout("Letter", 215.9, 279.4, 241),
}


def marker_cells(number: int) -> Mask:
    """(6, 6), true where a marker is black."""
    dictionary = cv2.aruco.getPredefinedDictionary(_DICTIONARY)
    return np.asarray(cv2.aruco.generateImageMarker(dictionary, number, _MARKER_CELLS) == 0)


@dataclass(frozen=True, eq=False)
class SeenSheet:
    """`to_mm` is the homography from the picture to the paper.

    It is not `trusted` if too few markers show, or if they do not lie in one plane.
    """

    layout: SheetLayout
    to_mm: Matrix
    trusted: bool

    @property
    def field(self) -> Points:
        return moved(self.layout.field, np.linalg.inv(self.to_mm))

    def scale(self) -> Scale:
        mm_per_px = sqrt(outlines.area(self.layout.field) / outlines.area(self.field))
        straighten = np.diag([1 / mm_per_px, 1 / mm_per_px, 1]) @ self.to_mm
        name = f"{self.layout.title} photo sheet"
        return Scale(mm_per_px, f"From the {name}", straighten, Evidence(self.field, name))

    def cuts(self, tissue: Region) -> bool:
        """Whether a leaf reaches the edge of the field, beyond which nothing is seen."""
        places, (start, _, stop, _) = moved(tissue.outline, self.to_mm), self.layout.field
        return bool((places < start + _EDGE_MM).any() or (places > stop - _EDGE_MM).any())

    def blanked(self, picture: Picture) -> Picture:
        """The picture with bare paper all round the field, in place of the print and the table."""
        start, _, stop, _ = self.layout.field
        to_field = np.array([[1, 0, -start[0]], [0, 1, -start[1]], [0, 0, 1]]) @ self.to_mm
        size, edge = (stop - start).astype(int).tolist(), cv2.BORDER_REPLICATE
        field = cv2.medianBlur(cv2.warpPerspective(picture.rgb, to_field, size, borderMode=edge), 5)
        # Closing takes the leaves off the paper, and keeps the way that its light falls.
        rim = _WIDEST_STRAY_MM
        field = cv2.copyMakeBorder(field, rim, rim, rim, rim, edge)
        paper = cv2.morphologyEx(field, cv2.MORPH_CLOSE, np.ones((rim, rim), np.uint8))
        paper = paper[rim:-rim, rim:-rim]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        size = [picture.width, picture.height]
        rgb = cv2.warpPerspective(cv2.blur(paper, (9, 9)), to_field, size, None, flags, edge)
        inside = np.zeros(rgb.shape[:2], np.uint8)
        cv2.fillConvexPoly(inside, np.rint(self.field).astype(np.int32), (1,))
        return Picture(cv2.copyTo(picture.rgb, inside, rgb), picture.tag)


@per_picture
def find_sheet(picture: Picture) -> SeenSheet | None:
    if not _markers_in(picture, _SEARCH_PX, (25,)):
        return None
    seen = _markers_in(picture, _CLOSER_PX, (15, 45, 75))
    layout = max(PAPERS.values(), key=lambda each: len(seen.keys() & each.markers))
    numbers = sorted(seen.keys() & layout.markers)
    if len(numbers) < 2:  # One may be chance.
        return None
    corners = np.concatenate([seen[number] for number in numbers])
    true_mm = np.concatenate([layout.markers[number] for number in numbers])
    to_mm, _ = cv2.findHomography(corners, true_mm)
    if to_mm is None:
        return None
    to_mm = to_mm / (to_mm[2] @ (*corners.mean(axis=0), 1))
    misfit_mm = np.sqrt(((moved(corners, to_mm) - true_mm) ** 2).sum(axis=1).mean())
    trusted = len(numbers) >= _LEAST_MARKERS and misfit_mm <= _MOST_MISFIT_MM
    return SeenSheet(layout, to_mm, bool(trusted))


def _markers_in(
    picture: Picture, longest_px: int, windows_px: tuple[int, ...]
) -> dict[int, Points]:
    """The corners of the sheets' markers, by number. One seen twice, on two sheets, is left out."""
    small = picture.small_grey(longest_px)
    corners, numbers, _ = _detector(windows_px).detectMarkers(small)
    found: list[int] = [] if numbers is None else list(map(int, np.ravel(numbers)))
    zoom = np.divide(picture.rgb.shape[:2], small.shape)[::-1]
    return {
        number: (points.reshape(4, 2) + 0.5) * zoom - 0.5
        for number, points in zip(found, corners, strict=True)
        if found.count(number) == 1 and any(number in each.markers for each in PAPERS.values())
    }


@cache
def _detector(windows_px: tuple[int, ...]) -> cv2.aruco.ArucoDetector:
    """It thresholds once in each of the evenly spaced windows."""
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = windows_px[0]
    settings.adaptiveThreshWinSizeMax = windows_px[-1]
    settings.adaptiveThreshWinSizeStep = 30
    settings.minMarkerPerimeterRate = 0.05
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(_DICTIONARY), settings)
