"""A leaf as another tree might have grown it, and another camera seen it."""

from __future__ import annotations  # Or `np.random` would be imported at start-up.

import cv2
import numpy as np

from leafgui.core.arrays import Array, Matrix, Points
from leafgui.core.descriptors import rings
from leafgui.core.descriptors.multiscale import multiscale
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.region import enclosed_by

_POINTS = 1024
_LENGTHS_PX = (100, 600)
_STUB_CHANCE = 0.3
_MARGIN_PX = 8


def with_redrawings(outline: Points, rng: np.random.Generator) -> Matrix:
    """The multi-scale values (6, n) of a leaf, and then of five redrawings of it."""
    grown = [regrown(outline, rng) for _ in range(4)]
    drawings = [outline, photographed(outline, rng), photographed(grown[0], rng), *grown[1:]]
    return np.array([multiscale(drawing) for drawing in drawings], np.float32)


def regrown(outline: Points, rng: np.random.Generator) -> Points:
    """With other proportions, deeper or shallower lobes and teeth, and perhaps a stub of stalk."""
    ring = rings.ring_of(outline, _POINTS)
    ring = np.roll(ring, -rings.tip_weights(ring).argmax())
    ring = ring * rings.unit(ring[0] - ring[_POINTS // 2]).conj()
    ring = _warped(_recut(ring / (np.abs(ring).max() * 2 + rings.TINY), rng), rng)
    return outlines.as_points(_with_stub(ring, rng) if rng.random() < _STUB_CHANCE else ring)


def photographed(outline: Points, rng: np.random.Generator) -> Points:
    """Turned, drawn in pixels, blurred and traced again."""
    ring = outlines.as_complex(outline)
    length_px = np.exp(rng.uniform(*np.log(_LENGTHS_PX)))
    zoom = length_px / (2 * np.abs(ring - ring.mean()).max() + rings.TINY)
    drawn = enclosed_by(outlines.as_points(ring * zoom * np.exp(2j * np.pi * rng.random()))).mask
    sharp = np.pad(drawn, _MARGIN_PX) * np.uint8(255)
    mask = cv2.GaussianBlur(sharp, (0, 0), rng.uniform(0.4, 1.6)) > rng.uniform(90, 165)
    return outlines.trace(mask if mask.any() else sharp > 0)


def _recut(ring: Array, rng: np.random.Generator) -> Array:
    toothless = rings.blurred(ring, 1 / 120)
    teeth = (ring - toothless) * np.exp(rng.normal(0, 0.25))
    # Sinuses move towards or away from the hull, and the tips of lobes stay.
    points = outlines.as_points(toothless).astype(np.float32)
    corners = np.sort(cv2.convexHull(points, returnPoints=False).ravel()).astype(int)
    hull = np.interp(np.arange(len(ring)), corners, toothless[corners], period=len(ring))
    return np.asarray(toothless + teeth + (hull - toothless) * rng.uniform(-0.2, 0.3))


def _warped(ring: Array, rng: np.random.Generator) -> Array:
    along, across = ring.real, ring.imag
    width, taper, bend, shear, sweep = rng.normal(0, [0.1, 0.25, 0.12, 0.04, 0.15])
    along, across = (
        along + shear * across + sweep * across**2,
        across * np.exp(width + taper * along) + bend * along**2,
    )
    return np.asarray(along + 1j * across)


def _with_stub(ring: Array, rng: np.random.Generator) -> Array:
    base = len(ring) // 2
    stub = rng.uniform(0.01, 0.08) * np.exp(1j * rng.normal(np.pi, 0.3))
    half_width = 0.007 * 1j * rings.unit(np.asarray(stub))
    corners = ring[base] + np.array([-half_width, stub - half_width, stub + half_width, half_width])
    return np.concatenate([ring[: base - 2], corners, ring[base + 3 :]])
