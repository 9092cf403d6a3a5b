"""A leaf's portrait as another source might have shown it."""

from __future__ import annotations  # Or `np.random` would be imported at start-up.

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from leafgui.core.appearance.portrait import LEAF_PX, LeafPortrait
from leafgui.core.arrays import Array

FLAT, COARSE, UPSIDE_DOWN = "flat", "coarse", "upside down"
_COARSE_PX = (60, 160)
_PAPER = 200


def flat(leaf: LeafPortrait) -> LeafPortrait:
    """Its silhouette, which is all that some sources hold."""
    return LeafPortrait(np.zeros_like(leaf.grey), leaf.cover, np.zeros_like(leaf.colour))


def _coarse(leaf: LeafPortrait, rng: np.random.Generator) -> LeafPortrait:
    """From a small, dark and compressed photo."""
    side = int(rng.uniform(*_COARSE_PX))

    def shrunk(plane: Array) -> Array:
        return cv2.resize(plane, (side, side), interpolation=cv2.INTER_AREA)

    def enlarged(plane: Array) -> Array:
        return cv2.resize(plane, (LEAF_PX, LEAF_PX), interpolation=cv2.INTER_CUBIC)

    photo = _PAPER + (leaf.grey * rng.uniform(0.35, 1) - _PAPER) * leaf.cover
    _, file = cv2.imencode(".webp", shrunk(photo).astype(np.uint8), [cv2.IMWRITE_WEBP_QUALITY, 70])
    grey = enlarged(np.asarray(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE), np.float32))
    blurred = enlarged(cv2.GaussianBlur(shrunk(leaf.cover), (0, 0), 0.5))
    inside = blurred >= rng.uniform(0.35, 0.55) * blurred.max()
    return replace(leaf, grey=grey, cover=cv2.GaussianBlur(inside.astype(np.float32), (3, 3), 0.5))


def _upside_down(leaf: LeafPortrait, _: np.random.Generator) -> LeafPortrait:
    """With no stalk, its base may be taken for its tip."""
    return replace(leaf, grey=cv2.flip(leaf.grey, -1), cover=cv2.flip(leaf.cover, -1))


RESTYLINGS: dict[str, Callable[[LeafPortrait, np.random.Generator], LeafPortrait]] = {
    FLAT: lambda leaf, _: flat(leaf),
    COARSE: _coarse,
    UPSIDE_DOWN: _upside_down,
}
