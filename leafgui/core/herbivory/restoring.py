"""Finding the bites in a blade's margin, and the line that closes each."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from leafgui.core.arrays import Point, Points
from leafgui.core.geometry.outline import area, as_points, smooth
from leafgui.core.herbivory import weights
from leafgui.core.herbivory.bridges import bridge
from leafgui.core.herbivory.clues import Rim
from leafgui.core.herbivory.cuts import cut_chances, stretches
from leafgui.core.segmentation.perceptron import Perceptron

_LEAST_SIZE_PX = 25  # On a smaller blade, a bite is no more than a ragged pixel or two.
_LEAST_SHARE = 0.002
# A stretch is traced out to where its points' chance of being cut falls to this,
_TRACED = 0.3
# and is then judged by the chance that this share of them reach.
_TELLING_SHARE = 0.4


@dataclass(frozen=True, eq=False)
class Bite:
    """`line` (n, 2) closes it. `share` is its area over the blade's; `chance`, that it is real."""

    line: Points
    share: float
    chance: float


def possible_bites(outline: Points, joint: Point | None) -> list[Bite]:
    """Those in a blade's outline (n, 2), in pixels. Its stalk joins at `joint`, if it has one."""
    if area(outline) < _LEAST_SIZE_PX**2:
        return []
    (cuts, bridges), rim = _networks(), Rim.of(outline, joint)
    chances, bites = smooth(cut_chances(cuts, rim.clues), 0.8), []
    for cut in stretches(chances > _TRACED):
        line = bridge(bridges, rim, cut)
        share = area(as_points(np.append(line, cut.of(rim.ring)[::-1])))
        if share > _LEAST_SHARE:
            chance = float(np.quantile(cut.of(chances), 1 - _TELLING_SHARE))
            bites.append(Bite(rim.in_pixels(line), share, chance))
    return bites


@cache
def _networks() -> tuple[Perceptron, Perceptron]:
    return Perceptron.unpacked(weights.CUTS), Perceptron.unpacked(weights.BRIDGES)
