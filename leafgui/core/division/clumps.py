"""Part leaflets that overlap so far that no neck lies between them, but only a notch."""

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.division.necks import distance_to_polygon
from leafgui.core.geometry.region import Region

# A notch is measured against the square root of the clump's area. In a clump that is too small for
# two of the usual leaflets it must be deeper, or lobed leaflets would be cut.
_LEAST_NOTCH, _SURE_NOTCH = 0.12, 0.27
_ROOM_FOR_TWO = 1.75
_ENDS_TRIED = 32
_LEAST_GAIN = 0.15  # in the area of the hulls, as a share of the square on the notch's depth
_LENGTH_COST = 0.06
_LEAST_OF_USUAL = 0.5
_AXIS_WIDTH = 0.18


def unclumped(clump: Region, usual_area_px: float) -> list[Region]:
    """The nearly convex parts of a clump, none far smaller than the usual leaflet.

    It is cut from its deepest notch to wherever leaves the two sides' hulls smallest.
    """
    least_px = max(_LEAST_OF_USUAL * usual_area_px, 0.1 * clump.area_px)
    notch = _LEAST_NOTCH if clump.area_px > _ROOM_FOR_TWO * usual_area_px else _SURE_NOTCH
    sides = _best_sides(clump, least_px, notch) if clump.area_px > 2 * least_px else None
    if sides is None:
        return [clump]
    one, other = (distance_to_polygon(side, clump.mask.shape) for side in sides)
    parts = [Region(clump.mask & near, clump.x, clump.y) for near in (one < other, one >= other)]
    if min(part.area_px for part in parts) < least_px:
        return [clump]
    return [leaflet for part in parts for leaflet in unclumped(part.trimmed(), usual_area_px)]


def _best_sides(clump: Region, least_px: float, least_notch: float) -> tuple[Array, Array] | None:
    size = np.sqrt(clump.area_px)
    # A scrap of the axis would make notches of its own.
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(_AXIS_WIDTH * size) | 1,) * 2)
    body = cv2.morphologyEx(clump.mask.view(np.uint8), cv2.MORPH_OPEN, disc, borderValue=(0,))
    contours, _ = cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return None
    edge = max(contours, key=len)[:, 0]
    notches, depths = _notches(edge)
    if depths[0] < least_notch * size:
        return None
    edge = np.roll(edge, -notches[0], axis=0)
    others = (notches[1:] - notches[0]) % len(edge)
    ends = np.r_[others[depths[1:] > 0.03 * size], 1 : len(edge) : 1 + len(edge) // _ENDS_TRIED]
    best, least_cost = None, np.inf
    most_area = _hull_area(edge) - _LEAST_GAIN * depths[0] ** 2
    for end in ends:
        sides = edge[: end + 1], np.vstack([edge[end:], edge[:1]])
        if min(map(cv2.contourArea, sides)) >= least_px:
            area = sum(map(_hull_area, sides))
            cost = area + _LENGTH_COST * size * np.hypot(*edge[end] - edge[0])
            if area < most_area and cost < least_cost:
                best, least_cost = sides, cost
    return best


def _notches(edge: Array) -> tuple[Array, Array]:
    """The place of the deepest point under each side of the hull, and its depth, deepest first."""
    corners = np.sort(cv2.convexHull(edge, returnPoints=False).ravel()).astype(int)
    points = edge @ [1, 1j]
    sides = np.searchsorted(corners, np.arange(len(edge)), "right") - 1
    start, stop = points[corners[sides]], points[np.roll(corners, -1)[sides]]
    depths = abs(((points - start) * (stop - start).conj()).imag) / np.maximum(abs(stop - start), 1)
    order = np.argsort(-depths)
    places = order[np.sort(np.unique(sides[order], return_index=True)[1])]
    return places, depths[places]


def _hull_area(points: Array) -> float:
    return cv2.contourArea(cv2.convexHull(points))
