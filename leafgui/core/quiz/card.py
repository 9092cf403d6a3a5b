"""The picture of a leaf that both the player and the machine get."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.picture import shrink
from leafgui.core.pose import axis_angle
from leafgui.core.pressed import BLADE, STALK, Pressed

SIDE_PX = 560
_MARGIN_PX = 16
_INK = (38, 50, 56)
_FRINGE_PX = 3
_FILL_SIGMA_PX = 3
_LEAST_COVER = 0.35  # Under a half, so that a thin rachis still joins its leaflets.


def card(leaf: Pressed, in_colour: bool) -> Pressed:
    """The leaf upright on a white square, with no trace of its size, turn or background."""
    warp = _upright(leaf)
    blade = _warped(np.uint8(255) * (leaf.parts == BLADE), warp) / np.float32(255)
    cover = _warped(np.uint8(255) * (leaf.parts > 0), warp) / np.float32(255)
    paint = _without_fringe(_warped(leaf.rgb, warp), cover) if in_colour else np.array(_INK)
    rgb = np.rint(255 + cover[..., None] * (paint - 255)).astype(np.uint8)
    parts = np.where(blade > _LEAST_COVER * blade.max(), BLADE, STALK * (cover > _LEAST_COVER))
    return Pressed(rgb, parts)


def _upright(leaf: Pressed) -> Matrix:
    """The warp that fills the card: the stalk or, without one, the tapering end points down."""
    tissue = np.argwhere(leaf.parts)[:, ::-1]
    stalk = np.argwhere(leaf.parts == STALK)[:, ::-1]
    if len(stalk):
        x, y = tissue.mean(axis=0) - stalk.mean(axis=0)
        heading = float(np.arctan2(y, x))
    else:
        heading = axis_angle(leaf.cutout.outline) + np.pi
    turn = -np.pi / 2 - heading
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    turned = cv2.convexHull(tissue.astype(np.int32))[:, 0] @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    zoom = (SIDE_PX - 2 * _MARGIN_PX) / ((high - low).max() + 1)
    return np.column_stack([zoom * rotation, (SIDE_PX - 1 - zoom * (low + high)) / 2])


def _warped(image: Array, warp: Matrix) -> Array:
    # Warping skips pixels where it shrinks, so a large crop is averaged down first.
    zoom = float(np.linalg.norm(warp[:, 0]))
    small = shrink(image, int(np.ceil(max(image.shape[:2]) * zoom)))
    stride = np.divide(image.shape[1::-1], small.shape[1::-1])
    linear, shift = warp[:, :2], warp[:, 2]
    warp = np.column_stack([linear * stride, shift + linear @ (stride - 1) / 2])
    return cv2.warpAffine(small, warp, (SIDE_PX, SIDE_PX))


def _without_fringe(rgb: Array, cover: Array) -> Array:
    """Edge pixels are tinted by the paper behind them, so they take the colour from within."""
    reach = np.ones((2 * _FRINGE_PX + 1,) * 2, np.uint8)
    inner = cv2.erode((cover > 0.99).astype(np.float32), reach)
    weight = cv2.GaussianBlur(inner, (0, 0), _FILL_SIGMA_PX)[..., None]
    spread = cv2.GaussianBlur(rgb * inner[..., None], (0, 0), _FILL_SIGMA_PX)
    # Parts too thin to have an inside take the leaf's usual colour.
    usual = np.median(rgb[cover >= cover.max()], axis=0).astype(np.float32)
    filled = (spread + 1e-3 * usual) / (weight + 1e-3)
    return np.where(inner[..., None] > 0, rgb, filled)
