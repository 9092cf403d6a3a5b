"""ETH-80's objects, cut out by their authors' masks and pasted on ordinary grounds."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

GROUNDS = ("white", "grey", "black", "wood")
TO_A_PICTURE = 6
_LEVELS = {"white": 250, "grey": 128, "black": 12}
_CELL_PX, _COLUMNS = 300, 3
_SIZE = (2 * _CELL_PX, _COLUMNS * _CELL_PX)


def pasted(
    views: Sequence[Path], ground: str, rng: np.random.Generator
) -> tuple[Picture, list[Region]]:
    """Up to six views on one ground, as a noisy JPEG, and where each lies."""
    rgb, truths = _ground(ground, rng), []
    for place, path in enumerate(views):
        masks = path.parents[2] / "eth80-masks"
        mask = load_picture(PictureFile(masks / f"{path.stem}.png")).grey > 127
        view = load_picture(PictureFile(path)).rgb
        side = int(rng.integers(200, _CELL_PX - 10))
        view, cover = (cv2.resize(each, (side, side)) for each in (view, mask.astype(np.float32)))
        y, x = np.multiply(divmod(place, _COLUMNS), _CELL_PX) + rng.integers(0, _CELL_PX - side, 2)
        truth = Region(cover > 0.5, int(x), int(y))
        truth.crop(rgb)[:] += cover[..., None] * (view - truth.crop(rgb))
        truths.append(truth.trimmed())
    return Picture(_photographed(rgb, rng)), truths


def _ground(name: str, rng: np.random.Generator) -> Array:
    if name != "wood":
        return np.full((*_SIZE, 3), _LEVELS[name], np.float32)

    def streaks(rows: int, columns: int) -> Array:
        coarse = rng.normal(size=(rows, columns))
        return cv2.resize(coarse, _SIZE[::-1], interpolation=cv2.INTER_CUBIC)

    rings = np.sin(np.arange(_SIZE[0])[:, None] / rng.uniform(3, 9) + 2 * streaks(6, 4))
    shade = 1 + 0.07 * rings + 0.04 * streaks(200, 12) + 0.03 * streaks(4, 3)
    return np.asarray(shade[..., None] * (176, 128, 82) * rng.uniform(0.8, 1.15), np.float32)


def _photographed(rgb: Array, rng: np.random.Generator) -> RGB:
    noisy = (rgb + 2 * rng.standard_normal(rgb.shape, np.float32)).clip(0, 255).astype(np.uint8)
    _, jpeg = cv2.imencode(".jpg", noisy[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 90))
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
