"""Finding the leaf that a photo was taken of, with no click."""

from collections.abc import Sequence
from math import atan2, degrees, dist, exp, hypot

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink
from leafgui.core.tracer.choice import Candidate
from leafgui.core.tracer.decoder import Role
from leafgui.core.tracer.network import CELLS, Tracer
from leafgui.core.tracer.tracing import outlined

# Where it tries a click, as shares of the picture's width and height.
_PLACES = (
    *((0.5, 0.5), (0.4, 0.42), (0.6, 0.58), (0.58, 0.38), (0.42, 0.62)),
    *((0.27, 0.52), (0.73, 0.48), (0.48, 0.27), (0.52, 0.73)),
)
_LEAST_SHARE = 0.005
_LEAST_FIRMNESS = 0.75
_LEAST_SCORE = 0.6
_CENTRE_SPREAD = 0.35  # Of the picture's side.
_FOLIAGE_HUES_DEG = 78, 200  # From yellow to blue-green, in CIELAB.
_LEAST_CHROMA = 5
_AGREEING_IOU = 0.7


def main_leaf(tracer: Tracer, picture: Picture, suspects: Sequence[Region] = ()) -> Region | None:
    """The large, central and clear object, if anything says that it is a leaf.

    The model outlines a cup as readily as a leaf. So the object must be green or yellow, or else
    agree with one of the `suspects`, which were taken for leaves on other grounds.
    """
    colours = cv2.resize(shrink(picture.rgb, 2 * CELLS), (CELLS, CELLS))
    lab = cv2.cvtColor(colours.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    candidates = [
        candidate
        for x, y in _PLACES
        for candidate in map(
            Candidate, tracer.guesses(picture, [((x * picture.width, y * picture.height), Role.ON)])
        )
        if _is_clear(candidate)
    ]
    for rank, candidate in enumerate(sorted(candidates, key=_prominence, reverse=True)):
        if _has_foliage_colour(candidate.body, lab):
            return outlined(candidate, picture)
        if rank == 0 and suspects:
            leaf = outlined(candidate, picture)
            if leaf and max(map(leaf.iou, suspects)) >= _AGREEING_IOU:
                return leaf
    return None


def _is_clear(candidate: Candidate) -> bool:
    return (
        candidate.guess.score >= _LEAST_SCORE
        and candidate.firmness >= _LEAST_FIRMNESS
        and candidate.share >= _LEAST_SHARE
        and candidate.likeness > 0
    )


def _prominence(candidate: Candidate) -> float:
    x, y, width, height = np.divide(candidate.body.bbox, CELLS)
    off_centre = dist((x + width / 2, y + height / 2), (0.5, 0.5))
    return candidate.likeness * exp(-((off_centre / _CENTRE_SPREAD) ** 2) / 2)


def _has_foliage_colour(cells: Region, lab: Array) -> bool:
    _, a, b = np.median(cells.crop(lab)[cells.mask], axis=0)
    low, high = _FOLIAGE_HUES_DEG
    return hypot(a, b) >= _LEAST_CHROMA and low <= degrees(atan2(b, a)) % 360 <= high
