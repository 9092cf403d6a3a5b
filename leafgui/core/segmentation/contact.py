"""Objects that touch: free a leaf from a page's border, and mend a broken axis."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.region import Region, union
from leafgui.core.segmentation.foreground import Scene
from leafgui.core.segmentation.method import LABEL, OTHER, SHADOW, SPECK, Reject, Segmentation

_GREEN_A = -4
_LEAST_LEAF_SHARE = 2e-3
_LEAST_BORDER_SHARE = 0.25
_MOST_CONTACT = 0.35
_LEAST_STALK_PX = 12
_WIDER_THAN_A_STALK = np.ones((5, 5), np.uint8)
_REACH_PX = 4
_REACH = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * _REACH_PX + 1,) * 2)


def freed(region: Region, scene: Scene) -> list[Region]:
    """A green leaf, and apart from it the long border, tape or ruler that it runs into."""
    page = region.crop(scene.background.page)
    if max(region.mask.shape) < _LEAST_BORDER_SHARE * min(scene.distance.shape):
        return [region]
    if not (region.mask & ~page).any():
        return [region]
    green = region.mask & page & (region.crop(scene.planes[1]) < _GREEN_A)
    green &= region.crop(scene.tint) > -2 * _GREEN_A
    body = cv2.morphologyEx(green.view(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_A_STALK)
    if cv2.countNonZero(body) < _LEAST_LEAF_SHARE * scene.distance.size:
        return [region]
    leaf = cv2.dilate(body, _WIDER_THAN_A_STALK)
    rim = cv2.dilate(leaf, _WIDER_THAN_A_STALK) > leaf
    if not rim.any() or region.mask[rim].mean() > _MOST_CONTACT:
        return [region]  # A green patch of a colour card.
    rest = Region(region.mask & (leaf == 0), region.x, region.y)
    borders = [part for part in rest.parts(_LEAST_STALK_PX) if _is_border(part, scene)]
    if not borders:
        return [region]
    return borders + region.without(union(borders)).parts(_LEAST_STALK_PX)


def _is_border(part: Region, scene: Scene) -> bool:
    off_page = np.count_nonzero(part.mask & ~part.crop(scene.background.page))
    long = max(part.mask.shape) > _LEAST_BORDER_SHARE * min(scene.distance.shape)
    return bool(long and off_page > 0.2 * part.area_px)


def mended(found: Segmentation, scene: Scene) -> Segmentation:
    """Join what a stalk all but links: a compound leaf's parts, or a blade and its stalk."""
    strays = [each.region for each in found.rejects if _may_be_stalk(each)]
    pieces = [*found.leaves, *strays]
    links = _links(pieces, scene) if found.leaves and len(pieces) > 1 else []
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


def _links(pieces: Sequence[Region], scene: Scene) -> list[Region]:
    """The narrow gaps between pieces that are not bare background, and that a stalk runs into."""
    height, width = scene.distance.shape
    reached = np.zeros((height, width), np.uint8)
    for piece in pieces:
        x, y = max(piece.x - _REACH_PX, 0), max(piece.y - _REACH_PX, 0)
        far_corner = np.add(piece.bbox[:2], piece.bbox[2:]) + _REACH_PX
        right, bottom = np.minimum(far_corner, (width, height))
        around = piece.within((x, y, right - x, bottom - y)).view(np.uint8)
        reached[y:bottom, x:right] += cv2.dilate(around, _REACH)
    gaps = cv2.dilate((reached > 1).view(np.uint8), _WIDER_THAN_A_STALK).view(bool) & scene.unlike
    if not gaps.any():
        return []
    whole = union(pieces)
    solid = cv2.morphologyEx(whole.mask.view(np.uint8), cv2.MORPH_OPEN, _WIDER_THAN_A_STALK)
    thin = Region(whole.mask & (solid == 0), whole.x, whole.y).parts(_LEAST_STALK_PX)
    stalks = [part for part in thin if max(part.mask.shape) >= _LEAST_STALK_PX]
    return [gap for gap in Region(gaps).parts() if any(map(gap.overlap_px, stalks))]
