"""JPEG, PNG, BMP and WebP, which hold one page, and HEIC, which may hold several."""

from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image
from PIL.ExifTags import Base

from leafgui.core.arrays import RGB, Array
from leafgui.core.picture import Picture
from leafgui.storage.limits import CUT_OFF, RefusedError, check_pages, check_size
from leafgui.storage.pixels import image_to_rgb, samples_to_rgb, upright
from leafgui.storage.resolution import Resolution, read_exif, resolution_from, stated_resolution

FORMATS = ("JPEG", "PNG", "BMP", "WEBP")

_PNG_DEPTH_AT = 24
_PNG_GREY_FACTORS = {2: 85, 4: 17}
_WHITE_OF_14_BITS = 63  # in the top 8 bits of 16


def count_plain(stream: BinaryIO) -> int:
    Image.open(stream, formats=FORMATS)
    return 1


def load_plain(stream: BinaryIO, page: int, enough_px: int | None) -> Picture:
    check_pages(1, page)
    depth = stream.read(_PNG_DEPTH_AT + 1)[-1]
    image = Image.open(stream, formats=FORMATS)
    check_size(*image.size)
    if enough_px:
        factor = max(1, max(image.size) // enough_px)
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    image.load()
    exif = read_exif(image)
    resolution = stated_resolution(image, exif)
    if image.format == "PNG" and image.mode == "L" and "transparency" in image.info:
        # Pillow stretches 2- and 4-bit greys to 8 bits, but not the one that is transparent.
        clear = image.info["transparency"]
        image.info["transparency"] = min(255, clear * _PNG_GREY_FACTORS.get(depth, 1))
    rgb = image_to_rgb(image)
    if image.format == "PNG" and depth == 16 and lost_its_depth(image, rgb):
        rgb = samples_to_rgb(read_deep_colour(stream))
    del image
    return finish(rgb, resolution, exif.get(Base.Orientation))


def count_heif(stream: BinaryIO) -> int:
    import pillow_heif

    return len(pillow_heif.open_heif(stream))


def load_heif(stream: BinaryIO, page: int, _enough_px: int | None) -> Picture:
    import pillow_heif

    file = pillow_heif.open_heif(stream)
    check_pages(len(file), page)
    order = sorted(range(len(file)), key=lambda index: index != file.primary_index)
    image = file[order[page - 1]]
    check_size(*image.size)
    carrier = Image.new("1", (1, 1))
    carrier.info["exif"] = image.info.get("exif") or b""
    # The decoder has turned the picture already; the EXIF orientation only repeats that.
    return finish(samples_to_rgb(np.array(image)), resolution_from(read_exif(carrier)))


def lost_its_depth(image: Image.Image, rgb: RGB) -> bool:
    """Pillow keeps the top 8 bits of 16-bit colour, which leaves little of 10- or 12-bit data."""
    return image.mode in ("RGB", "RGBA") and rgb.max() <= _WHITE_OF_14_BITS


def read_deep_colour(stream: BinaryIO, frame: int = 0) -> Array:
    """RGB or RGBA samples at their full depth."""
    stream.seek(0)
    data = np.frombuffer(stream.read(), np.uint8)
    done, frames = cv2.imdecodemulti(data, cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not done:
        raise RefusedError(CUT_OFF)
    samples = np.atleast_3d(frames[0])
    samples[..., :3] = samples[..., 2::-1]
    return samples


def finish(rgb: RGB, resolution: Resolution | None, orientation: object = None) -> Picture:
    """The picture with square pixels, upright and tagged."""
    if resolution is None:
        return Picture(upright(rgb, orientation))
    height, width = rgb.shape[:2]
    size = resolution.square_size(width, height)
    if size != (width, height):
        check_size(*size)
        rgb = cv2.resize(rgb, size)
    return Picture(upright(rgb, orientation), resolution.tag(*size))
