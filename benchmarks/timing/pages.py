"""Pages to time: real leaves, enlarged and laid on noisy paper."""

from collections.abc import Sequence
from itertools import islice, product
from math import sqrt
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from leafgui.core.analysis import analyse
from leafgui.core.arrays import RGB
from leafgui.core.pressed import Pressed
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile, find_pictures

A4_PX, A4_DPI = (2480, 3508), 300
_COLUMNS, _ROWS = 2, 3
LEAVES_A_PAGE = _COLUMNS * _ROWS
_SHARE_OF_CELL = 0.65, 0.9
_PAPER, _NOISE, _QUALITY = 242, 3, 90
_GREEN = 60, 110, 50


def write_page(path: Path, data: Path, seed: int, size: tuple[int, int] = A4_PX) -> Path:
    """One seed gives the same leaves in the same places, at any size."""
    random = np.random.default_rng(seed)
    files = find_pictures([data / "swedish"])
    leaves = [_leaf_in(files[n]) for n in random.choice(len(files), LEAVES_A_PAGE, replace=False)]
    page = _laid_out(leaves, size, random)
    for row in page:
        row[:] = np.clip(row + random.normal(0, _NOISE, (len(row), 1)), 0, 255)
    dpi = round(A4_DPI * size[0] / A4_PX[0])
    Image.fromarray(page).save(path, quality=_QUALITY, dpi=(dpi, dpi))
    return path


def write_copies(pages: Sequence[Path], folder: Path, count: int) -> None:
    """Each copy ends in its own number, so that no cache knows it by its hash."""
    folder.mkdir()
    for number in range(count):
        content = pages[number % len(pages)].read_bytes() + str(number).encode()
        (folder / f"{number:05}.jpg").write_bytes(content)


def write_crowd(path: Path, count: int) -> Path:
    """An A4 page of small ellipses, as of seeds or duckweed."""
    page = np.full((*A4_PX[::-1], 3), _PAPER, np.uint8)
    step = int(sqrt(A4_PX[0] * A4_PX[1] / count) * 0.9)
    places = product(range(step, A4_PX[1] - step, step), range(step, A4_PX[0] - step, step))
    for number, (y, x) in enumerate(islice(places, count)):
        cv2.ellipse(page, (x, y), (step * 2 // 5, step // 4), 37 * number, 0, 360, _GREEN, -1)
    Image.fromarray(page).save(path, dpi=(A4_DPI, A4_DPI))
    return path


def _leaf_in(file: PictureFile) -> Pressed:
    return analyse(load_picture(file), Recipe()).leaves[0].pressed


def _laid_out(leaves: Sequence[Pressed], size: tuple[int, int], random: np.random.Generator) -> RGB:
    page = np.full((size[1], size[0], 3), _PAPER, np.uint8)
    cell = np.array(size) // (_COLUMNS, _ROWS)
    for leaf, place in zip(leaves, product(range(_COLUMNS), range(_ROWS)), strict=True):
        extent = np.array(leaf.parts.shape[::-1])
        extent = np.rint(extent * (cell / extent).min() * random.uniform(*_SHARE_OF_CELL))
        width, height = extent.astype(int).tolist()
        x, y = cell * place + (cell - (width, height)) // 2
        rgb = cv2.resize(leaf.rgb, (width, height), interpolation=cv2.INTER_CUBIC)
        cover = cv2.resize((leaf.parts > 0).astype(np.float32), (width, height))
        under = page[y : y + height, x : x + width]
        under[:] = cv2.blendLinear(rgb, under, cover, 1 - cover)
    return page
