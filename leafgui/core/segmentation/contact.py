"""Objects that touch: free a leaf from a page's border, and mend a broken axis."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.geometry.region import Region, union
from leafgui.core.segmentation.foreground import Residual
from leafgui.core.segmentation.method import LABEL, OTHER, SHADOW, SPECK, Reject, Segmentation

_GREEN_A = -4
_LEAST_LEAF_SHARE = 2e-3
_LEAST_BORDER_SHARE = 0.25
_MOST_CONTACT = 0.35
_LEAST_STALK_PX = 12
_WIDER_THAN_A_STALK = np.ones((5, 5), np.uint8)
_WIDER_THAN_AN_AXIS = np.ones((11, 11), np.uint8)
_REACH = np.ones((3, 3), np.uint8)
_LEAST_LINK_PX = 20
_MOST_LINKS = 500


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


def mended(found: Segmentation, residual: Residual) -> Segmentation:
    """Join what a faint stalk links: a compound leaf's parts, or a blade and its stalk."""
    strays = [each.region for each in found.rejects if _may_be_stalk(each)]
    pieces = [*found.leaves, *strays]
    links = _links(pieces, residual) if found.leaves and len(pieces) > 1 else []
    if not links:
        return found
    parts = union([*pieces, *links]).parts()
    leaves = [part for part in parts if any(map(part.overlap_px, found.leaves))]
    rejects = [each for each in found.rejects if not any(map(each.region.overlap_px, leaves))]
    return Segmentation(tuple(leaves), tuple(rejects))


def _may_be_stalk(reject: Reject) -> bool:
    length = max(reject.region.mask.shape)
    thin = length >= _LEAST_STALK_PX and reject.region.area_px < 6 * length
    return thin and reject.reason in (SPECK, LABEL, SHADOW, OTHER)


def _links(pieces: Sequence[Region], residual: Residual) -> list[Region]:
    """Faint ridges that run from one piece to another. A shadow between two leaves is a valley."""
    numbers = np.zeros(residual.distance.shape, np.uint16)
    for number, piece in enumerate(pieces, 1):
        piece.crop(numbers)[piece.mask] = number
    ridges = cv2.morphologyEx(residual.distance, cv2.MORPH_TOPHAT, _WIDER_THAN_AN_AXIS)
    faint = (ridges > 0.25 * residual.distance) & (ridges > 0.5 * residual.floor) & (numbers == 0)
    # The blurred rim of a piece is no ridge, and would be drawn into the link all along it.
    faint &= cv2.dilate(numbers, _REACH) == 0
    reach = cv2.dilate(faint.view(np.uint8), _REACH, iterations=2).view(bool) & residual.unlike
    return [
        link
        for link in Region(reach).parts(_LEAST_LINK_PX, _MOST_LINKS)
        if np.count_nonzero(np.unique(link.crop(numbers)[link.mask])) > 1
    ]
