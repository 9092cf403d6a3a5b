"""The pages of a PDF, each rendered at the resolution of its scan."""

import io
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO

import numpy as np

from leafgui.core.arrays import RGB
from leafgui.core.picture import Picture
from leafgui.storage.images.limits import CUT_OFF, RefusedError, check_pages, check_size
from leafgui.storage.images.pdf_scan import find_scan, version_1_size
from leafgui.storage.images.resolution import Size

_TAIL_BYTES = 4096
_INSET_PX = 0.05  # keeps rounding errors from stretching a scan over one more pixel
_WHITE = (255, 255, 255, 255)

_lock = threading.Lock()  # pdfium is not thread-safe, even between documents


def count_pdf(stream: BinaryIO) -> int:
    with _opened(stream) as document:
        return len(document)


def load_pdf(stream: BinaryIO, page: int, enough_px: int | None) -> Picture:
    with _opened(stream) as document:
        check_pages(len(document), page)
        (width, height), tag = find_scan(document, page - 1)
    check_size(width, height)
    with _opened(stream) as document:  # afresh, since finding the scan rewrites the page
        factor = min(1, enough_px / max(width, height)) if enough_px else 1
        size = max(1, round(width * factor)), max(1, round(height * factor))
        return Picture(_render(document[page - 1], *size), tag)


def version_1_pdf_size(stream: BinaryIO, page: int) -> Size:
    with _opened(stream) as document:
        return version_1_size(document[page - 1])


def render_pdf(stream: BinaryIO, page: int, size: Size) -> RGB:
    check_size(*size)
    with _opened(stream) as document:
        return _render(document[page - 1], *size)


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
            bitmap, sheet, matrix, clip, raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        )
        return np.ascontiguousarray(bitmap.to_numpy())  # Python owns the buffer, so it lives on
