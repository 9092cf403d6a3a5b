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
_CLEAR_LEAD = 3  # In log odds.


@cache
def _panel() -> tuple[Perceptron, ...]:
    return tuple(map(Perceptron.unpacked, weights.PANEL))


def spacing(signs: BaseSigns) -> int:
    """How many points of the ring lie between the places that are tried first."""
    return max(3, round(len(signs.ring) / _PLACES_TRIED / signs.winding))


def find_base(signs: BaseSigns, among: Array | None = None) -> tuple[int, bool]:
    """The likeliest base on the ring, of all or `among` some, and whether it is in doubt.

    It is in doubt if a place far from it scores nearly as well.
    """
    ring, step = signs.ring, spacing(signs)
    tried = np.arange(0, len(ring), step) if among is None else among
    places, scores = tried, (first_scores := _scores(signs, tried))
    if among is None:
        best = tried[scores.argsort()[-_LOOKED_AT_CLOSELY:]]
        places = np.unique((best[:, None] + np.arange(-3, 4) * step // 5) % len(ring))
        scores = _scores(signs, places)
    base = int(places[scores.argmax()])
    rivals = first_scores[_are_far(ring, tried, base)]
    return base, bool((rivals > scores.max() - _CLEAR_LEAD).any())


def odds_against(signs: BaseSigns, base: int) -> float:
    """The log of how much likelier the base is to be far from this place than at it."""
    ring, step = signs.ring, spacing(signs)
    near, others = (base + np.arange(-2, 3) * step // 2) % len(ring), np.arange(0, len(ring), step)
    others = others[_are_far(ring, others, base)]
    scores = _scores(signs, np.append(near, others))
    return float(scores[len(near) :].max(initial=-np.inf) - scores[: len(near)].max())


def _are_far(ring: Array, places: Array, base: int) -> Array:
    return np.asarray(np.abs(ring[places] - ring[base]) > _FAR * np.abs(ring).max())


def _scores(signs: BaseSigns, places: Array) -> Vector:
    rows = signs.at(places).astype(np.float32)
    return np.asarray(sum(network.scores(rows)[:, 0] for network in _panel()) / len(_panel()))
