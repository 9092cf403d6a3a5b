"""The picture of a leaf that both the player and the machine get."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Matrix
from leafgui.core.cutout import WHITE_LEAF
from leafgui.core.geometry.morphology import square
from leafgui.core.picture import shrink
from leafgui.core.pressed import BLADE, STALK, Pressed

SIDE_PX = 560
_MARGIN_PX = 16
_INK, _WHITE = (38, 50, 56), (255, 255, 255)
_FRINGE_PX = 3
_FILL_STEP_PX = 4
_SAMPLE_STEP = 8
_LEAST_COVER = 0.35  # Under a half, so that a thin rachis still joins its leaflets.


def card(leaf: Pressed, in_colour: bool) -> Pressed:
    """The leaf upright on a white square, with no trace of its size, turn or background."""
    warp = _upright(leaf)
    blade = _warped(np.uint8(255) * (leaf.parts == BLADE), warp)
    cover = _warped(np.uint8(255) * (leaf.parts > 0), warp)
    parts = STALK * (cover > int(_LEAST_COVER * 255))
    parts[blade > int(_LEAST_COVER * blade.max())] = BLADE
    paint = _colours(leaf, warp, cover, parts) if in_colour else _flat(_INK)
    share = cover / np.float32(255)
    return Pressed(cv2.blendLinear(paint, _flat(_WHITE), share, 1 - share), parts)


def _upright(leaf: Pressed) -> Matrix:
    """The warp that fills the card, and stands the leaf on its base."""
    turn = leaf.cutout.axis.turn_upright
    rotation = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]])
    edges, _ = cv2.findContours(leaf.parts, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    turned = np.concatenate(edges)[:, 0] @ rotation.T
    low, high = turned.min(axis=0), turned.max(axis=0)
    zoom = (SIDE_PX - 2 * _MARGIN_PX) / ((high - low).max() + 1)
    return np.column_stack([zoom * rotation, (SIDE_PX - 1 - zoom * (low + high)) / 2])


def _flat(colour: Sequence[int]) -> RGB:
    return np.tile(np.array(colour, np.uint8), (SIDE_PX, SIDE_PX, 1))


def _warped(image: Array, warp: Matrix) -> Array:
    # Warping skips pixels where it shrinks, so a large crop is averaged down first.
    zoom = float(np.linalg.norm(warp[:, 0]))
    small = shrink(image, int(np.ceil(max(image.shape[:2]) * zoom)))
    stride = np.divide(image.shape[1::-1], small.shape[1::-1])
    linear, shift = warp[:, :2], warp[:, 2]
    warp = np.column_stack([linear * stride, shift + linear @ (stride - 1) / 2])
    return cv2.warpAffine(small, warp, (SIDE_PX, SIDE_PX))


def _colours(leaf: Pressed, warp: Matrix, cover: Array, parts: Array) -> RGB:
    """Paper tints the edge, and its shadow clings to stalks: both take the colour from within."""
    rgb = _warped(leaf.rgb, warp)
    usual = np.median(rgb[cover == cover.max()][::_SAMPLE_STEP], axis=0)
    if usual.min() > WHITE_LEAF:
        return _flat(_INK)
    own, stalk = cover == 255, parts == STALK
    paper = leaf.rgb[::_SAMPLE_STEP, ::_SAMPLE_STEP][
        leaf.parts[::_SAMPLE_STEP, ::_SAMPLE_STEP] == 0
    ]
    if len(paper):
        pixels = rgb[stalk]
        own[stalk] &= _tint_gap(pixels, np.median(paper, axis=0)) >= _tint_gap(pixels, usual)
    inner = cv2.erode(own.view(np.uint8), square(_FRINGE_PX))
    return cv2.copyTo(rgb, inner, _spread(rgb, inner, usual))


def _tint_gap(pixels: Array, colour: Array) -> Array:
    """How far apart colours are, whatever their brightness."""
    ours, theirs = ((each + 1.0) / (each + 1.0).sum(-1, keepdims=True) for each in (pixels, colour))
    return np.asarray(np.linalg.norm(ours - theirs, axis=-1))


def _spread(rgb: RGB, inner: Array, usual: Array) -> RGB:
    """The inner colours, blurred outwards. Parts too thin to have an inside get the usual one."""

    def blurred(image: Array) -> Array:
        small = shrink(image, SIDE_PX // _FILL_STEP_PX).astype(np.float32)
        return cv2.GaussianBlur(small, (0, 0), 1)

    weight = blurred(inner * np.uint8(255))[..., None] / 255
    filled = (blurred(cv2.copyTo(rgb, inner)) + 0.01 * usual) / (weight + 0.01)
    return cv2.resize(cv2.convertScaleAbs(filled), (SIDE_PX, SIDE_PX))
