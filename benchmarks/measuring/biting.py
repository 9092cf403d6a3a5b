"""Bites of many forms, cut from the margins of real blades."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import Array, Point
from leafgui.core.geometry.outline import as_complex, as_points, convex_hull, normals, smooth
from leafgui.core.geometry.region import Region

_TURN = np.exp(2j * np.pi * np.arange(96) / 96)
_CLEAR_OF_BASE = 0.06  # Of the blade's size, so that a bite leaves the stalk on.
_TRIES = 30


def _round(rng: Generator) -> list[Array]:
    return [_TURN]


def _oval(rng: Generator) -> list[Array]:
    long = rng.uniform(1, 1.8)
    return [_TURN.real * long + 1j * _TURN.imag / long]


def _ragged(rng: Generator) -> list[Array]:
    noise = smooth(rng.normal(size=len(_TURN)), rng.choice([0.7, 1.5, 3, 6]))
    return [_oval(rng)[0] * np.exp(rng.uniform(0.04, 0.22) * noise / noise.std())]


def _scalloped(rng: Generator) -> list[Array]:
    """A caterpillar's: one mouthful after another."""
    count = rng.integers(2, 9)
    centres = rng.uniform(0.3, 0.8, count) * rng.choice(_TURN, count)
    return [0.55 * _TURN, *(centre + rng.uniform(0.3, 0.65) * _TURN for centre in centres)]


def _angular(rng: Generator) -> list[Array]:
    count = rng.integers(3, 9)
    turns = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) / count
    return [rng.uniform(0.8, 1.5, count) * np.exp(2j * np.pi * turns)]


_FORMS: tuple[Callable[[Generator], list[Array]], ...] = (
    *(_round, _round, _oval, _ragged, _ragged, _scalloped, _scalloped, _angular),
)


def bitten(
    blade: Region, base: Point, shares: tuple[float, float], rng: Generator
) -> Region | None:
    """The blade with one bite or several, which take a share of it between the two `shares`."""
    for _ in range(_TRIES):
        left = _bitten(blade, complex(*base), rng.uniform(*np.sqrt(shares)) ** 2, rng)
        if left and shares[0] <= 1 - left.area_px / blade.area_px <= shares[1]:
            return left
    return None


def _bitten(blade: Region, base: complex, share: float, rng: Generator) -> Region | None:
    """What a bite severs is lost too."""
    corner, size = complex(blade.x, blade.y), blade.area_px**0.5
    margin, outwards = as_complex(blade.outline), as_complex(normals(smooth(blade.outline, 4)))
    count = rng.choice([1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 9])
    gone, form = np.zeros(blade.mask.shape, np.uint8), _FORMS[rng.integers(len(_FORMS))]
    for part in rng.dirichlet(np.full(count, 3)):
        radius, where = size * np.sqrt(share * part / 1.4), rng.random()
        if where < 0.2:  # The tip, or that of a lobe.
            points = as_complex(convex_hull(blade.outline))
            aim = rng.choice(points) if where < 0.1 else points[np.abs(points - base).argmax()]
            place = np.abs(margin - aim).argmin()
            radius *= rng.uniform(1, 1.7)
        else:
            place = rng.integers(len(margin))
        # Some are holes that have only just broken through the margin.
        inset = rng.uniform(0.5, 1) if where > 0.85 else np.clip(rng.normal(0, 0.3), -0.6, 0.7)
        centre = margin[place] - radius * inset * outwards[place]
        if abs(centre - base) < radius + _CLEAR_OF_BASE * size:
            continue
        turn = rng.choice(_TURN)
        for shape in form(rng):
            corners = as_points(centre + radius * turn * shape - corner)
            cv2.fillPoly(gone, [np.rint(corners * 16).astype(np.int32)], (1,), shift=4)
    left = Region(blade.mask & (gone == 0), blade.x, blade.y).parts(most=1)
    return left[0] if left else None
