"""Leaves stood on their bases, to be shown apart from their pages."""

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Points
from leafgui.core.axis.axis import Axis, find_axis
from leafgui.core.geometry.outline import as_complex, as_points, centroid, resample, started_at
from leafgui.core.picture import shrink
from leafgui.core.pressed import Pressed

_WHITE = (255, 255, 255)
_MARGIN_PX = 1
_FRACTION_BITS = 4
_POINTS, _BASE_REACH = 512, 16

# A compound leaf is drawn in lengths of its leaflet.
_STALK, _LEAFLET_STALK, _STALK_WIDTH = 0.5, 0.12, 0.03
_PAIR_TURN, _PAIR_ROOM = np.radians(68), 1.15  # The room is in the leaflet's widths.
_FAN_TURN, _WIDEST_FAN = np.radians(75), np.radians(125)
_OUTERMOST_IN_FAN = 0.7


def standing_picture(leaf: Pressed, longest_px: int) -> RGB:
    """The leaf on white, with its tip straight above its base. It is never enlarged."""
    turn = leaf.cutout.axis.turn_upright
    # Warping skips pixels where it shrinks, so the crop is averaged down first.
    small = shrink(leaf.on_white(), 2 * longest_px)
    edges, _ = cv2.findContours(leaf.parts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    zoom = np.divide(small.shape[:2], leaf.parts.shape)[::-1]
    turned = as_points(as_complex((np.concatenate(edges)[:, 0] + 0.5) * zoom - 0.5) * turn)
    shift = _MARGIN_PX - turned.min(axis=0)
    warp = np.column_stack([[turn.real, turn.imag], [-turn.imag, turn.real], shift])
    size = np.ceil(np.ptp(turned, axis=0)).astype(int) + 2 * _MARGIN_PX + 1
    return shrink(cv2.warpAffine(small, warp, size.tolist(), borderValue=_WHITE), longest_px)


def standing_axis(outline: Points, turn: complex = 1) -> Axis:
    """The axis of an outline that is known to stand on its base, if need be after a turn."""
    ring = resample(outline, _POINTS)
    x, y = as_points(as_complex(ring - centroid(ring)) * turn).T
    below = np.where(x * started_at(x, 1) <= 0, y, -np.inf).argmax()
    near = (below + np.arange(-_BASE_REACH, _BASE_REACH + 1)) % _POINTS
    # The base is the top of a notch, or else the lowest point.
    in_notch = y[below] < y[near[[0, -1]]].min()
    base = ring[near[y[near].argmin() if in_notch else y[near].argmax()]]
    return find_axis(outline, (base[0], base[1]))


def from_other_end(outline: Points, axis: Axis) -> Axis:
    """The axis that the blade has if its supposed tip is really its base."""
    # The supposed tip may lie beside a notch, so the midrib is taken through the centroid.
    downwards = np.angle(complex(*(centroid(outline) - axis.base)))
    return standing_axis(outline, complex(1j * np.exp(-1j * downwards)))


def compound_leaf(leaflet: Points, count: int, palmate: bool) -> list[Points]:
    """The polygons of a diagram: `count` copies of a standing leaflet, and their stalks."""
    axis = standing_axis(leaflet)
    blade = as_complex(leaflet - axis.base) * axis.turn_upright / axis.length_px
    if palmate:
        spread = np.linspace(-1, 1, count)
        turns = spread * min(_WIDEST_FAN, _FAN_TURN * (count - 1) / 2)
        places, sizes = np.zeros(count), 1 - (1 - _OUTERMOST_IN_FAN) * spread**2
    else:
        gap = _PAIR_ROOM * np.ptp(blade.real) / np.sin(_PAIR_TURN)
        pairs = np.arange(count // 2)
        places = np.concatenate([np.repeat(-1j * gap * pairs, 2), [-1j * gap * (len(pairs) - 0.5)]])
        turns, sizes = np.append(np.tile([-_PAIR_TURN, _PAIR_TURN], len(pairs)), 0), np.ones(count)
    polygons = [_stalk(1j * _STALK, places[count - 1])]
    for place, factor in zip(places, sizes * np.exp(1j * turns[:count]), strict=False):
        polygons.append(_stalk(place, place - 0.5j * factor))
        polygons.append(place + factor * (blade - 1j * _LEAFLET_STALK))
    return list(map(as_points, polygons))


def silhouette(polygons: list[Points], longest_px: int) -> RGB:
    """The polygons in black on white, as large as fits."""
    corners = np.concatenate(polygons)
    extent = np.ptp(corners, axis=0)
    zoom = (2 * longest_px - 2 * _MARGIN_PX - 1) / extent.max()
    width, height = np.rint(extent * zoom).astype(int) + 2 * _MARGIN_PX + 1
    rgb = np.full((height, width, 3), 255, np.uint8)
    for polygon in polygons:
        points = ((polygon - corners.min(axis=0)) * zoom + _MARGIN_PX) * 2**_FRACTION_BITS
        cv2.fillPoly(rgb, [points.astype(np.int32)], (0, 0, 0), shift=_FRACTION_BITS)
    return shrink(rgb, longest_px)


def _stalk(start: complex, end: complex) -> Array:
    across = 0.5j * _STALK_WIDTH * (end - start) / abs(end - start)
    return np.array([start + across, end + across, end - across, start - across])
