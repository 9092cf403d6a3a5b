"""The formats that hold one page, such as JPEG and PNG, and HEIC, which may hold several."""

from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image
from PIL.ExifTags import Base

from leafgui.core.arrays import RGB, Array
from leafgui.core.picture import Picture
from leafgui.storage.images.limits import CUT_OFF, RefusedError, check_pages, check_size
from leafgui.storage.images.pixels import image_to_rgb, samples_to_rgb, upright
from leafgui.storage.images.resolution import (
    Resolution,
    read_exif,
    resolution_from,
    stated_resolution,
)

FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "GIF", "AVIF", "JPEG2000")

_JPEG_END, _JPEG_FILLER = b"\xff\xd9", 128
_PNG_DEPTH_AT = 24
_WHITE_OF_14_BITS = 63  # in the top 8 bits of 16


def count_plain(stream: BinaryIO) -> int:
    Image.open(stream, formats=FORMATS)
    return 1


def load_plain(stream: BinaryIO, page: int, enough_px: int | None) -> Picture:
    check_pages(1, page)
    image = Image.open(stream, formats=FORMATS)
    check_size(*image.size)
    if enough_px:
        factor = max(1, max(image.size) // enough_px)
        image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    if image.format in ("JPEG", "MPO") and image.mode != "CMYK" and not enough_px:
        rgb = _jpeg_to_rgb(stream)
    else:
        image.load()
        rgb = _png_to_rgb(image, stream) if image.format == "PNG" else image_to_rgb(image)
    exif = read_exif(image)
    resolution = stated_resolution(image, exif)
    del image
    return finish(rgb, resolution, exif.get(Base.Orientation))


def _jpeg_to_rgb(stream: BinaryIO) -> RGB:
    """The same pixels as Pillow's in half the time, since they need no repacking."""
    stream.seek(0)
    data = stream.read()
    rgb = _decoded_jpeg(data)
    if (rgb[-1, -1] == _JPEG_FILLER).all():
        # Grey may stand for data that ran out. Only then would more data change the picture.
        body, end, rest = data.rpartition(_JPEG_END)
        if end and not np.array_equal(rgb, _decoded_jpeg(body + bytes(1024) + end + rest)):
            raise RefusedError(CUT_OFF)
    return rgb


def _decoded_jpeg(data: bytes) -> RGB:
    flags = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION
    rgb = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if rgb is None:
        raise RefusedError(CUT_OFF)
    return rgb


def _png_to_rgb(image: Image.Image, stream: BinaryIO) -> RGB:
    """Pillow brings every depth to 8 bits, but not the colour that stands for transparent."""
    stream.seek(_PNG_DEPTH_AT)
    depth = stream.read(1)[0]
    clear = image.info.get("transparency")
    if clear is not None and image.mode == "L":
        image.info["transparency"] = min(255, clear * 255 // (2**depth - 1))
    if depth == 16 and (lost_its_depth(image) or (clear is not None and image.mode == "RGB")):
        return samples_to_rgb(read_deep_colour(stream))
    return image_to_rgb(image)


def count_heif(stream: BinaryIO) -> int:
    return len(_open_heif(stream))


def load_heif(stream: BinaryIO, page: int, _enough_px: int | None) -> Picture:
    file = _open_heif(stream)
    check_pages(len(file), page)
    order = sorted(range(len(file)), key=lambda index: index != file.primary_index)
    image = file[order[page - 1]]
    check_size(*image.size)
    carrier = Image.new("1", (1, 1))
    carrier.info["exif"] = image.info.get("exif") or b""
    resolution = resolution_from([read_exif(carrier)], image.size)
    # The decoder has turned the picture already; the EXIF orientation only repeats that.
    return finish(samples_to_rgb(np.array(image)), resolution)


def _open_heif(stream: BinaryIO) -> Any:
    try:
        import pillow_heif
    except ModuleNotFoundError as error:  # The folder app can be built without its GPL codec.
        raise RefusedError(
            "this copy of Leafgui was built without HEIC; save the picture as JPEG or PNG"
        ) from error
    return pillow_heif.open_heif(stream)


def lost_its_depth(image: Image.Image) -> bool:
    """Pillow keeps the top 8 bits of 16-bit colour, which leaves little of 10- or 12-bit data."""
    if image.mode not in ("RGB", "RGBA"):
        return False
    counts = np.reshape(image.histogram(), (-1, 256))
    return not counts[:3, _WHITE_OF_14_BITS + 1 :].any()


def read_deep_colour(stream: BinaryIO, frame: int = 0) -> Array:
    """Grey, RGB or RGBA samples at their full depth."""
    stream.seek(0)
    data = np.frombuffer(stream.read(), np.uint8)
    done, frames = cv2.imdecodemulti(data, cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not done:
        raise RefusedError(CUT_OFF)
    samples = np.atleast_3d(frames[0])
    samples[..., :3] = samples[..., 2::-1]  # OpenCV puts blue first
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
