"""Find a page's objects in a reduced copy, which is as fine as its leaves need."""

from dataclasses import replace
from math import sqrt

import cv2
import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import RGB
from leafgui.core.geometry.components import components
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.background import find_background
from leafgui.core.segmentation.contact import freed, off_rulers
from leafgui.core.segmentation.foreground import Residual, compare, find_objects
from leafgui.core.segmentation.fringes import with_fringes_settled
from leafgui.core.segmentation.links import jointed

WORKING_PX = 560
MOST_LEAVES = 5000
_MOST_OBJECTS = 4 * MOST_LEAVES
_VISIBLE_PX = 20
_SMALL_PX = 100
_AMPLE_PX = 300
_VIVID_TINT = 16.0
_GREEN_A = -8
_LEAST_SMALL_LEAVES = 2
_MOST_PAPER_NOISE = 1.0
_LEAST_CROWD = 60
# So many leaves can lie across the usual copy, and leave the paper between them to be seen.
_LEAVES_ACROSS = 10
_LEAST_ZOOM, _MOST_ZOOM = 1.3, 5.0
# The rest of the method knows a stalk by its width in pixels, so a large leaf bears less zoom.
_LARGE_SHARE = 0.02
_MOST_ZOOM_BESIDE_LARGE = 2.0


class CrowdedPageError(LeafguiError):
    def __init__(self, count: int, things: str) -> None:
        super().__init__(
            f"This page has {count:,} {things}, and Leafgui takes at most {MOST_LEAVES:,} leaves"
            " on a page. Crop it into parts, or scan fewer leaves at a time."
        )


def objects_in(picture: Picture) -> tuple[list[Region], Residual]:
    """Everything on the background, leaf or not, in the pixels of the working copy."""
    residual = _working_copy(picture)
    if len(residual.patches) > _MOST_OBJECTS:
        raise CrowdedPageError(len(residual.patches), "separate objects")
    mask = with_fringes_settled(find_objects(residual), residual)
    mask = off_rulers(jointed(mask, residual), residual)
    parts = Region(mask).parts(_VISIBLE_PX, residual.most_objects)
    return [piece for part in parts for piece in freed(part, residual)], residual


def _working_copy(picture: Picture) -> Residual:
    """A copy of `WORKING_PX`, or a finer one if the leaves are crowded or small."""
    coarse = _compared(picture, 1)
    rough = coarse.background.noise > _MOST_PAPER_NOISE or not coarse.background.plain
    if rough and (count := _crowd(coarse.rgb)):
        zoom = sqrt(count) / _LEAVES_ACROSS
        finer = _compared(picture, zoom, zoom)
        if finer.background.noise < _MOST_PAPER_NOISE:
            # The leaves themselves were the texture that made a scene of it.
            return replace(finer, background=replace(finer.background, plain=True))
    if coarse.background.plain:
        zoom = min(_zoom_for_small_leaves(coarse), max(picture.rgb.shape) / WORKING_PX)
        if zoom > _LEAST_ZOOM:
            return _compared(picture, zoom)
    return coarse


def _compared(picture: Picture, zoom: float, survey_zoom: float = 1) -> Residual:
    zoom = min(max(zoom, 1), _MOST_ZOOM)
    small = picture.small_rgb(round(zoom * WORKING_PX))
    return compare(small, find_background(small, min(max(survey_zoom, 1), _MOST_ZOOM)))


def _crowd(rgb: RGB) -> int:
    """How many things lie all over one unbroken ground, or 0. It needs no background model."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    light = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1].view(bool)
    dark_areas, light_areas = (components(side)[1][1:] for side in (~light, light))
    ground, things = sorted((dark_areas, light_areas), key=len)
    crowded = len(things) >= _LEAST_CROWD and ground.max() > 0.9 * ground.sum()
    return len(things) if crowded and np.median(things) > things.mean() / 4 else 0


def _zoom_for_small_leaves(residual: Residual) -> float:
    """How much finer the copy must be for small objects in a leaf's colours to have a shape."""
    vivid = residual.tint > _VIVID_TINT
    spots = [spot for spot in residual.spots if spot.crop(vivid)[spot.mask].any()]
    small = [spot for spot in spots if spot.area_px <= _SMALL_PX]
    if len(small) < len(spots):
        # Beside larger things, a crumb or two, or any dust that is not green, earns no finer look.
        green = vivid & (residual.planes[1] < _GREEN_A)
        small = [spot for spot in small if spot.crop(green)[spot.mask].any()]
        small = small if len(small) >= _LEAST_SMALL_LEAVES else []
    if not small:
        return 1
    large = spots[0].area_px > _LARGE_SHARE * vivid.size
    zoom = sqrt(_AMPLE_PX / np.median([spot.area_px for spot in small]))
    return min(zoom, _MOST_ZOOM_BESIDE_LARGE if large else _MOST_ZOOM)
