"""Free a leaf from what it touches: a page's border, tape or a ruler."""

import cv2
import numpy as np

from leafgui.core.arrays import Mask
from leafgui.core.geometry.morphology import dilated
from leafgui.core.geometry.region import Region, union
from leafgui.core.segmentation.foreground import Residual

_GREEN_A = -4
_LEAST_LEAF_SHARE = 2e-3
_LEAST_BORDER_SHARE = 0.25
_MOST_CONTACT = 0.35
_LEAST_STALK_PX = 12
_WIDER_THAN_A_STALK = np.ones((5, 5), np.uint8)
_NARROWER_THAN_A_RULER = np.ones((11, 11), np.uint8)
_LEAF_TINT = 13.0
_LEAST_RULER_FILL = 0.9
_LEAST_RULER_WIDTH = 0.18
_LEAST_RULER_ELONGATION = 3


def off_rulers(objects: Mask, residual: Residual) -> Mask:
    """The objects, with a gap between each leaf and any clear or steel ruler that it touches.

    Only a clear ruler's edges and marks show, and they would pass for the leaf's stalks.
    """
    parted = objects.copy()
    for patch in residual.patches:
        if patch.area_px < _LEAST_LEAF_SHARE * residual.distance.size:
            break
        tint, a = patch.crop(residual.tint), patch.crop(residual.planes[1])
        coloured = (tint > _LEAF_TINT) | ((a < _GREEN_A) & (tint > -2 * _GREEN_A))
        tissue = (coloured & patch.mask & patch.crop(objects)).view(np.uint8)
        blades = cv2.morphologyEx(tissue, cv2.MORPH_OPEN, _WIDER_THAN_A_STALK)
        if not blades.any() or not (rulers := _rulers(patch, blades.view(bool), residual)):
            continue
        # A stalk that lies across the ruler has its colour to keep it.
        leaves = [part for part in Region(tissue.view(bool)).parts() if part.crop(blades).any()]
        box = 0, 0, *patch.bbox[2:]
        leaf = union(leaves).within(box).view(np.uint8)
        gap = cv2.dilate(leaf, _NARROWER_THAN_A_RULER) > leaf
        on_rulers = union(rulers).within(box).view(np.uint8)
        patch.crop(parted)[gap & (cv2.dilate(on_rulers, _NARROWER_THAN_A_RULER) > 0)] = False
    return parted


def _rulers(patch: Region, blades: Mask, residual: Residual) -> list[Region]:
    """The long rectangles that are left of a patch without its blades, in the patch's own box."""
    least_px = _LEAST_BORDER_SHARE * min(residual.distance.shape)
    near = dilated(blades, _WIDER_THAN_A_STALK)
    if np.count_nonzero(patch.mask & ~near) < 2 * least_px:
        return []
    marks = np.pad(patch.mask & ~near, 6).view(np.uint8)
    closed = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, _NARROWER_THAN_A_RULER)[6:-6, 6:-6]
    solid = (Region(closed.view(bool) | near).filled().mask & ~near).view(np.uint8)
    bars = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _NARROWER_THAN_A_RULER)
    return [bar for bar in Region(bars.view(bool)).parts() if _is_ruler(bar, least_px)]


def _is_ruler(bar: Region, least_px: float) -> bool:
    hull = cv2.convexHull(cv2.findNonZero(bar.mask.view(np.uint8)))
    width, length = sorted(cv2.minAreaRect(hull)[1])
    long = length > max(least_px, _LEAST_RULER_ELONGATION * width)
    straight = cv2.contourArea(hull) > _LEAST_RULER_FILL * width * length
    # A stalk with its shadow is long and straight too, but narrow.
    wide = width > _LEAST_RULER_WIDTH * least_px
    return long and wide and straight and bar.area_px > 0.7 * width * length


def freed(region: Region, residual: Residual) -> list[Region]:
    """A green leaf, and apart from it the long border, tape or ruler that it runs into."""
    page = region.crop(residual.background.page)
    if max(region.mask.shape) < _LEAST_BORDER_SHARE * min(residual.distance.shape):
        return [region]
    if not (region.mask & ~page).any():
        return [region]
    green = region.mask & page & (region.crop(residual.planes[1]) < _GREEN_A)
    green &= region.crop(residual.tint) > -2 * _GREEN_A
    body = cv2.morphologyEx(green.view(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_A_STALK)
    if cv2.countNonZero(body) < _LEAST_LEAF_SHARE * residual.distance.size:
        return [region]
    leaf = cv2.dilate(body, _WIDER_THAN_A_STALK)
    rim = cv2.dilate(leaf, _WIDER_THAN_A_STALK) > leaf
    if not rim.any() or region.mask[rim].mean() > _MOST_CONTACT:
        return [region]  # A green patch of a colour card.
    rest = Region(region.mask & (leaf == 0), region.x, region.y)
    borders = [part for part in rest.parts(_LEAST_STALK_PX) if _is_border(part, residual)]
    if not borders:
        return [region]
    return borders + region.without(union(borders)).parts(_LEAST_STALK_PX)


def _is_border(part: Region, residual: Residual) -> bool:
    off_page = np.count_nonzero(part.mask & ~part.crop(residual.background.page))
    long = max(part.mask.shape) > _LEAST_BORDER_SHARE * min(residual.distance.shape)
    x, y, width, height = part.bbox
    bottom, right = residual.distance.shape
    framed = min(x, y, right - x - width, bottom - y - height) <= 1
    grey = np.median(part.crop(residual.planes[1])[part.mask]) > _GREEN_A
    return bool(long and off_page > 0.2 * part.area_px and (framed or grey))
