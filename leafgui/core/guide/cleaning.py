"""Making the best of a published set's pictures, and the rules by which some are dropped."""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.guide.learning import kind_of
from leafgui.core.guide.member import Member
from leafgui.core.leaf import Leaf
from leafgui.core.pressed import Pressed
from leafgui.core.recognition.space import Priors, Space, unit_rows
from leafgui.core.segmentation.background import find_background

MISFILED = "unlike the rest of its species"

_SMALL_PX, _ENLARGEMENT = 300, 3
_PAPER, _DARKEST_PAPER = 240, 40
_SHORTEST_PX = 28
_LARGEST_NEIGHBOUR = 0.3
_LEAST_LEAFLET_SOLIDITY = 0.88
# A cosine distance, and a ratio of two.
_FAR, _NEARER_ELSEWHERE = 0.65, 1.6


def restored(rgb: RGB) -> tuple[RGB, int]:
    """A photo with its paper made white, and enlarged if it is small; and by how many times.

    Otherwise its leaf is nearly black, and has a staircase for a margin.
    """
    paper = 255 * cv2.cvtColor(cv2.merge(find_background(rgb).planes), cv2.COLOR_Lab2RGB)
    white = np.minimum(rgb * (_PAPER / np.maximum(paper, _DARKEST_PAPER)), 255).astype(np.uint8)
    zoom = _ENLARGEMENT if max(rgb.shape) <= _SMALL_PX else 1
    return cv2.resize(white, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC), zoom


def leaf_fault(leaves: Sequence[Leaf], zoom: int) -> str:
    """Why the largest leaf of a picture is a failed cutout; empty if it is sound."""
    first, *others = leaves
    if first.cut_off:
        return "cut by the picture’s edge"
    if others and others[0].tissue.area_px >= _LARGEST_NEIGHBOUR * first.tissue.area_px:
        return "in pieces, or not alone"
    return _too_small(first.pressed, zoom)


def is_one_blade(leaf: Pressed) -> bool:
    return leaf.measurements.solidity >= _LEAST_LEAFLET_SOLIDITY


def leaflet_fault(leaflet: Pressed, zoom: int) -> str:
    if not is_one_blade(leaflet):
        return "not parted from its neighbours"
    return _too_small(leaflet, zoom)


def misfiled(members: Sequence[Member], priors: Priors) -> list[Member]:
    """Those in colour that look far more like another species than like the rest of their own."""
    coloured = [member for member in members if member.in_colour]
    if not coloured:
        return []
    space = Space.learn((), priors.appearance)
    directions = unit_rows(space.place(np.array([member.appearance for member in coloured])))
    kinds = np.unique([repr(kind_of(member)) for member in coloured], return_inverse=True)[1]
    sums = np.array([directions[kinds == kind].sum(axis=0) for kind in range(kinds.max() + 1)])
    to_kinds = 1 - directions @ unit_rows(sums).T
    to_own = 1 - np.vecdot(directions, unit_rows(sums[kinds] - directions))
    to_kinds[np.arange(len(kinds)), kinds] = np.inf
    strays = (to_own > _FAR) & (to_own > _NEARER_ELSEWHERE * to_kinds.min(axis=1))
    return list(compress(coloured, strays))


def _too_small(leaf: Pressed, zoom: int) -> str:
    return "too small" if leaf.measurements.length_px < _SHORTEST_PX * zoom else ""
