"""The pages of a PDF, each rendered at the resolution of its scan."""

import io
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.storage.limits import CUT_OFF, RefusedError, check_pages, check_size
from leafgui.storage.resolution import Resolution

UNSCANNED_DPI = 300.0
SCAN_COVER = 0.25  # of the page; less than this among other content is an illustration
FULL_COVER = 0.85  # a picture that covers less was placed on the page, at any size

_POINTS_PER_INCH = 72
_TAIL_BYTES = 4096
_INSET_PX = 0.05  # keeps rounding errors from stretching a scan over one more pixel
_WHITE = (255, 255, 255, 255)

_lock = threading.Lock()  # pdfium is not thread-safe, even between documents


class _Placed(NamedTuple):
    """An image as it lies on the page."""

    area_pt2: float
    dpi: float


def count_pdf(stream: BinaryIO) -> int:
    with _opened(stream) as document:
        return len(document)


def load_pdf(stream: BinaryIO, page: int, enough_px: int | None) -> Picture:
    with _opened(stream) as document:
        check_pages(len(document), page)
        sheet = document[page - 1]
        dpi, cover = _scan(sheet)
        width, height = (max(1, round(side * dpi / _POINTS_PER_INCH)) for side in sheet.get_size())
        check_size(width, height)
        factor = min(1, enough_px / max(width, height)) if enough_px else 1
        rgb = _render(sheet, max(1, round(width * factor)), max(1, round(height * factor)))
        made_by = " ".join(document.get_metadata_value(key) for key in ("Creator", "Producer"))
    if cover < FULL_COVER:
        return Picture(rgb, ResolutionTag(dpi, from_scanner=False))
    return Picture(rgb, Resolution(dpi, dpi, made_by).tag(width, height))


@contextmanager
def _opened(stream: BinaryIO) -> Iterator[Any]:
    import pypdfium2 as pdfium

    # pdfium would patch up a file that has lost its end, and draw what is missing as blank.
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - _TAIL_BYTES))
    if b"%%EOF" not in stream.read():
        raise RefusedError(CUT_OFF)
    stream.seek(0)
    with _lock:
        try:
            document = pdfium.PdfDocument(stream)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise RefusedError("the PDF is protected by a password") from error
            raise
        with closing(document):
            yield document


def _scan(sheet: Any) -> tuple[float, float]:
    """The resolution to render at, and the share of the page that images cover."""
    import pypdfium2 as pdfium

    images, has_drawing = [], False
    for item in sheet.get_objects():
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            images += _placed(item)
        elif item.type != pdfium.raw.FPDF_PAGEOBJ_FORM:
            has_drawing = True
    cover = sum(image.area_pt2 for image in images) / math.prod(sheet.get_size())
    if not images or (has_drawing and cover < SCAN_COVER):
        return UNSCANNED_DPI, cover
    # Scanners may store a page as strips, or as a coarse colour layer under a fine mask.
    largest = max(image.area_pt2 for image in images)
    dpi = max(image.dpi for image in images if image.area_pt2 >= largest / 4)
    return round(dpi, 1), cover  # page sizes are written to only a few places


def _placed(image: Any) -> list[_Placed]:
    """Nothing, if the image is squashed flat."""
    width_px, height_px = image.get_px_size()
    check_size(width_px, height_px)
    matrix, form = image.get_matrix(), image.container
    while form is not None:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    width_pt, height_pt = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    if not width_pt * height_pt:
        return []
    dpi = _POINTS_PER_INCH * max(width_px / width_pt, height_px / height_pt)
    return [_Placed(width_pt * height_pt, dpi)]


def _render(sheet: Any, width: int, height: int) -> RGB:
    """At exactly this size: `sheet.render` rounds up, which would blur a scan by resampling it."""
    import pypdfium2 as pdfium

    raw = pdfium.raw
    x_factor = (width - 2 * _INSET_PX) / sheet.get_width()
    y_factor = (height - 2 * _INSET_PX) / sheet.get_height()
    matrix = raw.FS_MATRIX(x_factor, 0, 0, y_factor, _INSET_PX, _INSET_PX)
    clip = raw.FS_RECTF(0, 0, width, height)
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
    with closing(bitmap):
        bitmap.fill_rect(_WHITE, 0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap, sheet, matrix, clip, raw.FPDF_REVERSE_BYTE_ORDER
        )
        return np.ascontiguousarray(bitmap.to_numpy())  # Python owns the buffer, so it lives on
