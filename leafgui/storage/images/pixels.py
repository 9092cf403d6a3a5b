"""Any depth, colour space and transparency, turned into 8-bit RGB."""

import cv2
import numpy as np
from PIL import Image

from leafgui.core.arrays import RGB, Array

LIGHT_GREY = 200  # what is lighter than this would be lost on white
SENSOR_BITS = (8, 10, 12, 14, 16)

_BAND_PX = 1 << 18
_SAMPLED_SIDE_PX = 512
_WIDE_MODES = ("I", "F", "I;16", "I;16B", "I;16L", "I;16N")


def image_to_rgb(image: Image.Image) -> RGB:
    if image.mode in _WIDE_MODES:
        grey = np.asarray(image)
        rgb = samples_to_rgb(grey)
        if "transparency" not in image.info:
            return rgb
        return _flatten(rgb, (grey != image.info["transparency"]) * np.uint8(255))
    if image.has_transparency_data:
        return samples_to_rgb(_copy_out(image, "RGBA"))
    if image.mode in ("1", "L"):
        return samples_to_rgb(_copy_out(image, "L"))
    if image.mode == "LAB":
        return np.array(image.convert("RGB"))  # whole, as each call builds a colour transform
    return _copy_out(image, "RGB")


def samples_to_rgb(samples: Array) -> RGB:
    """From grey or RGB samples of any depth, with or without alpha after them."""
    samples = np.atleast_3d(samples)
    has_alpha = samples.shape[2] in (2, 4)
    colour = _to_8_bit(samples[..., :-1] if has_alpha else samples)
    if colour.shape[2] == 1:
        colour = cv2.cvtColor(colour, cv2.COLOR_GRAY2RGB)
    rgb = np.ascontiguousarray(colour)
    return _flatten(rgb, _to_8_bit(samples[..., -1])) if has_alpha else rgb


def upright(rgb: RGB, orientation: object) -> RGB:
    """Undoes an EXIF orientation."""
    if orientation in (5, 6, 7, 8):
        rgb = cv2.transpose(rgb)
    if orientation in (2, 6):
        return cv2.flip(rgb, 1, rgb)
    if orientation in (3, 7):
        return cv2.flip(rgb, -1, rgb)
    if orientation in (4, 8):
        return cv2.flip(rgb, 0, rgb)
    return rgb


def _bands(height: int, width: int) -> list[slice]:
    """Runs of rows small enough that a temporary copy of one costs nothing."""
    rows = max(1, _BAND_PX // width)
    return [slice(top, min(top + rows, height)) for top in range(0, height, rows)]


def _copy_out(image: Image.Image, mode: str) -> Array:
    """Band by band, since `np.asarray(image.convert(mode))` holds three more copies."""
    samples = np.empty((image.height, image.width, len(mode)), np.uint8)
    for rows in _bands(image.height, image.width):
        band = image.crop((0, rows.start, image.width, rows.stop))
        samples[rows] = np.atleast_3d(np.asarray(band if band.mode == mode else band.convert(mode)))
    return samples


def _to_8_bit(samples: Array) -> Array:
    if samples.dtype == np.uint8:
        return samples
    black, white = _black_and_white(samples)
    narrow = np.empty(samples.shape, np.uint8)
    for rows in _bands(*samples.shape[:2]):
        levels = (samples[rows].astype(np.float32) - black) * (255 / (white - black))
        narrow[rows] = np.nan_to_num(levels).clip(0, 255).round()
    return narrow


def _black_and_white(samples: Array) -> tuple[float, float]:
    """The narrowest usual range that holds the data: a 12-bit scan often comes in 16 bits."""
    is_float = samples.dtype.kind == "f"
    finite = np.isfinite(samples) if is_float else True
    lowest = float(samples.min(initial=0, where=finite))
    highest = float(samples.max(initial=0, where=finite))
    if is_float and highest < 2:  # nominally 0 to 1, but filters overshoot
        return lowest, max(highest, 1.0)
    whites = (2.0**bits - 1 for bits in SENSOR_BITS)
    return lowest, next((white for white in whites if highest <= white), highest)


def _flatten(rgb: RGB, alpha: Array) -> RGB:
    """Lays the picture, in place, on white, or on black if what is opaque is itself light."""
    if alpha.min() == 255:
        return rgb
    step = max(1, max(alpha.shape) // _SAMPLED_SIDE_PX)
    grey = cv2.cvtColor(rgb[::step, ::step], cv2.COLOR_RGB2GRAY)
    weights = alpha[::step, ::step].astype(float)
    # A sheet of paper with clear corners is light too, but it is its own background.
    is_cut_out = weights.mean() < 0.9 * 255
    is_light = (grey * weights).sum() > LIGHT_GREY * weights.sum()
    background = 0 if is_light and is_cut_out else 255
    for rows in _bands(*alpha.shape):
        cover = alpha[rows, :, None].astype(np.uint16)
        rgb[rows] = (rgb[rows] * cover + background * (255 - cover) + 127) // 255
    return rgb
