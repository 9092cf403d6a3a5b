"""Turning a leaf's polygons into pixels."""

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import RGB, Array
from leafgui.core.drawn.kinds import Colour
from leafgui.core.drawn.shapes import LeafPolygons
from leafgui.core.geometry.outline import as_points

_PAPER = (248, 247, 242)
_SAP = np.array([205, 205, 120], np.float32)  # Veins and stalks are the blade's colour, paled.
_DEEPEST_FURROW = -0.1  # Or the base, where the veins crowd together, would turn black.
_OVERSAMPLING = 3
_FRACTION_BITS = 4


def blank_paper(width: int, height: int) -> RGB:
    return np.tile(np.array(_PAPER, np.uint8), (height, width, 1))


def coverage(polygons: list[Array], width: int, height: int) -> Array:
    """The share of each pixel, from 0 to 1, that the polygons cover."""
    fine = np.zeros((height * _OVERSAMPLING, width * _OVERSAMPLING), np.uint8)
    for polygon in polygons:  # One at a time, or their overlaps would be left empty.
        points = ((as_points(polygon) + 0.5) * _OVERSAMPLING - 0.5) * 2**_FRACTION_BITS
        cv2.fillPoly(fine, [points.round().astype(np.int32)], (255,), shift=_FRACTION_BITS)
    return cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def framed(leaf: LeafPolygons, margin_px: float) -> tuple[LeafPolygons, int, int]:
    """The leaf moved into a frame that starts at the origin, and the frame's width and height."""
    low, high = leaf.corners()
    margin = complex(margin_px, margin_px)
    size = high - low + 2 * margin
    return leaf.placed(1, margin - low), round(size.real) + 1, round(size.imag) + 1


def paint(leaf: LeafPolygons, colour: Colour, rng: Generator, margin_px: float) -> RGB:
    """The leaf on a piece of paper that leaves a margin around it."""
    leaf, width, height = framed(leaf, margin_px)
    blade, veins, stalk = (
        coverage(layer, width, height) for layer in (leaf.blades, leaf.veins, leaf.stalks)
    )
    cover = np.maximum(blade, stalk)
    tint = (np.array(colour) * rng.normal(1, 0.04, 3)).astype(np.float32)
    paleness = np.maximum(0.45 * veins, 0.3 * stalk) + 0.1 * _mottle(rng, 4, width, height) ** 2
    tissue = (tint + paleness[..., None] * (_SAP - tint)) * _light(blade, veins, rng)[..., None]
    tissue = tissue.clip(0, 255).astype(np.uint8)
    return cv2.blendLinear(tissue, blank_paper(width, height), cover, 1 - cover)


def _light(blade: Array, veins: Array, rng: Generator) -> Array:
    """Brightness about 1: the blade swells between its veins, and is lit from the upper left."""
    height, width = blade.shape
    reach_px = max(width, height) / 100
    relief = cv2.GaussianBlur(0.25 * blade - veins, (0, 0), reach_px)
    relief = relief.clip(min=_DEEPEST_FURROW)
    slope = sum(np.gradient(relief)) * reach_px
    blotches, grain = _mottle(rng, 5, width, height), _mottle(rng, 120, width, height)
    return np.asarray(0.85 + 0.6 * relief + 0.6 * slope + 0.05 * blotches + 0.025 * grain)


def _mottle(rng: Generator, cells: int, width: int, height: int) -> Array:
    """Smooth noise from about -1 to 1, with `cells` patches each way."""
    noise = rng.uniform(-1, 1, (cells, cells)).astype(np.float32)
    return cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
