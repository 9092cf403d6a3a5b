"""Keep a leaf in one piece where its stalk or axis is faint."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.geometry.components import components
from leafgui.core.geometry.morphology import SQUARE, dilated
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.foreground import Residual
from leafgui.core.segmentation.method import LABEL, OTHER, SHADOW, SPECK, Reject, Segmentation

_WIDER_THAN_A_STALK = np.ones((7, 7), np.uint8)
_WIDER_THAN_AN_AXIS = np.ones((11, 11), np.uint8)
_JOINT = (9, 9)
_LEAST_JOINT_SHARE = 0.75
_LEAST_STALK_PX = 12
_LEAST_PIECE_PX = 20
_LEAFLET_GAP = np.ones((5, 5), np.uint8)
_LEAST_COMPOUND_PX = 2000
_MOST_LEAFLET_SHARE = 0.15
# A divided leaf's outline is this many times as long as a string drawn round it.
_LEAST_WINDING = 2.5


def jointed(objects: Mask, residual: Residual) -> Mask:
    """The objects, with the last pixels of each stalk put back where they reach another piece.

    Beside a blade a stalk no longer stands out as a ridge, but it is as dark there as elsewhere.
    """
    pixels = objects.view(np.uint8)
    if _count(pixels) == _count(cv2.dilate(pixels, np.ones(_JOINT, np.uint8))):
        return objects
    numbers, areas, _ = components(objects)
    whole = areas >= _LEAST_PIECE_PX
    if np.count_nonzero(whole) < 2:
        return objects
    # A crumb is not worth a link, but may be part of one.
    numbers *= whole.take(np.asarray(numbers, int))
    blades = cv2.morphologyEx(pixels, cv2.MORPH_OPEN, _WIDER_THAN_A_STALK)
    thin = (pixels > cv2.dilate(blades, SQUARE)).astype(np.float32)
    weight = cv2.blur(thin, _JOINT)
    least = _LEAST_JOINT_SHARE * cv2.blur(thin * residual.distance, _JOINT)
    joints = (weight > 0.02) & (residual.distance * weight > least) & ~objects
    joints &= residual.distance > 0.7 * residual.floor
    joints |= objects & (numbers == 0)
    return _with_leaflets(_linked(objects, _spanning(joints, numbers), residual), residual)


def _count(pixels: Array) -> int:
    return cv2.connectedComponents(pixels)[0]


def _linked(objects: Mask, links: Mask, residual: Residual) -> Mask:
    # A link one pixel wide may be diagonal, and would snap when the mask is enlarged.
    near = dilated(links)
    return np.asarray(objects | links | (near & residual.unlike))


def _with_leaflets(objects: Mask, residual: Residual) -> Mask:
    """A finely divided leaf takes in the small pieces that all but touch it.

    Its last stalks are thinner than a pixel, and only a trace of them shows.
    """
    near = dilated(objects, _LEAFLET_GAP)
    for group in Region(near).parts(_LEAST_COMPOUND_PX):
        held = group.crop(objects) & group.mask
        numbers, areas, _ = components(held)
        count, main = len(areas), int(areas.argmax())
        if count <= 2 or not _is_finely_divided(numbers == main):
            continue
        others = areas > _MOST_LEAFLET_SHARE * areas[main]
        numbers[others[numbers] & (numbers != main)] = 0
        pieces = (numbers > 0).view(np.uint8)
        gaps = (
            cv2.morphologyEx(cv2.dilate(pieces, SQUARE), cv2.MORPH_CLOSE, SQUARE).view(bool) & ~held
        )
        gaps &= group.crop(residual.distance) > 0.5 * residual.floor
        # Only where two pieces are within reach, or the link would run all round their rims.
        ranks = numbers.astype(np.float32)
        lowest = cv2.erode(np.where(numbers, ranks, np.float32(count)), _WIDER_THAN_A_STALK)
        gaps &= lowest < cv2.dilate(ranks, _WIDER_THAN_A_STALK)
        group.crop(objects)[_spanning(gaps, numbers)] = True
    return objects


def _is_finely_divided(piece: Mask) -> bool:
    contours, _ = cv2.findContours(piece.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull_px = cv2.arcLength(cv2.convexHull(contours[0]), True)
    return cv2.arcLength(contours[0], True) > _LEAST_WINDING * hull_px


def _spanning(links: Mask, numbers: Array) -> Mask:
    """The connected parts of `links` that touch two of the numbered pieces."""
    count, parts = cv2.connectedComponents(links.view(np.uint8))
    ys, xs = np.nonzero(links)
    part = parts[ys, xs].astype(int)
    down, across = np.mgrid[:3, :3].reshape(2, 9, 1)
    around = np.pad(numbers, 1)[ys + down, xs + across]
    highest, lowest = np.zeros(count, np.int32), np.full(count, numbers.size, np.int32)
    np.maximum.at(highest, part, around.max(axis=0))
    np.minimum.at(lowest, part, np.where(around, around, numbers.size).min(axis=0))
    spanning = np.zeros_like(links)
    spanning[ys, xs] = (lowest < highest)[part]
    return spanning


def mended(found: Segmentation, residual: Residual) -> Segmentation:
    """Join what a faint stalk links: a compound leaf's parts, or a blade and its stalk."""
    pieces = [*found.leaves, *(each.region for each in found.rejects if _may_be_stalk(each))]
    if not found.leaves or len(pieces) == 1:
        return found
    numbers = _numbered(pieces, residual)
    links = _spanning(_faint_ridges(numbers > 0, residual), numbers)
    if not links.any():
        return found
    leaves, joined = [], set[Region]()
    for whole in Region(links | (numbers > 0)).parts():
        members = np.unique(whole.crop(numbers)[whole.mask & ~whole.crop(links)])
        if whole.crop(links)[whole.mask].any() and members[0] <= len(found.leaves):
            leaves.append(whole)
            joined.update(pieces[number - 1] for number in members)
    return replace(
        found,
        leaves=(*leaves, *(leaf for leaf in found.leaves if leaf not in joined)),
        rejects=tuple(each for each in found.rejects if each.region not in joined),
    )


def _may_be_stalk(reject: Reject) -> bool:
    length = max(reject.region.mask.shape)
    thin = length >= _LEAST_STALK_PX and reject.region.area_px < 6 * length
    return thin and reject.reason in (SPECK, LABEL, SHADOW, OTHER)


def _numbered(pieces: Sequence[Region], residual: Residual) -> Array:
    numbers = np.zeros(residual.distance.shape, np.int32)
    for number, piece in enumerate(pieces, 1):
        piece.crop(numbers)[piece.mask] = number
    return numbers


def _faint_ridges(taken: Mask, residual: Residual) -> Mask:
    """Lines outside the pieces. A shadow between two leaves is a valley, and so is none."""
    ridges = cv2.morphologyEx(residual.distance, cv2.MORPH_TOPHAT, _WIDER_THAN_AN_AXIS)
    faint = (ridges > 0.25 * residual.distance) & (ridges > 0.5 * residual.floor)
    # The blurred rim of a piece is no ridge, and would be drawn into the link all along it.
    faint &= cv2.dilate(taken.view(np.uint8), SQUARE) == 0
    reach = cv2.dilate(faint.view(np.uint8), SQUARE, iterations=2).view(bool)
    return np.asarray(reach & residual.unlike & ~taken)
