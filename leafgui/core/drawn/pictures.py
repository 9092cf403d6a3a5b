"""Drawn leaves as pictures and pages. The same seed always gives the same leaf."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import RGB
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.painting import blank_paper, paint
from leafgui.core.drawn.shapes import grow
from leafgui.core.picture import MM_PER_INCH, Picture, ResolutionTag

_MARGIN = 0.12  # Of the blade's length.

_PAGE_DPI = 150
_PX_PER_MM = _PAGE_DPI / MM_PER_INCH
_A4_LANDSCAPE_MM = 297, 210
_LEAF_MARGIN_MM = 2
_GREATEST_TURN_RAD = 0.2
# Each leaf of the sample page: a seed that draws it true to its species, and its centre in mm.
_PAGE_LAYOUT = {
    "Liriodendron tulipifera": (2, 62, 76),
    "Acer palmatum": (4, 167, 58),
    "Quercus robur": (6, 254, 60),
    "Ilex aquifolium": (1, 36, 160),
    "Ginkgo biloba": (2, 140, 158),
    "Acer campestre": (0, 236, 158),
}


def leaf_picture(kind: str, seed: int = 0, length_px: float = 400, stalk: bool = True) -> RGB:
    """A leaf painted on paper, tip up, with a blade about `length_px` long."""
    rng = chance_for(kind, seed)
    leaf = grow(KINDS[kind], rng, length_px)
    if not stalk:
        leaf = replace(leaf, stalks=[])
    return paint(leaf, KINDS[kind].colour, rng, _MARGIN * length_px)


def sample_page() -> Picture:
    """An A4 scan of six simple leaves at life size."""
    page = blank_paper(*(round(side * _PX_PER_MM) for side in _A4_LANDSCAPE_MM))
    for kind, (seed, x_mm, y_mm) in _PAGE_LAYOUT.items():
        rng = chance_for(kind, seed)
        leaf = grow(KINDS[kind], rng, KINDS[kind].length_mm * _PX_PER_MM)
        turn = np.exp(1j * rng.uniform(-1, 1) * _GREATEST_TURN_RAD)
        patch = paint(leaf.placed(turn), KINDS[kind].colour, rng, _LEAF_MARGIN_MM * _PX_PER_MM)
        height, width = patch.shape[:2]
        left, top = round(x_mm * _PX_PER_MM - width / 2), round(y_mm * _PX_PER_MM - height / 2)
        place = page[top : top + height, left : left + width]
        np.minimum(place, patch, out=place)  # A patch's paper must not cover a neighbour.
    return Picture(page, ResolutionTag(_PAGE_DPI, from_scanner=True))


def chance_for(kind: str, seed: int) -> Generator:
    return np.random.default_rng([seed, *kind.encode()])
