"""PDFs written by hand, in the ways that scanners and other programs lay out a picture."""

import io
import zlib

import numpy as np

A4_PT = (595.2, 841.92)


def stream(entries, data):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)


def jpeg(image, entries="", **options):
    image.save(data := io.BytesIO(), "JPEG", **options)
    kind = "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
    size = f"/Width {image.width}/Height {image.height}"
    return stream(f"/Subtype/Image{size}{kind}{entries}", data.getvalue())


def stencil(mask, kind="/ImageMask true/Decode[1 0]"):
    size = f"/Width {mask.shape[1]}/Height {mask.shape[0]}"
    data = zlib.compress(np.packbits(mask, axis=1).tobytes())
    return stream(f"/Subtype/Image{size}{kind}/BitsPerComponent 1/Filter/FlateDecode", data)


def draw(number, width_pt=A4_PT[0], height_pt=A4_PT[1], left_pt=0, bottom_pt=0):
    return f"q {width_pt} 0 0 {height_pt} {left_pt} {bottom_pt} cm /X{number} Do Q "


def write_pdf(path, content, *objects, page_pt=A4_PT, page="", creator=""):
    """One page. The objects are numbered from 6, and the content knows each as `X6` and so on."""
    names = "".join(
        f"/X{number} {number} 0 R" for number, body in enumerate(objects, 6) if b"stream" in body
    )
    bodies = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {page_pt[0]} {page_pt[1]}]{page}"
        f"/Resources<</XObject<<{names}>>>>/Contents 4 0 R>>".encode(),
        stream("", content.encode()),
        f"<</Creator({creator})>>".encode(),
        *objects,
    ]
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(bodies) + 1)
    for number, body in enumerate(bodies, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer<</Size %d/Root 1 0 R/Info 5 0 R>>\n" % (len(bodies) + 1)
    path.write_bytes(data + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(data))
    return path
