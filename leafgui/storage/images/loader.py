"""One loader for every picture format, and the coding of Leafgui's own small pictures."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image

from leafgui import LeafguiError
from leafgui.core.arrays import RGB, Array
from leafgui.core.picture import Picture, shrink
from leafgui.storage.images.limits import CUT_OFF, RefusedError, check_pages, check_size
from leafgui.storage.images.pdf import count_pdf, load_pdf, render_pdf, version_1_pdf_size
from leafgui.storage.images.raster import count_heif, count_plain, load_heif, load_plain
from leafgui.storage.images.raw import refuse_raw_header
from leafgui.storage.images.resolution import Size
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.images.tiff import count_tiff, load_tiff

JPEG_QUALITY = 92

_HEAD_BYTES = 1024

# `check_size` takes the place of Pillow's guard, which would refuse a large herbarium scan.
Image.MAX_IMAGE_PIXELS = None
# Damaged tags either do no harm, or end in a PictureError that names the file.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


class PictureError(LeafguiError):
    """A file that cannot be loaded. The message names it and the cause."""


class _Decoder(NamedTuple):
    signature: bytes  # a pattern for the file's first bytes, as extensions often lie
    count: Callable[[BinaryIO], int]
    load: Callable[[BinaryIO, int, int | None], Picture]  # stream, page, a long side that will do


_PLAIN_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0{3}",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF": rb"....ftyp(m[is]f1(....){1,6})?avi[fs]",
    "JPEG 2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
}
_FORMATS = (
    _Decoder(b"|".join(_PLAIN_SIGNATURES.values()), count_plain, load_plain),
    _Decoder(rb"II[*+]\0|MM\0[*+]", count_tiff, load_tiff),
    _Decoder(rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)", count_heif, load_heif),
    _Decoder(rb".*%PDF-", count_pdf, load_pdf),
)


def count_pages(file: PictureFile) -> int:
    """Read from the headers alone."""
    with _opened(file) as (stream, kind):
        count = kind.count(stream)
        check_pages(count)
        return count


def load_picture(file: PictureFile, page: int = 1) -> Picture:
    """One page, counting from 1."""
    with _opened(file, page) as (stream, kind):
        return kind.load(stream, page, None)


def load_thumbnail(file: PictureFile, page: int, longest_px: int) -> RGB:
    """A small copy of a page, decoded at low resolution where the format allows."""
    with _opened(file, page) as (stream, kind):
        return shrink(kind.load(stream, page, longest_px).rgb, longest_px)


def version_1_size(file: PictureFile, page: int) -> Size | None:
    """The size that stored formats of version 1 take a PDF's page to have. None if it is no PDF."""
    with _opened(file, page) as (stream, kind):
        return version_1_pdf_size(stream, page) if kind.load is load_pdf else None


def render_page(file: PictureFile, page: int, size: Size) -> RGB:
    """A PDF's page at a size of the caller's choosing."""
    with _opened(file, page) as (stream, _):
        return render_pdf(stream, page, size)


def sha256(file: PictureFile) -> str:
    """The hash of a file's content, by which it is known wherever it moves."""
    with _explained(str(file)):
        return file.sha256()


def encode_png(image: Array, dpi: float | None = None) -> bytes:
    """From RGB, RGBA, grey or a mask, each of which `decode` gives back exactly."""
    buffer = io.BytesIO()
    Image.fromarray(image).save(buffer, "PNG", compress_level=3, dpi=dpi and (dpi, dpi))
    return buffer.getvalue()


def encode_jpeg(rgb: RGB) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(rgb).save(buffer, "JPEG", quality=JPEG_QUALITY)
    return buffer.getvalue()


def decode(data: bytes) -> Array:
    """The array in a file that `encode_png` or `encode_jpeg` made."""
    with _explained("A stored picture"):
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        check_size(*image.size)
        # Pillow's own booleans hold 255 for true, which would show through `view`.
        return np.array(image.convert("L")) > 0 if image.mode == "1" else np.array(image)


@contextmanager
def _opened(file: PictureFile, page: int = 1) -> Iterator[tuple[BinaryIO, _Decoder]]:
    label = str(file) if page == 1 else f"{file}, page {page}"
    with _explained(label), file.open() as stream:
        head = stream.read(_HEAD_BYTES)
        stream.seek(0)
        yield stream, _recognise(head, file.name)


def _recognise(head: bytes, name: str) -> _Decoder:
    if not head:
        raise RefusedError("the file is empty")
    refuse_raw_header(head)
    for kind in _FORMATS:
        if re.match(kind.signature, head, re.DOTALL):
            return kind
    if name.lower().endswith(".zip"):
        raise RefusedError("a zip is not a picture; unpack it, and open its folder")
    raise RefusedError(f"not a picture in {', '.join(_PLAIN_SIGNATURES)}, TIFF, HEIC or PDF format")


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except LeafguiError as error:
        raise PictureError(str(error)) from error
    except Exception as error:  # decoders meet a damaged file with errors of every kind
        raise PictureError(f"{label}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        case RefusedError():
            return str(error)
        case FileNotFoundError():
            return "there is no such file"
        case OSError(strerror=str(reason)):
            return f"the file cannot be read ({reason})"
        case MemoryError():
            return "there is not enough memory to open it"
        case _:
            return CUT_OFF
