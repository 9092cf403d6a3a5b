"""Finding the leaf that a photo was taken of, with no click."""

from dataclasses import replace
from math import atan2, degrees, dist, exp, hypot

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.corrections.traced import MAY_BE_A_PART, in_place
from leafgui.core.picture import Picture, shrink
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.tracer.choice import Proposal
from leafgui.core.tracer.decoder import Role
from leafgui.core.tracer.network import CELLS, Tracer
from leafgui.core.tracer.tracing import outlined

# Where it tries a click, as shares of the picture's width and height.
_PLACES = (
    *((0.5, 0.5), (0.4, 0.42), (0.6, 0.58), (0.58, 0.38), (0.42, 0.62)),
    *((0.27, 0.52), (0.73, 0.48), (0.48, 0.27), (0.52, 0.73)),
)
_LEAST_SHARE, _LARGE_SHARE = 0.007, 0.045  # Of the picture.
_LEAST_FIRMNESS = 0.75
_LEAST_SCORE, _SURE_SCORE = 0.6, 0.85
_CENTRE_SPREAD = 0.35  # Of the picture's side.
_YELLOW_DEG, _GREEN_DEG, _TEAL_DEG = 78, 105, 200  # Hues in CIELAB.
_LEAST_CHROMA = 5
_AGREEING_IOU = 0.7


def with_main_leaf(found: Segmentation, picture: Picture, tracer: Tracer) -> Segmentation:
    """With the large, central and clear object as its only leaf, if that seems to be one.

    The model outlines a cup as readily as a leaf. So the object must be green or yellow, or else
    agree with a leaf that was `found` on other grounds.
    """
    colours = cv2.resize(shrink(picture.rgb, 2 * CELLS), (CELLS, CELLS))
    lab = cv2.cvtColor(colours.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    clicks = ((x * picture.width, y * picture.height) for x, y in _PLACES)
    guesses = (guess for at in clicks for guess in tracer.guesses(picture, [(at, Role.ON)]))
    ranked = sorted(filter(_is_clear, map(Proposal, guesses)), key=_prominence, reverse=True)
    for proposal in ranked:
        is_foliage = _has_foliage_colour(proposal, lab)
        leaf = outlined(proposal, picture) if is_foliage or proposal is ranked[0] else None
        if leaf and (is_foliage or any(leaf.iou(old) >= _AGREEING_IOU for old in found.leaves)):
            is_sure = proposal.share >= _LARGE_SHARE and proposal.guess.score >= _SURE_SCORE
            doubts = {} if is_sure else {leaf: (MAY_BE_A_PART,)}
            alone = in_place(found, leaf, alone=True, keep_rest=True)
            return replace(alone, doubts=doubts, untraced=found)
    return found


def _is_clear(proposal: Proposal) -> bool:
    return (
        proposal.guess.score >= _LEAST_SCORE
        and proposal.firmness >= _LEAST_FIRMNESS
        and proposal.share >= _LEAST_SHARE
        and proposal.likeness > 0
    )


def _prominence(proposal: Proposal) -> float:
    x, y, width, height = np.divide(proposal.body.bbox, CELLS)
    off_centre = dist((x + width / 2, y + height / 2), (0.5, 0.5))
    return proposal.likeness * exp(-((off_centre / _CENTRE_SPREAD) ** 2) / 2)


def _has_foliage_colour(proposal: Proposal, lab: Array) -> bool:
    """Many small things are yellow, so only a large one may be."""
    _, a, b = np.median(proposal.body.crop(lab)[proposal.body.mask], axis=0)
    least_deg = _YELLOW_DEG if proposal.share >= _LARGE_SHARE else _GREEN_DEG
    return hypot(a, b) >= _LEAST_CHROMA and least_deg <= degrees(atan2(b, a)) % 360 <= _TEAL_DEG
