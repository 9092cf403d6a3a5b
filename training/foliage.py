"""Leaves to lay on a page: real ones, recoloured, eaten and cut, and some that are drawn."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import Array
from training.things import between, circle, clouds, filled, one_of, slab

GREENS = [
    (60, 120, 45),
    (45, 110, 50),
    (35, 60, 30),
    (110, 150, 55),
    (80, 105, 75),
    (150, 180, 120),
]
_STRAW = [(195, 170, 115), (215, 195, 135), (165, 140, 85)]
_UNUSUAL = [
    *_STRAW,
    *[(85, 35, 80), (55, 35, 65), (120, 60, 125), (150, 35, 40), (95, 30, 35), (205, 105, 35)],
    *[(130, 160, 160), (115, 140, 160), (175, 182, 178), (155, 160, 160), (190, 200, 190)],
    *[
        (220, 200, 55),
        (120, 75, 35),
        (70, 50, 30),
        (35, 35, 35),
        (25, 28, 25),
        (105, 90, 80),
        (170, 140, 120),
    ],
]


def leaf(rng: Generator, real: Sequence[Array], drawn: bool) -> Array:
    """A leaf in RGBA. One that is `drawn` has a simple shape, as in a diagram."""
    if drawn:
        return _drawn(rng)
    if rng.random() < 0.05:
        return _dissected(rng)
    chosen = real[rng.integers(len(real))].astype(np.float32)
    if rng.random() < 0.12:
        height, width = chosen.shape[:2]
        chosen[..., 3] *= clouds(rng, height, width, int(rng.integers(6, 22)))[
            ..., 0
        ] < rng.uniform(0.6, 1.4)
    elif rng.random() < 0.08:  # Riddled by beetles.
        holes = clouds(rng, *chosen.shape[:2], int(rng.integers(14, 40)))[..., 0]
        chosen[..., 3] *= holes < rng.uniform(0.9, 1.7)
    elif rng.random() < 0.06:  # Cut across, to fit the scanner.
        chosen = chosen[: int(len(chosen) * rng.uniform(0.45, 0.75))]
    elif rng.random() < 0.1:
        chosen = cv2.resize(
            chosen, None, fx=rng.uniform(0.2, 0.6), fy=1, interpolation=cv2.INTER_AREA
        )
    return chosen


def recoloured(rng: Generator, thing: Array, colour: Array, flat: bool = False) -> Array:
    """The leaf in another colour, with its own veins and shading unless it is to be `flat`."""
    usual = np.array(cv2.mean(thing, (thing[..., 3] > 127).view(np.uint8))[:3], np.float32)
    detail = 0 if flat else rng.uniform(0.4, 1.1)
    changed = thing.copy()
    changed[..., :3] = colour + detail * (thing[..., :3] - usual)
    return changed


def spotted(rng: Generator, thing: Array) -> Array:
    """With lesions, variegation or gloss."""
    share = np.clip(
        2 * clouds(rng, *thing.shape[:2], int(rng.integers(2, 16))) - rng.uniform(0, 2.5), 0, 1
    )
    colour = one_of(
        rng,
        [
            (120, 75, 35),
            (215, 195, 60),
            (150, 45, 40),
            (215, 215, 170),
            (170, 180, 185),
            (90, 110, 150),
        ],
    )
    changed = thing.copy()
    changed[..., :3] += (colour - thing[..., :3]) * share
    return changed


def unusual_colour(rng: Generator) -> Array:
    return one_of(rng, _UNUSUAL)


def strip(rng: Generator) -> Array:
    """A length of a grass blade, cut at both ends or at one."""
    colour = one_of(rng, GREENS * 2 + _STRAW[:2])
    half = 150 / between(rng, 4.5, 40) * 1j
    tip = rng.choice([1, 1, rng.uniform(0.5, 1), 0])
    thing = filled(
        np.array([half, 180 + half, 300 + tip * half, 300 - tip * half, 180 - half, -half]), colour
    )
    veins = rng.normal(0, rng.choice([0, 0.04, 0.1]), (len(thing), 1, 1))
    thing[..., :3] *= 1 + veins
    return thing


def round_leaf(rng: Generator) -> Array:
    """As of a pennywort or a water lily, with no stalk in sight."""
    ripple = np.cos(np.angle(circle()) * rng.integers(3, 14)) * rng.choice([0, 0.01, 0.03])
    points = 80 * circle() * (1 + ripple)
    thing = filled(
        points.real + 1j * points.imag * rng.choice([1, rng.uniform(0.88, 1)]), one_of(rng, GREENS)
    )
    thing[..., :3] *= 1 + rng.choice([0, 0.05, 0.12]) * clouds(rng, *thing.shape[:2], 14)
    return thing


def _dissected(rng: Generator) -> Array:
    """Cut almost to its veins, as a poppy's or a fennel's is, or a tuft of needles."""
    thing = slab(260, 260, one_of(rng, GREENS))
    alpha, width = np.zeros((260, 260), np.uint8), int(rng.integers(2, 6))
    shoots = [(130 + 255j, -1j * rng.uniform(150, 240))]
    for _ in range(int(between(rng, 3, 50))):
        start, run = shoots[int(len(shoots) * rng.random() ** 2)]
        turn = rng.uniform(0.25, 0.5) * np.exp(1j * rng.choice([-1, 1]) * rng.uniform(0.3, 0.9))
        shoots.append((start + run * rng.uniform(0.45, 0.9), run * turn))
    ends = np.cumsum(shoots, axis=1)
    lines = np.dstack([ends.real, ends.imag]).astype(np.int32)
    thing[..., 3] = cv2.polylines(alpha, list(lines), False, (255,), width)
    return thing


def _drawn(rng: Generator) -> Array:
    """An ellipse, or a pointed blade that may be bent and may have a stalk."""
    along = (1 - np.cos(np.linspace(0, np.pi, 60))) / 2
    half = np.sin(np.pi * along ** rng.uniform(0.65, 1)) ** rng.uniform(0.7, 1.2)
    if rng.random() < 0.3:
        half = 2 * np.sqrt(along * (1 - along))
    slender = rng.random() < 0.25
    half *= 100 / (between(rng, 4, 25) if slender else rng.uniform(1.2, 3.5))
    side = 200 * along + 1j * half
    if rng.random() < 0.3:
        side = np.concatenate(
            [[-rng.uniform(15, 70) + 1.5j], side.real + 1j * np.maximum(half, 1.5)]
        )
    points = np.concatenate([side, side[::-1].conj()])
    if slender and rng.random() < 0.5:
        radius = 200 / rng.uniform(0.2, 4)
        points = (radius + points.imag) * np.exp(1j * points.real / radius)
    return filled(points, one_of(rng, GREENS))
