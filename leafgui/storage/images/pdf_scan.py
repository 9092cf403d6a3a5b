"""The scan on a PDF's page: how fine it is, and whether it lies there at its true size."""

import io
import logging
import math
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from leafgui.core.picture import ResolutionTag
from leafgui.storage.images.limits import check_size
from leafgui.storage.images.resolution import (
    Resolution,
    Size,
    is_camera_frame,
    is_photographed,
    is_same_dpi,
    read_exif,
    stated_resolution,
)

POINTS_PER_INCH = 72
UNSCANNED_DPI = 300.0
SCAN_COVER = 0.25  # of the page; less than this among other content is an illustration
FULL_COVER = 0.93  # a picture that covers less was placed on the page, at any size
# A picture that was fitted to its page lands on one of these only by chance.
SCANNER_SETTINGS_DPI = (100, 120, 150, 200, 240, 250, 300, 350, 360, 400, 500, 600, 720, 800, 1200)

_FINEST_PATCH_DPI = 600  # a small image that is finer still is a logo, and no layer of the scan

# What pypdf has to say of an odd file does no harm, and must not reach the terminal.
logging.getLogger("pypdf").setLevel(logging.ERROR)


class Scan(NamedTuple):
    size: Size  # of the page, rendered as finely as its scan
    tag: ResolutionTag | None


class _Layer(NamedTuple):
    """An image as it lies on the page, with the pixels of its mask if those are finer."""

    image: Any
    size: Size
    width_pt: float
    height_pt: float
    box_pt: tuple[float, float, float, float]

    @property
    def area_pt2(self) -> float:
        return self.width_pt * self.height_pt

    @property
    def each_dpi(self) -> tuple[float, float]:
        width, height = self.size
        return POINTS_PER_INCH * width / self.width_pt, POINTS_PER_INCH * height / self.height_pt

    @property
    def dpi(self) -> float:
        return round(max(self.each_dpi), 1)  # page sizes are written to only a few places

    @property
    def has_scanner_setting(self) -> bool:
        return all(
            any(is_same_dpi(dpi, setting) for setting in SCANNER_SETTINGS_DPI)
            for dpi in self.each_dpi
        )


def find_scan(document: Any, index: int) -> Scan:
    """Changes the page in memory."""
    import pypdfium2 as pdfium

    page_pt = document.get_page_size(index)
    made_by = " ".join(document.get_metadata_value(key) for key in ("Creator", "Producer"))
    _simplify(document, index)
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(document, [index])
        masks = _mask_sizes(copy)
        layers, has_drawing = _content(copy[0], masks)
        cover = _covered_pt2(layers) / math.prod(page_pt)
        if not layers or (has_drawing and cover < SCAN_COVER):
            is_photo = any(_own_resolution(layer)[1] for layer in layers)
            tag = None if is_photo else ResolutionTag(UNSCANNED_DPI, from_scanner=False)
            return Scan(_pixels(page_pt, UNSCANNED_DPI), tag)
        # Scanners may store a page as strips, or as coarse colour under fine masks or patches.
        large = _large(layers)
        patches = [
            layer
            for layer in layers
            if layer.has_scanner_setting and round(layer.dpi, -1) <= _FINEST_PATCH_DPI
        ]
        dpi = max(layer.dpi for layer in large + patches)
        page = Resolution(dpi, dpi, made_by)
        main = max(large, key=lambda layer: layer.dpi)
        size = _pixels(page_pt, dpi)
        return Scan(size, _tag(page, size, main, fills_page=cover >= FULL_COVER))


def version_1_size(sheet: Any) -> Size:
    """The size in which stored formats of version 1 have their points, so it must never change.

    It takes no account of masks, patches or annotations.
    """
    page_pt, (layers, has_drawing) = sheet.get_size(), _content(sheet, {})
    cover = sum(layer.area_pt2 for layer in layers) / math.prod(page_pt)
    if not layers or (has_drawing and cover < SCAN_COVER):
        return _pixels(page_pt, UNSCANNED_DPI)
    return _pixels(page_pt, max(layer.dpi for layer in _large(layers)))


def _content(sheet: Any, masks: dict[Size, list[Size]]) -> tuple[list[_Layer], bool]:
    """The page's images, and whether it draws anything else."""
    import pypdfium2 as pdfium

    layers, has_drawing = [], False
    for item in sheet.get_objects():
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            layers += _placed(item, masks)
        elif item.type != pdfium.raw.FPDF_PAGEOBJ_FORM:
            has_drawing = True
    return layers, has_drawing


def _large(layers: list[_Layer]) -> list[_Layer]:
    largest_pt2 = max(layer.area_pt2 for layer in layers)
    return [layer for layer in layers if layer.area_pt2 >= largest_pt2 / 4]


def _simplify(document: Any, index: int) -> None:
    """Makes annotations ordinary content, and leaves the page only the images that it draws."""
    import pypdfium2 as pdfium

    with closing(document[index]) as sheet:
        pdfium.raw.FPDFPage_Flatten(sheet, pdfium.raw.FLAT_NORMALDISPLAY)
    # Some writers list every page's images on each page. pdfium drops them from an edited one.
    with closing(document[index]) as sheet:
        for item in sheet.get_objects(max_depth=1):
            item.transform(pdfium.PdfMatrix())
        sheet.gen_content()


def _tag(page: Resolution, size: Size, main: _Layer, fills_page: bool) -> ResolutionTag | None:
    """Any picture can be put on a page of A4, so the page's size alone proves nothing."""
    own, is_photo = _own_resolution(main)
    tag = page.tag(*size)
    if is_photo or tag is None:
        return None
    if own and (own_tag := own.tag(*main.image.get_px_size())):
        # Rendering enlarges the image as far as the page's finest layer.
        enlarged = page.dpi / main.dpi * main.size[0] / main.image.get_px_size()[0]
        own_dpi = round(own_tag.dpi * enlarged, 1)
        is_layered = not is_same_dpi(enlarged, 1)  # a coarse layer may keep the whole scan's tag
        if not is_same_dpi(own_dpi, page.dpi) and not is_layered:
            return ResolutionTag(own_dpi, from_scanner=False)
        if own_tag.from_scanner and is_same_dpi(own_dpi, page.dpi):
            return replace(tag, from_scanner=True)
    if not (main.has_scanner_setting or main.dpi.is_integer()):
        return None
    is_whole_scan = fills_page and main.has_scanner_setting
    is_paper = tag.from_scanner and not is_camera_frame(*main.size)
    return replace(tag, from_scanner=is_whole_scan and (is_paper or page.names_scanner))


def _own_resolution(layer: _Layer) -> tuple[Resolution | None, bool]:
    """What an embedded JPEG says of itself, and whether a camera took it."""
    if layer.image.get_filters()[-1:] != ["DCTDecode"]:
        return None, False
    try:
        image = Image.open(io.BytesIO(layer.image.get_data(decode_simple=True)), formats=["JPEG"])
    except OSError:  # pdfium draws some that Pillow cannot open
        return None, False
    exif = read_exif(image)
    return stated_resolution(image, exif), is_photographed(exif)


def _mask_sizes(document: Any) -> dict[Size, list[Size]]:
    """For each size of image, the sizes of such images' masks, which pdfium does not tell."""
    from pypdf import PdfReader, apply_configuration
    from pypdf.generic import StreamObject

    document.save(saved := io.BytesIO())
    reader, sizes = PdfReader(saved), defaultdict(list)
    # A lossless scan may be larger than pypdf allows by default.
    with apply_configuration(maximum_declared_stream_length=saved.getbuffer().nbytes):
        objects = [reader.get_object(number) for number in reader.xref[0]]
    for image in objects:
        if isinstance(image, StreamObject):
            for mask in (image[key] for key in ("/Mask", "/SMask") if key in image):
                if isinstance(mask, StreamObject):
                    sizes[_stated_size(image)].append(_stated_size(mask))
    return sizes


def _stated_size(image: Any) -> Size:
    return int(image["/Width"]), int(image["/Height"])


def _placed(image: Any, masks: dict[Size, list[Size]]) -> list[_Layer]:
    """Nothing, if the image is squashed flat."""
    matrix, form = image.get_matrix(), image.container
    while form is not None:
        matrix, form = matrix.multiply(form.get_matrix()), form.container
    width_pt, height_pt = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    if not width_pt * height_pt:
        return []
    size = image.get_px_size()
    # Images of one size may have masks of several; this one's has the shape of its place.
    mask = min(
        masks.get(size, [size]), key=lambda mask: abs(mask[0] * height_pt - mask[1] * width_pt)
    )
    size = max(size, mask, key=math.prod)
    check_size(*size)
    return [_Layer(image, size, width_pt, height_pt, matrix.on_rect(0, 0, 1, 1))]


def _covered_pt2(layers: list[_Layer]) -> float:
    """Strips add up, and layers that lie on one another do not."""
    if not layers:
        return 0
    corners = np.reshape([layer.box_pt for layer in layers], (-1, 2))
    return min(sum(layer.area_pt2 for layer in layers), float(np.ptp(corners, axis=0).prod()))


def _pixels(page_pt: tuple[float, float], dpi: float) -> Size:
    width, height = (max(1, round(side * dpi / POINTS_PER_INCH)) for side in page_pt)
    return width, height
