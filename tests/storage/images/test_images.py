import csv
import io
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pillow_heif
import pypdfium2 as pdfium
import pytest
import tifffile
from PIL import Image, ImageOps
from PIL.ExifTags import IFD, Base

from leafgui.core.picture import ResolutionTag
from leafgui.storage.images.loader import (
    PictureError,
    count_pages,
    decode,
    encode_jpeg,
    encode_png,
    load_picture,
    load_thumbnail,
)
from leafgui.storage.images.sources import PictureFile, find_pictures

pillow_heif.register_heif_opener()

# The loader silences these, but pytest resets the filters for each test.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")


def draw_leaf():
    """A toothed leaf, off centre, so that every turn and flip of it differs."""
    angle = np.linspace(0, 2 * np.pi, 720)
    radius = 1 + 0.25 * np.cos(angle) + 0.04 * np.sin(24 * angle)
    points = np.column_stack(
        [130 + 100 * radius * np.cos(angle), 100 + 60 * radius * np.sin(angle)]
    )
    return cv2.fillPoly(np.zeros((240, 360), np.uint8), [points.astype(np.int32)], 1) > 0


MASK = draw_leaf()
RGB = np.where(MASK[..., None], (70, 110, 30), (245, 245, 240)).astype(np.uint8)
GREY = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)
ALPHA = MASK * np.uint8(255)
CUT_OUT = np.dstack([RGB * MASK[..., None], ALPHA])
LEAF = Image.fromarray(RGB)
FIRST_SIZE = {Base.ExifImageWidth: LEAF.width, Base.ExifImageHeight: LEAF.height}


def load(path, page=1):
    return load_picture(PictureFile(path), page)


def assert_is_the_leaf(picture, mask=MASK):
    assert picture.rgb.dtype == np.uint8
    assert picture.rgb.flags.c_contiguous
    assert picture.rgb.shape == (*mask.shape, 3)
    assert ((picture.grey < 165) != mask).sum() < 0.02 * mask.sum()


def deep(samples, bits):
    return np.round(samples / 255 * (2**bits - 1)).astype(np.uint32 if bits > 16 else np.uint16)


def exif_of(camera=None, **tags):
    exif = Image.Exif()
    exif.update({Base[name]: value for name, value in tags.items()})
    if camera:
        exif[IFD.Exif] = camera
    return exif


def png_file(width, height, depth, colour_type, rows, **chunks):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    parts = {"IHDR": header, **chunks, "IDAT": pixels, "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(k.encode(), body) for k, body in parts.items())


def pillow(image, **options):
    return lambda path: image.save(path, **options)


def tiff(samples, **options):
    return lambda path: tifffile.imwrite(path, samples, **options)


def deep_png(samples, colour_type, **chunks):
    rows = [row.astype(">u2").tobytes() for row in samples]
    return lambda path: path.write_bytes(png_file(360, 240, 16, colour_type, rows, **chunks))


BILEVEL = Image.fromarray(~MASK)
COLOUR_WAYS = {
    **{
        f"plain.{suffix}": pillow(LEAF)
        for suffix in ("jpg", "JPEG", "png", "tif", "bmp", "webp", "heic", "pdf")
    },
    **{f"plain.{suffix}": pillow(LEAF) for suffix in ("jfif", "gif", "avif", "jp2", "j2k")},
    "Érable 楓 лист.PnG": pillow(LEAF),
    "really a png.jpg": pillow(LEAF, format="PNG"),
    "progressive.jpg": pillow(LEAF, progressive=True),
    "palette.png": pillow(LEAF.quantize(4)),
    "palette.tif": pillow(LEAF.quantize(4)),
    "cmyk.jpg": pillow(LEAF.convert("CMYK")),
    "cmyk.tif": pillow(LEAF.convert("CMYK"), compression="tiff_lzw"),
    "cmyk.pdf": pillow(LEAF.convert("CMYK")),
    "lab.tif": pillow(LEAF.convert("LAB")),
    "big-endian colour.tif": tiff(deep(RGB, 16), byteorder=">"),
    "big.tif": tiff(RGB, bigtiff=True),
    "tiled.tif": tiff(RGB, tile=(64, 64), compression="zlib"),
    **{
        f"{bits}-bit.tif": tiff(deep(RGB, bits), photometric="rgb")
        for bits in (8, 10, 12, 14, 16, 32)
    },
    **{f"{bits}-bit.png": deep_png(deep(RGB, bits), 2) for bits in (10, 12, 16)},
    "16-bit planar.tif": tiff(
        deep(RGB, 16).transpose(2, 0, 1), photometric="rgb", planarconfig=2, compression="zlib"
    ),
    "16-bit raw planar.tif": tiff(
        deep(RGB, 16).transpose(2, 0, 1), photometric="rgb", planarconfig=2
    ),
    "float.tif": tiff((RGB / 255).astype(np.float32), photometric="rgb"),
    **{
        f"alpha.{s}": pillow(Image.fromarray(CUT_OUT))
        for s in ("png", "tif", "webp", "heic", "gif", "avif", "jp2")
    },
    "16-bit alpha.png": deep_png(deep(CUT_OUT, 16), 6),
    "16-bit alpha.tif": tiff(deep(CUT_OUT, 16), photometric="rgb", extrasamples=[2]),
    "keyed.png": pillow(Image.fromarray(CUT_OUT[..., :3]), transparency=(0, 0, 0)),
    "16-bit keyed.png": deep_png(
        np.where(MASK[..., None], deep(RGB, 16), 1000), 2, tRNS=struct.pack(">3H", *[1000] * 3)
    ),
}
GREY_WAYS = {
    **{
        f"grey.{s}": pillow(LEAF.convert("L"))
        for s in ("gif", "avif", "jp2", "jpg", "png", "tif", "heic", "pdf")
    },
    **{f"1-bit.{suffix}": pillow(BILEVEL) for suffix in ("png", "bmp", "tif", "pdf")},
    "group 4.tif": pillow(BILEVEL, compression="group4"),
    "1-bit white is zero.tif": tiff(MASK, photometric="miniswhite"),
    "8-bit white is zero.tif": tiff(~GREY, photometric="miniswhite"),
    "16-bit white is zero.tif": tiff(deep(~GREY, 16), photometric="miniswhite"),
    **{f"{bits}-bit grey.tif": tiff(deep(GREY, bits)) for bits in (10, 12, 16, 32)},
    "big-endian.tif": tiff(deep(GREY, 16), byteorder=">"),
    "big-endian signed.tif": tiff(deep(GREY, 12).astype(np.int16), byteorder=">"),
    "big-endian float.tif": tiff((GREY / 255).astype(np.float32), byteorder=">"),
    "signed.tif": tiff(deep(GREY, 12).astype(np.int16)),
    "float grey.tif": tiff((GREY / 255).astype(np.float32)),
    "float to 255.tif": tiff(GREY.astype(np.float32)),
    "double.tif": tiff(GREY / 255),
    "16-bit grey.png": deep_png(deep(GREY, 16), 0),
    "16-bit keyed grey.png": deep_png(deep(GREY * MASK, 16), 0, tRNS=b"\0\0"),
    "2-bit keyed grey.png": lambda path: path.write_bytes(
        png_file(
            360,
            240,
            2,
            0,
            [np.packbits(np.c_[0 * row, ~row]).tobytes() for row in MASK],
            tRNS=b"\0\1",
        )
    ),
    "grey alpha.png": pillow(Image.fromarray(np.dstack([0 * GREY, ALPHA]))),
    "keyed palette.png": pillow(Image.fromarray(GREY * MASK).convert("P"), transparency=0),
}
WAYS = COLOUR_WAYS | GREY_WAYS


@pytest.mark.parametrize("name", WAYS)
def test_a_leaf_has_the_same_area_however_it_is_saved(tmp_path, name):
    WAYS[name](tmp_path / name)
    picture = load(tmp_path / name)
    assert count_pages(PictureFile(tmp_path / name)) == 1
    assert_is_the_leaf(picture)
    if name in COLOUR_WAYS and name != "cmyk.pdf":  # pdfium simulates printing inks
        assert picture.rgb[100, 130].tolist() == pytest.approx(RGB[100, 130].tolist(), abs=10)


def test_a_light_cut_out_is_laid_on_black(tmp_path):
    Image.fromarray(np.dstack([np.full_like(RGB, 255), ALPHA])).save(tmp_path / "white.png")
    assert np.array_equal(load(tmp_path / "white.png").grey, ALPHA)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    "suffix", ["jpg", "png", "webp", "tif", "deep.tif", "float.tif", "heic", "avif"]
)
def test_orientation_is_applied_once(tmp_path, suffix, orientation):
    path, exif = tmp_path / f"leaf.{suffix}", exif_of(Orientation=orientation)
    if "." in suffix:
        samples = deep(RGB, 12) if suffix == "deep.tif" else RGB.astype(np.float32)
        tags = [(Base.Orientation, "H", 1, orientation)]
        tifffile.imwrite(path, samples, photometric="rgb", extratags=tags)
    else:
        LEAF.save(path, exif=exif.tobytes())
    expected = Image.fromarray(MASK)
    expected.info["exif"] = exif.tobytes()
    assert_is_the_leaf(load(path), np.array(ImageOps.exif_transpose(expected)))


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
def test_unequal_resolution_gives_square_pixels(tmp_path, suffix, turned):
    path, exif = tmp_path / f"fax.{suffix}", exif_of(Orientation=8 if turned else 1)
    LEAF.resize((360, 120), Image.Resampling.BOX).save(path, dpi=(200, 100), exif=exif.tobytes())
    assert_is_the_leaf(load(path), np.rot90(MASK) if turned else MASK)
    assert load(path).tag.dpi == 200


@pytest.mark.parametrize("suffix", ["tif", "pdf", "heic"])
def test_every_page_is_loaded(tmp_path, suffix):
    path = tmp_path / f"pages.{suffix}"
    LEAF.save(path, save_all=True, append_images=[LEAF.rotate(90, expand=True)])
    assert count_pages(PictureFile(path)) == 2
    assert_is_the_leaf(load(path, 1))
    assert_is_the_leaf(load(path, 2), np.rot90(MASK))
    for page in (0, 3):
        with pytest.raises(PictureError, match=f"no page {page}"):
            load(path, page)


def test_the_primary_image_of_a_heic_comes_first(tmp_path):
    LEAF.rotate(180).save(tmp_path / "a.heic", save_all=True, append_images=[LEAF], primary_index=1)
    assert_is_the_leaf(load(tmp_path / "a.heic"))


@pytest.mark.parametrize("suffix", ["mpo", "png", "webp", "gif", "avif"])
def test_previews_and_animation_frames_are_not_pages(tmp_path, suffix):
    path = tmp_path / f"leaf.{suffix}"
    LEAF.save(path, save_all=True, append_images=[LEAF.rotate(180)])
    assert count_pages(PictureFile(path)) == 1
    assert_is_the_leaf(load(path))


def test_the_thumbnails_in_a_tiff_are_not_pages(tmp_path):
    with tifffile.TiffWriter(tmp_path / "scan.tif") as writer:
        for page in (RGB, RGB[::-1]):
            writer.write(page[::4, ::4], subfiletype=1)
            writer.write(deep(page, 12))
    assert count_pages(PictureFile(tmp_path / "scan.tif")) == 2
    assert_is_the_leaf(load(tmp_path / "scan.tif", 2), MASK[::-1])


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("dpi", [72, 150, 600])
def test_a_pdf_is_rendered_at_the_resolution_of_its_scan(tmp_path, dpi, turns):
    LEAF.save(tmp_path / "scan.pdf", resolution=dpi)
    with pdfium.PdfDocument(tmp_path / "scan.pdf") as document:
        document[0].set_rotation(90 * turns)
        document.save(tmp_path / "turned.pdf")
    picture = load(tmp_path / "turned.pdf")
    assert_is_the_leaf(picture, np.rot90(MASK, -turns))
    assert picture.tag == (None if dpi == 72 else ResolutionTag(dpi, from_scanner=False))


@pytest.mark.parametrize(("shape", "dpi"), [((240, 360), 150), ((777, 1003), 600), ((99, 55), 300)])
def test_a_scan_in_a_pdf_is_not_resampled(tmp_path, shape, dpi):
    noise = np.random.default_rng(0).random(shape) > 0.5
    Image.fromarray(noise).save(tmp_path / "noise.pdf", resolution=dpi)
    assert np.array_equal(load(tmp_path / "noise.pdf").grey, noise * 255)


def test_a_scan_shrunk_onto_another_pdf_page_keeps_its_pixels_but_is_not_believed(tmp_path):
    LEAF.save(tmp_path / "scan.pdf", resolution=50)
    with pdfium.PdfDocument(tmp_path / "scan.pdf") as scan, pdfium.PdfDocument.new() as document:
        form = scan.page_as_xobject(0, document).as_pageobject()
        form.transform(pdfium.PdfMatrix().scale(0.5, 0.5))
        page = document.new_page(595, 842)
        page.insert_obj(form)
        page.gen_content()
        document.save(tmp_path / "placed.pdf")
    picture = load(tmp_path / "placed.pdf")
    assert (picture.grey < 165).sum() == pytest.approx(MASK.sum(), rel=0.02)
    assert picture.tag == ResolutionTag(100, from_scanner=False)


def blank_pdf(path, width_pt, height_pt, pages=1):
    with pdfium.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(width_pt, height_pt)
        document.save(path)
    return path


def test_a_pdf_page_with_no_scan_is_rendered_at_300_dpi(tmp_path):
    picture = load(blank_pdf(tmp_path / "blank.pdf", 144, 72))
    assert (picture.width, picture.height, picture.tag.dpi) == (600, 300, 300)
    assert picture.rgb.min() == 255


def test_threads_may_load_at_once(tmp_path):
    paths = [tmp_path / f"leaf.{suffix}" for suffix in ("pdf", "PDF", "tif", "heic")]
    for path in paths:
        LEAF.save(path)
    with ThreadPoolExecutor(4) as pool:
        for picture in pool.map(load, paths * 10):
            assert_is_the_leaf(picture)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "bmp", "webp", "heic"])
def test_no_resolution_is_invented(tmp_path, suffix):
    LEAF.save(tmp_path / f"leaf.{suffix}", exif=exif_of(Software="Paint").tobytes())
    assert load(tmp_path / f"leaf.{suffix}").tag is None


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "bmp", "pdf"])
@pytest.mark.parametrize(
    ("size", "dpi", "believed"),
    [
        ((827, 1169), 100, True),
        ((1100, 850), 100, True),
        ((1275, 1755), 150, True),
        ((744, 1052), 90, False),
        ((400, 300), 300, False),
        ((1152, 864), 100, False),  # near a scanner bed in size, but a camera's frame
    ],
)
def test_a_tag_is_believed_on_a_page_of_paper(tmp_path, suffix, size, dpi, believed):
    Image.new("L", size).save(tmp_path / f"page.{suffix}", dpi=(dpi, dpi))
    assert load(tmp_path / f"page.{suffix}").tag == ResolutionTag(dpi, believed)


@pytest.mark.parametrize("suffix", ["jpg", "tif", "webp", "heic"])
@pytest.mark.parametrize(
    ("tags", "dpi", "tag"),
    [
        ({"Model": "CanoScan LiDE 220", "camera": FIRST_SIZE}, 300, ResolutionTag(300, True)),
        ({"Software": "VueScan 9", "camera": FIRST_SIZE}, 1200, ResolutionTag(1200, True)),
        ({"Software": "VueScan 9", "camera": FIRST_SIZE}, 2400, ResolutionTag(2400, False)),
        ({"Model": "CanoScan LiDE 220"}, 300, ResolutionTag(300, False)),
        (
            {"Model": "LiDE", "Software": "GIMP", "camera": FIRST_SIZE},
            300,
            ResolutionTag(300, False),
        ),
        ({"Software": "CamScanner"}, 300, None),
        ({"Model": "Canon EOS 5D"}, 300, None),
        ({"Software": "VueScan 9", "camera": {Base.ExposureTime: 0.01}}, 300, None),
        ({}, 350, None),
        ({}, 72, None),
        ({}, 96, None),
    ],
)
def test_part_of_a_page_is_believed_from_a_named_scanner(tmp_path, suffix, tags, dpi, tag):
    exif = exif_of(XResolution=dpi, YResolution=dpi, ResolutionUnit=2, **tags)
    LEAF.save(tmp_path / f"leaf.{suffix}", exif=exif.tobytes())
    assert load(tmp_path / f"leaf.{suffix}").tag == tag


def test_damaged_exif_does_not_spoil_the_picture(tmp_path):
    LEAF.save(tmp_path / "leaf.jpg", exif=b"Exif\0\0nonsense")
    assert_is_the_leaf(load(tmp_path / "leaf.jpg"))


def assert_refused(path, cause, page=1):
    with pytest.raises(PictureError, match=cause) as caught:
        load(path, page)
    assert path.name in str(caught.value)


RAW_SENSOR = {"data": deep(GREY, 12), "photometric": 32803}


@pytest.mark.parametrize(
    ("kind", "tags", "sensor"),
    [
        ("DNG", [(Base.DNGVersion, "B", 4, (1, 4, 0, 0))], {"data": deep(RGB, 16)}),
        ("NEF", [(Base.Make, "s", 0, "NIKON CORPORATION")], RAW_SENSOR),
        ("ARW", [(Base.Make, "s", 0, "SONY")], RAW_SENSOR),
        ("TIFF/EP", [], RAW_SENSOR),
    ],
)
def test_a_raw_tiff_is_refused_by_name_and_not_read_from_its_preview(tmp_path, kind, tags, sensor):
    with tifffile.TiffWriter(tmp_path / "leaf.tif") as writer:
        writer.write(RGB[::4, ::4], subfiletype=1, subifds=1, extratags=tags)
        writer.write(**sensor)
    assert_refused(tmp_path / "leaf.tif", f"a raw {kind} file")


@pytest.mark.parametrize(
    ("kind", "head"),
    [("CR2", b"II*\0\x10\0\0\0CR\2\0"), ("CR3", b"\0\0\0\x18ftypcrx "), ("ORF", b"IIRO")],
)
def test_other_raw_files_are_refused_by_name(tmp_path, kind, head):
    (tmp_path / "leaf.jpg").write_bytes(head + bytes(100))
    assert_refused(tmp_path / "leaf.jpg", f"a raw {kind} file")


def test_a_developed_tiff_from_a_camera_is_no_raw_file(tmp_path):
    with tifffile.TiffWriter(tmp_path / "leaf.tif") as writer:
        writer.write(RGB, subifds=1, extratags=[(Base.Make, "s", 0, "NIKON CORPORATION")])
        writer.write(RGB[::4, ::4], subfiletype=1)
    assert_is_the_leaf(load(tmp_path / "leaf.tif"))


def test_bad_files_are_named_with_the_cause(tmp_path):
    (tmp_path / "a.jpg").touch()
    (tmp_path / "b.png").write_text("BMW is not a leaf, and neither is this text.")
    (tmp_path / "c.tif").mkdir()
    assert_refused(tmp_path / "a.jpg", "is empty")
    assert_refused(tmp_path / "b.png", "not a picture")
    assert_refused(tmp_path / "c.tif", "cannot be read")
    assert_refused(tmp_path / "d.jpg", "no such file")
    (tmp_path / "e.zip").write_bytes(b"PK\5\6" + bytes(18))
    assert_refused(tmp_path / "e.zip", "unpack it")


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
@pytest.mark.parametrize(
    "name",
    [
        *(name for name in WAYS if name.startswith("plain")),
        *("progressive.jpg", "cmyk.tif", "tiled.tif", "float.tif", "12-bit.png"),
    ],
)
def test_a_cut_off_file_is_refused(tmp_path, capfd, name, share):
    path = tmp_path / name
    WAYS[name](path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    assert_refused(path, "cut off")
    assert not capfd.readouterr().err


def test_the_pages_before_a_cut_still_load(tmp_path):
    path = tmp_path / "pages.tif"
    LEAF.save(path, save_all=True, append_images=[LEAF, LEAF], compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert count_pages(PictureFile(path)) == 2
    assert_is_the_leaf(load(path))
    assert_refused(path, "page 2: the file is cut off", page=2)


def test_a_locked_pdf_is_refused(tmp_path):
    path = blank_pdf(tmp_path / "locked.pdf", 72, 72)
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O(%s)/U(%s)>>/Root" % (b"o" * 32, b"u" * 32)
    path.write_bytes(path.read_bytes().replace(b"/Root", lock))
    assert_refused(path, "protected by a password")


def test_over_300_megapixels_is_refused_before_decoding(tmp_path):
    (tmp_path / "huge.png").write_bytes(png_file(20_000, 15_001, 8, 0, []))
    tifffile.imwrite(tmp_path / "huge.tif", GREY)
    with tifffile.TiffFile(tmp_path / "huge.tif", mode="r+b") as file:
        file.pages[0].tags["ImageWidth"].overwrite(2_000_000)
    blank_pdf(tmp_path / "huge.pdf", 5000, 5000)
    for suffix in ("png", "tif", "pdf"):
        assert_refused(tmp_path / f"huge.{suffix}", "limit of 300 megapixels")


@pytest.mark.filterwarnings("error")
def test_300_megapixels_passes_every_guard(tmp_path):
    Image.new("L", (16, 16)).save(buffer := io.BytesIO(), "JPEG")
    small, large = struct.pack(">BHH", 8, 16, 16), struct.pack(">BHH", 8, 15_000, 20_000)
    (tmp_path / "large.jpg").write_bytes(buffer.getvalue().replace(small, large))
    assert load_thumbnail(PictureFile(tmp_path / "large.jpg"), 1, 100).shape == (75, 100, 3)


def test_over_500_pages_is_refused(tmp_path):
    for pages in (500, 501):
        blank_pdf(tmp_path / f"{pages}.pdf", 9, 9, pages)
        tifffile.imwrite(tmp_path / f"{pages}.tif", np.zeros((pages, 8, 8), np.uint8))
    for suffix in ("pdf", "tif"):
        assert count_pages(PictureFile(tmp_path / f"500.{suffix}")) == 500
        with pytest.raises(PictureError, match="limit of 500 pages"):
            count_pages(PictureFile(tmp_path / f"501.{suffix}"))
        assert_refused(tmp_path / f"501.{suffix}", "limit of 500 pages")


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "pdf"])
def test_a_thumbnail_shows_the_page(tmp_path, suffix):
    LEAF.save(tmp_path / f"leaf.{suffix}")
    thumbnail = load_thumbnail(PictureFile(tmp_path / f"leaf.{suffix}"), 1, 90)
    assert np.abs(thumbnail.astype(int) - np.array(LEAF.reduce(4))).mean() < 4


@pytest.mark.parametrize("image", [RGB, RGB[::2, ::-1], GREY, MASK, CUT_OUT])
def test_png_gives_back_exactly_what_it_was_given(image):
    decoded = decode(encode_png(image))
    assert decoded.dtype == image.dtype
    assert np.array_equal(decoded, image)


def test_jpeg_gives_back_nearly_what_it_was_given():
    assert np.abs(decode(encode_jpeg(RGB)).astype(int) - RGB).mean() < 2
    with pytest.raises(PictureError, match="damaged"):
        decode(encode_jpeg(RGB)[:900])


def test_the_heavy_decoders_wait_until_they_are_needed():
    code = (
        "import sys, leafgui.storage.images.loader;"
        "print({'pillow_heif', 'pypdfium2'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_ordinary_files_open_upright(data):
    with (data / "formats/index.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    for row in rows:
        file = PictureFile(data / "formats" / row["file"])
        pages = count_pages(file)
        assert pages == (1 if row["format"] == "WEBP" else int(row["frames"])), file
        first, *_ = [load_picture(file, page + 1) for page in range(pages)]
        assert {first.width, first.height} == {int(row["width"]), int(row["height"])}, file

    turned = [*(data / "formats").glob("*/Landscape_*")], [*(data / "formats").glob("*/g4_orient*")]
    for paths in turned:
        first, *others = (load(path).grey.astype(int) for path in paths)
        for other in others:  # compressed apart, so alike rather than equal
            flips = other[::-1], other[:, ::-1], other[::-1, ::-1]
            assert np.abs(other - first).mean() < min(np.abs(f - first).mean() for f in flips) / 5


@pytest.mark.parametrize(
    ("folder", "tag"),
    [
        ("sheets/r-leafarea", ResolutionTag(100, from_scanner=True)),
        ("sheets/leafareaextraction", ResolutionTag(300, from_scanner=True)),
        ("sheets/leafareavision", ResolutionTag(300, from_scanner=True)),
        ("sheets/fast-leafarea", ResolutionTag(150, from_scanner=True)),
        ("sheets/plantcv", ResolutionTag(300, from_scanner=False)),
        ("sheets/herbivory-counter", None),
        ("formats/scanner-300dpi", ResolutionTag(300, from_scanner=False)),  # cropped and unnamed
    ],
)
def test_real_tags_are_judged(data, folder, tag):
    assert {load_picture(file).tag for file in find_pictures([data / folder])} == {tag}
