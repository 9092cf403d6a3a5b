"""Carry regions found in a reduced copy back to the picture, redrawing their edges there."""

from collections.abc import Iterable, Iterator
from math import prod

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.geometry.morphology import SQUARE
from leafgui.core.geometry.region import Region

_MARGIN_PX = 5
_WINDOW = (7, 7)
_BATCH_PX = 1 << 16
_MOST_LOST_SHARE = 0.003


def enlarge(regions: Iterable[Region], small: RGB, rgb: RGB) -> Iterator[Region]:
    """Regions of `small` as regions of `rgb`, of which it is a reduced copy."""
    for region in regions:
        yield region if small.shape == rgb.shape else refined(region, small, rgb)


def stretched(region: Region, small: RGB, rgb: RGB) -> Region:
    """A region of `small` as a region of `rgb`, with its edge only smoothed."""
    zoom = np.divide(rgb.shape[1::-1], small.shape[1::-1])
    start = np.array(region.bbox[:2])
    corner, end = np.rint([start * zoom, (start + region.bbox[2:]) * zoom]).astype(int)
    levels = cv2.resize(region.mask.view(np.uint8) * np.uint8(255), (end - corner).tolist())
    cv2.threshold(levels, 127, 1, cv2.THRESH_BINARY, dst=levels)
    return Region(levels.view(bool), *corner.tolist())


def refined(region: Region, small: RGB, rgb: RGB) -> Region:
    """A region of `small` as one piece of `rgb`, with its edges and holes redrawn there."""
    start = np.maximum(np.array(region.bbox[:2]) - _MARGIN_PX, 0)
    stop = np.minimum(np.add(region.bbox[:2], region.bbox[2:]) + _MARGIN_PX, small.shape[1::-1])
    padded = Region(region.within((*start.tolist(), *(stop - start).tolist())), *start.tolist())
    fine = stretched(padded, small, rgb)
    _redraw(fine, rgb, padded.mask.view(np.uint8), padded.crop(small))
    if not _keep_main_piece(fine.mask, _MOST_LOST_SHARE):
        # A pale stalk or axis has faded out, so the coarse drawing of the thin parts stands.
        coarse = padded.mask.view(np.uint8)
        thin = coarse - cv2.morphologyEx(coarse, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        bridges = Region(cv2.dilate(thin, SQUARE).view(bool) & padded.mask, padded.x, padded.y)
        np.logical_or(fine.mask, stretched(bridges, small, rgb).mask, out=fine.mask)
        if not _keep_main_piece(fine.mask, 10 * _MOST_LOST_SHARE):
            return stretched(region, small, rgb)
    return fine.trimmed()


def _redraw(fine: Region, rgb: RGB, coarse: Array, small: RGB) -> None:
    """Pixels near the coarse edge go to the nearer of the colours on its two sides."""
    core, reach = cv2.erode(coarse, SQUARE), cv2.dilate(coarse, SQUARE)
    cells = np.flatnonzero(reach > core)
    inside = _local_mean(small, core, coarse, cells)
    outside = _local_mean(small, 1 - reach, 1 - coarse, cells)
    towards_leaf = inside - outside
    levels = np.einsum("ij,ij->i", towards_leaf, (inside + outside) / 2)

    # A cell's pixels are read and written as one block, which is far quicker than one by one.
    rows, columns = np.divmod(cells, coarse.shape[1])
    tops, own_rows = _spans(rows, coarse.shape[0], fine.mask.shape[0])
    lefts, own_columns = _spans(columns, coarse.shape[1], fine.mask.shape[1])
    block = own_rows.shape[1], own_columns.shape[1]
    colours = sliding_window_view(fine.crop(rgb), (*block, 3))[:, :, 0]
    masks = sliding_window_view(fine.mask, block, writeable=True)
    step = 1 + _BATCH_PX // prod(block)
    for batch in (slice(first, first + step) for first in range(0, len(cells), step)):
        at = tops[batch], lefts[batch]
        pixels = colours[at].reshape(-1, prod(block), 3).astype(np.float32)
        leafward = (pixels @ towards_leaf[batch, :, None]).reshape(-1, *block)
        own = own_rows[batch, :, None] & own_columns[batch, None]
        masks[at] = (own & (leafward > levels[batch, None, None])) | (~own & masks[at])


def _spans(cells: Array, count: int, side_px: int) -> tuple[Array, Mask]:
    """Where each of some cells starts, of `count` along a side, and which pixels are its own.

    All are given the span of the widest. What that adds is the next cell's, which comes later.
    """
    widest = -(-side_px // count)
    starts = np.minimum(np.rint(np.arange(count) * side_px / count).astype(int), side_px - widest)
    widths = np.diff(starts, append=side_px)
    return starts[cells], np.arange(widest) < widths[cells, None]


def _local_mean(colours: RGB, pure: Array, mixed: Array, cells: Array) -> Array:
    """The mean colour about each cell: of pure pixels, or of mixed ones where there are few."""

    def sums(where: Array) -> Array:
        weighted = cv2.copyTo(with_ones, where)
        total = cv2.boxFilter(weighted, cv2.CV_16U, _WINDOW, normalize=False)
        return total.reshape(-1, 4).take(cells, axis=0).astype(np.float32)

    with_ones = cv2.merge([colours, np.ones_like(pure)])
    total = sums(pure) + 0.01 * sums(mixed)
    return np.asarray(total[:, :3] / (total[:, 3:] + 1e-6))


def _keep_main_piece(mask: Mask, most_lost_share: float) -> bool:
    """Clear all but the largest piece, unless too much would go. It needs no label image."""
    pixels = mask.view(np.uint8)
    contours, _ = cv2.findContours(pixels, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return False
    seed = max(contours, key=cv2.contourArea)[0, 0].tolist()
    total = cv2.countNonZero(pixels)
    kept, *_ = cv2.floodFill(pixels, None, seed, (2,), flags=8)
    whole = total - kept <= most_lost_share * total
    cv2.threshold(pixels, int(whole), 1, cv2.THRESH_BINARY, dst=pixels)
    return whole
