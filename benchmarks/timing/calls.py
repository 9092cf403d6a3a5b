"""Trials of single calls: ours, and then the peer's on the same input."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from benchmarks.timing.cost import Cost, call_cost
from leafgui.core.analysis import analyse
from leafgui.core.arrays import Array
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.region_moments import REGION_ZERNIKE, zernike_magnitudes
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.identify.identify import Identifier, Search

_HARMONICS = int(FOURIER.settings["harmonics"])
_ORDER, _SIDE_PX = 20, 256
_PAGE_REPEATS, _LEAF_REPEATS = 3, 9


def matches(*paths: str) -> Cost:
    identifier = Identifier(Search(), Task())

    def identify(path: str) -> object:
        return identifier.answers(analyse(load_picture(PictureFile(Path(path))), Recipe()), Task())

    return call_cost([partial(identify, path) for path in paths], _PAGE_REPEATS)


def decoding(*paths: str) -> Cost:
    def decode(path: str) -> Array:
        with Image.open(path) as image:
            return np.asarray(image)

    return call_cost([partial(decode, path) for path in paths], _PAGE_REPEATS)


def fourier(path: str) -> Cost:
    return _over_leaves(path, lambda leaf: partial(FOURIER.describe, leaf))


def pyefd_fourier(path: str) -> Cost:
    from pyefd import elliptic_fourier_descriptors

    describe = partial(elliptic_fourier_descriptors, order=_HARMONICS, normalize=True)
    return _over_leaves(path, lambda leaf: partial(describe, leaf.outline))


def zernike_of_every_pixel(path: str) -> Cost:
    def describe(mask: Array) -> object:
        return zernike_magnitudes(mask.astype(np.float32), _ORDER, "over")

    return _over_leaves(path, lambda leaf: partial(describe, _in_square(leaf).mask))


def zernike_descriptor(path: str) -> Cost:
    describe = REGION_ZERNIKE.with_settings({"order": _ORDER}).describe
    return _over_leaves(path, lambda leaf: partial(describe, _in_square(leaf)))


def mahotas_zernike(path: str) -> Cost:
    from mahotas.features import zernike_moments

    middle = ((_SIDE_PX - 1) / 2,) * 2
    describe = partial(zernike_moments, radius=_SIDE_PX / 2, degree=_ORDER, cm=middle)
    return _over_leaves(path, lambda leaf: partial(describe, _in_square(leaf).mask))


def _over_leaves(path: str, call_for: Callable[[Cutout], Callable[[], object]]) -> Cost:
    leaves = analyse(load_picture(PictureFile(Path(path))), Recipe()).leaves
    calls = [call_for(leaf.cutout) for leaf in leaves]
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak of finding the leaves.
    return call_cost(calls, _LEAF_REPEATS)


def _in_square(leaf: Cutout) -> Cutout:
    """The leaf, just inside the disk that fills the square."""
    (x, y), radius = cv2.minEnclosingCircle(leaf.outline.astype(np.float32))
    zoom = (_SIDE_PX / 2 - 1) / radius
    outline = (leaf.outline - (x, y)) * zoom + (_SIDE_PX - 1) / 2
    mask = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    cv2.fillPoly(mask, [np.rint(outline).astype(np.int32)], (1,))
    return Cutout.from_mask(np.dstack([mask] * 3), mask.view(bool))
