"""The pages of a TIFF."""

import io
from dataclasses import replace
from typing import Any, BinaryIO

import cv2
from PIL import Image, TiffImagePlugin
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import ImageFileDirectory_v2

from leafgui.core.picture import Picture
from leafgui.storage.images.imagej import imagej_resolution
from leafgui.storage.images.limits import CUT_OFF, MAX_PAGES, RefusedError, check_pages, check_size
from leafgui.storage.images.pixels import image_to_rgb, samples_to_rgb
from leafgui.storage.images.raster import finish, lost_its_depth, read_deep_colour
from leafgui.storage.images.raw import refuse_raw_tiff
from leafgui.storage.images.resolution import read_exif, resolution_from

_THUMBNAIL_OR_MASK = 0b101
_OLD_STYLE_THUMBNAIL = 2
_WHITE_IS_ZERO = 0
_SEPARATE_PLANES = 2
_SIGNED = 2
_BIG_TIFF = 43
_MAX_FRAMES = 10 * MAX_PAGES  # each page may bring a pyramid of smaller copies

# Pillow's own reader of uncompressed files scrambles 16-bit planes.
TiffImagePlugin.READ_LIBTIFF = True


def count_tiff(stream: BinaryIO) -> int:
    return len(_pages(stream))


def load_tiff(stream: BinaryIO, page: int, _enough_px: int | None) -> Picture:
    pages = _pages(stream)
    check_pages(len(pages), page)
    frame, tags = pages[page - 1]
    if not (Base.StripOffsets in tags or Base.TileOffsets in tags):
        raise RefusedError(CUT_OFF)
    check_size(tags[Base.ImageWidth], tags[Base.ImageLength])
    if _end_of_pixels(tags) > stream.seek(0, io.SEEK_END):
        raise RefusedError(CUT_OFF)

    exif: dict[int, Any] = dict(tags)
    bits = max(tags.get(Base.BitsPerSample, (1,)))
    channels = tags.get(Base.SamplesPerPixel, 1)
    is_planar = channels > 1 and tags.get(Base.PlanarConfiguration) == _SEPARATE_PLANES
    is_signed = _SIGNED in tags.get(Base.SampleFormat, ())
    if bits > 16 or is_signed:  # Pillow lacks most of these, and misreads others
        if is_planar:
            raise RefusedError(f"{bits}-bit colour in separate planes is not supported")
        rgb = samples_to_rgb(read_deep_colour(stream, frame))
    else:
        image = Image.open(stream, formats=["TIFF"])
        image.seek(frame)
        exif |= read_exif(image)
        image.load()
        # OpenCV scrambles deep colour that is stored plane by plane.
        if bits == 16 and not is_planar and lost_its_depth(image):
            rgb = samples_to_rgb(read_deep_colour(stream, frame))
        else:
            rgb = image_to_rgb(image)
        del image
    if bits > 8 and tags.get(Base.PhotometricInterpretation) == _WHITE_IS_ZERO:
        cv2.bitwise_not(rgb, rgb)  # Pillow does this only up to 8 bits

    description = pages[0][1].get(Base.ImageDescription)  # one for a whole stack
    size = tags[Base.ImageWidth], tags[Base.ImageLength]
    resolution = imagej_resolution(description, exif) or resolution_from([exif], size)
    # Both decoders turn a TIFF upright themselves, so the resolution has to turn with it.
    if resolution and tags.get(Base.Orientation) in (5, 6, 7, 8):
        resolution = replace(resolution, x_dpi=resolution.y_dpi, y_dpi=resolution.x_dpi)
    return finish(rgb, resolution)


def _pages(stream: BinaryIO) -> list[tuple[int, ImageFileDirectory_v2]]:
    """Each page's frame number and tags. A cut in the file is one last page, which fails."""
    header = stream.read(16)
    header = header if header[2] == _BIG_TIFF else header[:8]
    frames: dict[int, ImageFileDirectory_v2] = {}
    offset = ImageFileDirectory_v2(header).next
    while offset and offset not in frames:
        if len(frames) == _MAX_FRAMES:
            check_pages(len(frames))
        tags = frames[offset] = _directory(stream, header, offset)
        offset = tags.next
    # Most raw files keep the sensor's data in a directory under that of their preview.
    nested = [at for tags in frames.values() for at in tags.get(Base.SubIFDs, ())][:_MAX_FRAMES]
    refuse_raw_tiff([*frames.values(), *(_directory(stream, header, at) for at in nested)])
    numbered = list(enumerate(frames.values()))
    return [(frame, tags) for frame, tags in numbered if _is_page(tags)] or numbered[:1]


def _directory(stream: BinaryIO, header: bytes, offset: int) -> ImageFileDirectory_v2:
    tags = ImageFileDirectory_v2(header)
    stream.seek(offset)
    tags.load(stream)
    return tags


def _is_page(tags: ImageFileDirectory_v2) -> bool:
    return not (
        tags.get(Base.NewSubfileType, 0) & _THUMBNAIL_OR_MASK
        or tags.get(Base.SubfileType) == _OLD_STYLE_THUMBNAIL
    )


def _end_of_pixels(tags: ImageFileDirectory_v2) -> int:
    starts = tags.get(Base.StripOffsets) or tags.get(Base.TileOffsets, ())
    lengths = tags.get(Base.StripByteCounts) or tags.get(Base.TileByteCounts, ())
    return max(map(sum, zip(starts, lengths, strict=False)), default=0)
