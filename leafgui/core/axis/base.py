"""Where the base of a blade is, when no stalk shows it.

Two small networks score each place on the outline from its signs. `training/base.py` fits them
to real leaves whose stalks gave the answer.
"""

from functools import cache

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.axis import weights
from leafgui.core.axis.signs import BaseSigns
from leafgui.core.segmentation.perceptron import Perceptron

_PLACES_TRIED = 80
_LOOKED_AT_CLOSELY = 3
_FAR = 0.4  # Of the blade's radius.


@cache
def _panel() -> tuple[Perceptron, ...]:
    return tuple(map(Perceptron.unpacked, weights.PANEL))


def spacing(signs: BaseSigns) -> int:
    """How many points of the ring lie between the places that are tried first."""
    return max(3, round(len(signs.ring) / _PLACES_TRIED / signs.winding))


def find_base(signs: BaseSigns, among: Array | None = None) -> int:
    """The index of the ring that is likeliest to be the base, of all or `among` some."""
    if among is None:
        count, step = len(signs.ring), spacing(signs)
        best = step * _scores(signs, np.arange(0, count, step)).argsort()[-_LOOKED_AT_CLOSELY:]
        among = np.unique((best[:, None] + np.arange(-3, 4) * step // 5) % count)
    return int(among[_scores(signs, among).argmax()])


def odds_against(signs: BaseSigns, base: int) -> float:
    """The log of how much likelier the base is to be far from this place than at it."""
    ring, step = signs.ring, spacing(signs)
    near, others = (base + np.arange(-2, 3) * step // 2) % len(ring), np.arange(0, len(ring), step)
    others = others[np.abs(ring[others] - ring[base]) > _FAR * np.abs(ring).max()]
    scores = _scores(signs, np.append(near, others))
    return float(scores[len(near) :].max(initial=-np.inf) - scores[: len(near)].max())


def _scores(signs: BaseSigns, places: Array) -> Vector:
    rows = signs.at(places).astype(np.float32)
    return np.asarray(sum(network.scores(rows)[:, 0] for network in _panel()) / len(_panel()))
