"""Finding four dark dots at the corners of a square."""

from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from leafgui.core.arrays import Array, Points
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, per_picture
from leafgui.core.scale import Evidence, KnownRectangle, Scale

_WORKING_PX, _WIDEST_DOT_PX, _LEAST_DOT_PX = 1200, 61, 9
_DARK, _CLEAN = 0.68, 0.8  # Shares of the paper's brightness.
_MOST_DOTS, _MOST_SPOTS = 6, 200
_MOST_SIZE_RATIO = 2.0  # Of their radii.
_LEAST_SIDE = 0.15  # Of the picture's shorter side.
_LEAST_SIDE_IN_RADII = 12
_LEAST_SIDE_RATIO = 0.6


def scale_from_dots(picture: Picture, side_mm: float) -> Scale | None:
    dots = _square_of_dots(picture)
    if dots is None:
        return None
    corners = dots[:, :2]
    box = np.array([[-2, -2], [2, -2], [2, 2], [-2, 2]])
    things = tuple(dot[:2] + dot[2] * box for dot in dots)
    return replace(
        _square(corners, side_mm).scale(),
        source=f"From four dots on a square of {side_mm:g} mm",
        evidence=Evidence(outlines.convex_hull(corners), f"{side_mm:g} mm", things),
    )


@per_picture
def _square_of_dots(picture: Picture) -> Array | None:
    """(4, 3): x, y and radius. None unless just one set of like dots can be a square."""
    spots = _spots(picture)
    dots = [spot for spot in spots if spot[2] * _MOST_SIZE_RATIO > spots[:4][-1][2]]
    if len(dots) > _MOST_DOTS:  # Among many specks, some four will make a square by chance.
        return None
    fours = map(np.array, combinations(dots, 4))
    squares = [four for four in fours if _is_square(four, picture)]
    return squares[0] if len(squares) == 1 else None


def _square(corners: Points, side_mm: float) -> KnownRectangle:
    return KnownRectangle(tuple(map(tuple, corners.tolist())), side_mm, side_mm)


def _is_square(dots: Array, picture: Picture) -> bool:
    radii = dots[:, 2]
    if radii.max() > _MOST_SIZE_RATIO * radii.min():
        return False
    hull = outlines.convex_hull(dots[:, :2])
    sides = outlines.steps(hull)
    least_px = max(
        _LEAST_SIDE * min(picture.width, picture.height),
        _LEAST_SIDE_IN_RADII * radii.mean(),
        _LEAST_SIDE_RATIO * sides.max(),
    )
    return (
        len(hull) == 4 and sides.min() > least_px and _square(hull, 1).fits(picture, strictly=True)
    )


def _spots(picture: Picture) -> list[Array]:
    """The x, y and radius of each round, dark spot alone on the paper, largest first."""
    grey = picture.small_grey(_WORKING_PX)
    zoom = np.divide(picture.rgb.shape[:2], grey.shape)[::-1]
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_WIDEST_DOT_PX,) * 2, np.uint8))
    light = grey / np.maximum(paper, 1).astype("f4")
    on_paper = paper > 0.6 * np.median(paper)  # A spot on a leaf is no dot.
    dots = []
    for spot in Region((light < _DARK) & on_paper).parts(_LEAST_DOT_PX, _MOST_SPOTS):
        spot = spot.filled()
        points = np.argwhere(spot.mask)[:, ::-1] + (spot.x, spot.y)
        centre, radius = points.mean(axis=0), np.sqrt(spot.area_px / np.pi)
        if np.hypot(*(points - centre).T).max() > 1.5 * radius:
            continue
        ring = centre + outlines.as_points((2 * radius + 2) * np.exp(1j * np.arange(0, 6.28, 0.2)))
        x, y = np.rint(ring).astype(int).clip(0, np.subtract(grey.shape[::-1], 1)).T
        if np.mean((light[y, x] > _CLEAN) & on_paper[y, x]) > 0.8:
            dots.append(np.array([*(centre + 0.5) * zoom - 0.5, radius * zoom[0]]))
    return sorted(dots, key=lambda dot: -dot[2])
