"""Places that are finely and evenly striped, as a ruler's edge is."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Vector
from leafgui.core.picture import Picture

_LARGEST_PX, _SMALLEST_PX = 2100, 200  # The copies that are searched.
_CELL, _TILE = 16, 32
_THIN = np.ones((7, 7), np.uint8)
_LEAST_CONTRAST = 1
_MOST_TILES = 500
_FOLIAGE_GRID, _MOST_FOLIAGE = 200, 0.05
_LEAST_CYCLES, _MOST_CYCLES = 5.5, 14  # In a tile. A little over an octave, so that copies overlap.
_LEAST_PROMINENCE, _FLANK_CYCLES = 3.0, 2.5
_WINDOW = np.outer(*[np.hanning(_TILE + 2)[1:-1]] * 2).astype("f4")
_WAVES = np.stack(np.meshgrid(np.arange(_TILE // 2 + 1), np.fft.fftfreq(_TILE, 1 / _TILE)), -1)
_IN_BAND = (np.hypot(*_WAVES.T).T >= _LEAST_CYCLES) & (np.hypot(*_WAVES.T).T <= _MOST_CYCLES)


@dataclass(frozen=True, eq=False)
class Stripes:
    """In the picture's pixels. `step` leads from one stripe straight to the next."""

    centre: Vector
    step: Vector
    prominence: float


def halvings(picture: Picture) -> list[Picture]:
    """The picture, and then copies of which each is half as large as the one before."""
    long, short = sorted((picture.width, picture.height), reverse=True)
    is_smallest = long < 2 * _SMALLEST_PX or short < 2 * _TILE
    return [picture] if is_smallest else [picture, *halvings(picture.half)]


def find_stripes(copies: Sequence[Picture]) -> list[Stripes]:
    """The clearest first, from the `halvings` of a picture."""
    rgb = copies[0].rgb
    if min(rgb.shape[:2]) < max(_TILE, max(rgb.shape) // _FOLIAGE_GRID):
        return []
    foliage = _foliage(rgb)
    found = [
        stripes
        for level, copy in enumerate(copies)
        if max(copy.width, copy.height) <= _LARGEST_PX and min(copy.width, copy.height) >= _TILE
        for stripes in _stripes_in(copy.grey, foliage, 2**level)
    ]
    return sorted(found, key=lambda stripes: -stripes.prominence)


def _foliage(rgb: RGB) -> Array:
    """On a coarse grid, 1 where the colour is a leaf's green or dark brown, and else 0."""
    step = max(1, max(rgb.shape) // _FOLIAGE_GRID)
    red, green, blue = np.moveaxis(rgb[step // 2 :: step, step // 2 :: step].astype("f4"), 2, 0)
    is_green = (green > 0.95 * red) & (green > 1.25 * blue) & (green < 180)
    return np.asarray(is_green | ((red > 1.5 * blue + 10) & (red < 90)), "f4")


def _stripes_in(grey: Array, foliage: Array, zoom: int) -> list[Stripes]:
    rows, columns = _busy_tiles(grey, foliage)
    if not len(rows):
        return []
    tiles = np.lib.stride_tricks.sliding_window_view(grey, (_TILE, _TILE))[rows, columns]
    levels = tiles.astype("f4")
    levels -= levels.mean(axis=(1, 2), keepdims=True)
    spectra = np.abs(np.fft.rfft2(levels * _WINDOW))
    each = np.arange(len(spectra))
    waves = _WAVES[_IN_BAND][spectra[:, _IN_BAND].argmax(axis=1)]

    def strength(at: Array) -> Array:
        x, y = np.rint(np.where(at[:, :1] < 0, -at, at)).astype(int).T
        return np.asarray(spectra[each, y % _TILE, x.clip(max=_TILE // 2)])

    # A lone line or edge is as strong at the frequencies on either side; a row of them is not.
    flank = _FLANK_CYCLES * waves / np.hypot(*waves.T)[:, None]
    flanks = np.sqrt(strength(waves - flank) * strength(waves + flank))
    prominence = strength(waves) / (flanks + _WINDOW.sum() / 8)
    around = [waves + np.array([x, y]) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    power = np.array([strength(at) ** 2 + 1e-6 for at in around])[..., None]
    waves = (power * around).sum(axis=0) / power.sum(axis=0)
    steps = zoom * _TILE * waves / (waves**2).sum(axis=1, keepdims=True)
    centres = zoom * (np.column_stack([columns, rows]) + _TILE / 2) - 0.5
    clear = np.flatnonzero(prominence >= _LEAST_PROMINENCE)
    return [Stripes(centres[n], steps[n], float(prominence[n])) for n in clear]


def _busy_tiles(grey: Array, foliage: Array) -> tuple[Array, Array]:
    """The top rows and left columns of the tiles that hold both dark and light thin lines.

    Paper has none, and foliage is passed over, which spares a page of leaves most of the work.
    """
    height, width = (side // _CELL for side in grey.shape)
    grey = grey[: height * _CELL, : width * _CELL]

    def in_cells(operation: int) -> Array:
        lines = cv2.morphologyEx(grey, operation, _THIN)
        while lines.shape[0] > height:
            lines = cv2.resize(lines, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return lines

    cells = np.minimum(in_cells(cv2.MORPH_BLACKHAT), in_cells(cv2.MORPH_TOPHAT)).astype(float)
    grain = np.quantile(cells, 0.4)
    cells *= cv2.resize(foliage, (width, height), interpolation=cv2.INTER_AREA) < _MOST_FOLIAGE
    tiles = (cells[1:, 1:] + cells[1:, :-1] + cells[:-1, 1:] + cells[:-1, :-1]) / 4
    busy = np.flatnonzero(tiles >= _LEAST_CONTRAST + grain)
    busy = busy[np.argsort(-tiles.flat[busy], kind="stable")[:_MOST_TILES]]
    rows, columns = np.unravel_index(busy, tiles.shape)
    return rows * _CELL, columns * _CELL
