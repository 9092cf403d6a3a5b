"""Carry regions found in a reduced copy back to the picture, redrawing their edges there."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.region import Region

_MARGIN_PX = 5
_SQUARE = np.ones((3, 3), np.uint8)


def enlarge(regions: Iterable[Region], small: RGB, rgb: RGB) -> Iterator[Region]:
    """Regions of `small` as regions of `rgb`, of which it is a reduced copy."""
    if small.shape == rgb.shape:
        yield from regions
        return
    for region in regions:
        yield from _enlarged(region, small, rgb).parts(most=1)


def _enlarged(region: Region, small: RGB, rgb: RGB) -> Region:
    """Pixels near the coarse edge go to the nearer of the colours on its two sides."""
    limit = np.array(small.shape[1::-1])
    zoom = np.array(rgb.shape[1::-1]) / limit
    start = np.maximum(np.array(region.bbox[:2]) - _MARGIN_PX, 0)
    stop = np.minimum(np.add(region.bbox[:2], region.bbox[2:]) + _MARGIN_PX, limit)
    coarse = region.within((*start.tolist(), *(stop - start).tolist())).view(np.uint8)
    colours = small[start[1] : stop[1], start[0] : stop[0]].astype(np.float32)
    core, reach = cv2.erode(coarse, _SQUARE), cv2.dilate(coarse, _SQUARE)
    inside = _local_mean(colours, core + 0.01 * coarse)
    outside = _local_mean(colours, 1.0 - reach)

    (left, top), (right, bottom) = np.rint([start * zoom, stop * zoom]).astype(int).tolist()
    zones = cv2.resize(
        core + reach, (right - left, bottom - top), interpolation=cv2.INTER_NEAREST_EXACT
    )
    mask: Mask = zones == 2
    ys, xs = np.divmod(np.flatnonzero(zones == 1), right - left)
    cell = ys * len(coarse) // (bottom - top), xs * coarse.shape[1] // (right - left)
    towards_leaf, middle = (inside - outside)[cell], ((inside + outside) / 2)[cell]
    mask[ys, xs] = np.einsum("ij,ij->i", rgb[ys + top, xs + left] - middle, towards_leaf) > 0
    return Region(mask, left, top)


def _local_mean(colours: Array, weights: Array) -> Array:
    weights = weights.astype(np.float32)
    total = cv2.blur(colours * weights[..., None], (7, 7))
    return np.asarray(total / (cv2.blur(weights, (7, 7))[..., None] + 1e-6))
