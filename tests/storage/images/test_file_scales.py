"""A scale that comes from a file is right or absent."""

import csv
import struct

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image
from PIL.ExifTags import Base

from leafgui.core.analysis import analyse
from leafgui.core.picture import ResolutionTag
from leafgui.core.work.recipe import Recipe
from tests.pdfs import A4_PT, draw, jpeg, stencil, stream, write_pdf
from tests.storage.images.test_images import LEAF, exif_of, load

MASK = cv2.ellipse(np.zeros((1754, 1240), np.uint8), ((600, 800), (300, 700), 20), 1, -1) > 0
SCAN = Image.fromarray(np.where(MASK[..., None], (70, 110, 30), 250).astype(np.uint8))
PHOTO = SCAN.crop((0, 0, 1200, 1600))
BELIEVED, DOUBTFUL = ResolutionTag(150, True), ResolutionTag(150, False)


def scanner_exif(dpi, first_size=None):
    size = first_size and {Base.ExifImageWidth: first_size[0], Base.ExifImageHeight: first_size[1]}
    return exif_of(size, Model="Perfection V600", XResolution=dpi, YResolution=dpi).tobytes()


def photoshop_block(dpi):
    body = b"Photoshop 3.0\x008BIM" + struct.pack(">HHI", 0x03ED, 0, 16)
    body += struct.pack(">IHH", dpi << 16, 1, 1) * 2
    return b"\xff\xed" + struct.pack(">H", len(body) + 2) + body


def assert_is_the_scan(picture, tag):
    assert picture.tag == tag
    assert (picture.grey < 165).sum() == pytest.approx(MASK.sum(), rel=0.01)


@pytest.mark.parametrize(
    ("options", "tag"),
    [
        ({"dpi": (150, 150), "exif": scanner_exif(150, SCAN.size)}, BELIEVED),
        ({"dpi": (72, 72), "exif": scanner_exif(150)}, BELIEVED),
        ({"dpi": (150, 150), "exif": scanner_exif(150, (1754, 1240))}, BELIEVED),
        ({"dpi": (300, 300), "exif": scanner_exif(300, (2480, 3508))}, DOUBTFUL),
        ({"dpi": (212, 212), "exif": scanner_exif(212, (1753, 2479))}, DOUBTFUL),  # as if A5
        ({"dpi": (300, 300), "exif": scanner_exif(300, SCAN.size)}, ResolutionTag(300, False)),
        ({"dpi": (300, 300), "exif": scanner_exif(300)}, ResolutionTag(300, False)),
        ({"dpi": (300, 300), "exif": scanner_exif(150)}, DOUBTFUL),
        ({"dpi": (150, 150), "extra": photoshop_block(200)}, DOUBTFUL),
        ({"dpi": (150, 150), "xmp": b'<x tiff:XResolution="600/2"/>'}, DOUBTFUL),
        ({"dpi": (150, 150), "xmp": b"<exif:FNumber>28/10</exif:FNumber>"}, None),
    ],
)
def test_tags_must_agree_with_each_other_and_with_the_size(tmp_path, options, tag):
    SCAN.save(tmp_path / "scan.jpg", **options)
    found = load(tmp_path / "scan.jpg").tag
    assert (found and ResolutionTag(round(found.dpi), found.from_scanner)) == tag


def test_a_named_scanners_strip_across_its_bed_is_believed(tmp_path):
    SCAN.resize((1275, 500)).save(tmp_path / "strip.tif", exif=scanner_exif(150))
    assert load(tmp_path / "strip.tif").tag == BELIEVED


@pytest.mark.parametrize(
    ("unit", "px_per_unit", "tag"),
    [
        ("mm", 10, ResolutionTag(254, True)),
        ("cm", 100, ResolutionTag(254, True)),
        ("meter", 10_000, ResolutionTag(254, True)),
        ("micron", 0.5, ResolutionTag(12_700, True)),
        ("um", 0.5, ResolutionTag(12_700, True)),
        ("\\u00B5m", 0.5, ResolutionTag(12_700, True)),
        ("nm", 0.001, ResolutionTag(25_400, True)),
        ("inch", 123.5, ResolutionTag(123.5, True)),
        ("inch", 300, ResolutionTag(300, False)),
        ("inch", 72, None),
        ("pixel", 300, None),
    ],
)
def test_imagejs_calibration_holds_for_every_page(tmp_path, unit, px_per_unit, tag):
    path, stack = tmp_path / "stack.tif", np.array([LEAF, LEAF])
    tifffile.imwrite(
        path, stack, imagej=True, resolution=(px_per_unit,) * 2, metadata={"unit": unit}
    )
    assert load(path, 1).tag == load(path, 2).tag == tag


SHRUNK = draw(6, 559.5, 791.4, 18, 25)


@pytest.mark.parametrize(
    ("content", "image", "creator", "tag"),
    [
        (draw(6), jpeg(SCAN), "", BELIEVED),
        (draw(6), jpeg(SCAN, dpi=(72, 72)), "", BELIEVED),
        (SHRUNK, jpeg(SCAN), "", None),
        (SHRUNK, jpeg(SCAN), "Epson Scan 2", None),
        (SHRUNK, jpeg(SCAN, dpi=(150, 150)), "", DOUBTFUL),
        (draw(6, 446.4, 631.44), jpeg(SCAN), "", ResolutionTag(200, False)),
        (draw(6), jpeg(SCAN, dpi=(106, 106)), "", ResolutionTag(106, False)),  # A3, made A4
        (draw(6), jpeg(SCAN), "Adobe Scan for iOS", None),
        (draw(6), jpeg(SCAN, exif=exif_of({Base.FNumber: 2.8}).tobytes()), "", None),
        (draw(6, 595.2, 793.6, 0, 24), jpeg(PHOTO), "", None),
    ],
    ids=range(10),
)
def test_a_page_of_a4_alone_proves_nothing(tmp_path, content, image, creator, tag):
    assert_is_the_scan(load(write_pdf(tmp_path / "a.pdf", content, image, creator=creator)), tag)


def test_a_scanners_pdf_that_is_cut_to_the_leaf_is_believed(tmp_path):
    cut = jpeg(SCAN.crop((300, 300, 900, 1300)))
    path = write_pdf(
        tmp_path / "a.pdf", draw(6, 288, 480), cut, page_pt=(288, 480), creator="ScanSnap Home"
    )
    assert_is_the_scan(load(path), BELIEVED)


def test_a_scan_in_strips_is_believed(tmp_path):
    half_pt = A4_PT[1] / 2
    content = draw(6, height_pt=half_pt, bottom_pt=half_pt) + draw(7, height_pt=half_pt)
    strips = (jpeg(SCAN.crop((0, top, 1240, top + 877))) for top in (0, 877))
    assert_is_the_scan(load(write_pdf(tmp_path / "a.pdf", content, *strips)), BELIEVED)


GREEN = Image.new("RGB", (413, 584), (70, 110, 30))
LAYERS = {
    "mask": (draw(7), jpeg(GREEN, "/Mask 8 0 R"), stencil(MASK)),
    "soft mask": (draw(7), jpeg(GREEN, "/SMask 8 0 R"), stencil(MASK, "/ColorSpace/DeviceGray")),
    "patch": (draw(7, 192, 384, 192, 265.92), stencil(MASK[400:1200, 400:800])),
}


@pytest.mark.parametrize("kind", LAYERS)
def test_a_layered_scan_is_rendered_at_its_finest_layer(tmp_path, kind):
    content, *layers = LAYERS[kind]
    paper = jpeg(Image.new("RGB", (827, 1169), "white"))
    picture = load(write_pdf(tmp_path / "a.pdf", draw(6) + content, paper, *layers))
    assert picture.tag == BELIEVED
    assert ((picture.grey < 165) != MASK).sum() < 0.002 * MASK.sum()


@pytest.mark.parametrize("hidden", [False, True])
def test_an_annotation_is_drawn_unless_it_is_hidden(tmp_path, hidden):
    box = f"[0 0 {A4_PT[0]} {A4_PT[1]}]"
    look = stream(f"/Subtype/Form/BBox{box}/Resources<</XObject<</X6 6 0 R>>>>", draw(6).encode())
    stamp = f"<</Subtype/Stamp/F {2 if hidden else 4}/Rect{box}/AP<</N 7 0 R>>>>".encode()
    picture = load(
        write_pdf(tmp_path / "a.pdf", "", jpeg(SCAN), look, stamp, page="/Annots[8 0 R]")
    )
    if hidden:
        assert picture.rgb.min() == 255
    else:
        assert_is_the_scan(picture, BELIEVED)


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("resized-scan.jpg", DOUBTFUL),
        ("three-resolutions.jpg", DOUBTFUL),
        ("imagej-calibrated.tif", BELIEVED),
        ("photo-on-a4.pdf", None),
        ("scan-shrunk-to-fit.pdf", DOUBTFUL),
        ("layered-scan.pdf", BELIEVED),
        ("stamp.pdf", BELIEVED),
    ],
)
def test_hard_cases_have_their_known_area_and_scale(data, name, tag):
    with (data / "cases/index.csv").open(encoding="utf-8") as file:
        known = next(row for row in csv.DictReader(file) if row["file"] == name)
    picture = load(data / "cases" / name)
    (leaf,) = analyse(picture, Recipe()).leaves
    assert leaf.tissue.area_px == pytest.approx(int(known["total_area_px"]), rel=0.01)
    assert picture.tag == tag
