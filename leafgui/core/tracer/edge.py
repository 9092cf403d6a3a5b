"""Drawing a guess in the picture's own pixels, which show teeth that its cells are too coarse for.

Near the edge, the model's log odds are added to those of a linear discriminant between the colours
on its two sides. So colour decides where the sides differ, and the model where they look alike.
"""

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Matrix
from leafgui.core.geometry.morphology import dilated
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink

_WORKING_PX = 512
# These three are in the pixels of the working copy.
_REACH_PX = 4  # How far the edge may move.
_MIXED_PX = 1  # Colours this near to the edge belong to neither side.
_WINDOW_PX = 15
_NOISE = 8  # Grey levels by which any colour may vary.
_MOST_EVIDENCE = 10  # As log odds, so that colour cannot overrule a model that is sure.


def drawn(logits: Matrix, picture: Picture) -> Region:
    """The pixels of a guess, in any number of pieces."""
    small = shrink(picture.rgb, _WORKING_PX)
    odds = cv2.resize(logits, small.shape[1::-1])
    near = Region(_grown(odds > 0, _REACH_PX + _MIXED_PX + 2)).trimmed()
    if not near.mask.size:
        return near
    odds = near.crop(odds)
    band = _grown(odds > 0, _REACH_PX) & _grown(odds <= 0, _REACH_PX)
    slopes, levels = _discriminants(near.crop(small), odds > 0, band)

    zoom = np.divide(picture.rgb.shape[1::-1], small.shape[1::-1])
    start = np.array(near.bbox[:2])
    corner, end = np.rint([start * zoom, (start + near.bbox[2:]) * zoom]).astype(int)
    size = (end - corner).tolist()
    fine_odds = cv2.resize(odds, size)
    region = Region(fine_odds > 0, *corner.tolist())

    numbers = np.zeros(band.shape, np.int32)
    numbers[band] = np.arange(len(levels))
    doubtful = cv2.resize(band.view(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT)
    pixels = np.flatnonzero(doubtful.view(bool))
    ys, xs = np.divmod(pixels, size[0])
    rows, columns = (
        (2 * np.arange(fine) + 1) * coarse // (2 * fine)
        for fine, coarse in zip(region.mask.shape, band.shape, strict=True)
    )
    cells = numbers[rows[ys], columns[xs]]
    colours = region.crop(picture.rgb)[ys, xs]
    evidence = np.einsum("ij,ij->i", colours, slopes.take(cells, axis=0)) - levels[cells]
    evidence = np.clip(evidence, -_MOST_EVIDENCE, _MOST_EVIDENCE)
    region.mask.put(pixels, fine_odds.take(pixels) + evidence > 0)
    return region


def _discriminants(rgb: RGB, inside: Array, band: Array) -> tuple[Matrix, Array]:
    """For each pixel of the band, `colour @ slope - level` is the log odds of being inside."""
    colours = rgb.astype(np.float32)
    cells = np.flatnonzero(band)

    def about_each(image: Array) -> Array:
        sums = cv2.boxFilter(image, -1, (_WINDOW_PX, _WINDOW_PX), normalize=False)
        return sums.reshape(band.size, -1).take(cells, axis=0)

    def side(mask: Array) -> tuple[Matrix, Array]:
        # A stalk is too thin to have pure pixels, so the mixed ones count for a little.
        weights = (~_grown(~mask, _MIXED_PX) + 0.02 * mask).astype(np.float32)
        weighted = cv2.multiply(colours, cv2.merge([weights] * 3))
        total = about_each(weights) + 1e-6
        mean = about_each(weighted) / total
        products = [cv2.multiply(weighted, cv2.merge([plane] * 3)) for plane in cv2.split(colours)]
        squares = np.stack([about_each(each) / total for each in products], axis=1)
        return mean, squares - mean[:, :, None] * mean[:, None]

    (leaf, leaf_spread), (ground, ground_spread) = side(inside), side(~inside)
    spread = (leaf_spread + ground_spread) / 2 + _NOISE**2 * np.eye(3, dtype=np.float32)
    slopes = np.linalg.solve(spread, (leaf - ground)[..., None])[..., 0]
    return slopes, np.einsum("ij,ij->i", slopes, (leaf + ground) / 2)


def _grown(mask: Array, by_px: int) -> Array:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * by_px + 1,) * 2)
    return dilated(mask, disc)
