"""QR codes and bar codes on a page."""

import zxingcpp

from leafgui.core.picture import Picture

# Only kinds with a check sum or a strict start and end: a ruler or a fern can pass for the others.
_FORMATS = "QRCode,DataMatrix,Code128,Code93,Code39,EAN13,UPCA"


def codes_on(picture: Picture) -> tuple[str, ...]:
    """The text of each different code, from the top of the page down."""
    found = zxingcpp.read_barcodes(picture.grey, zxingcpp.barcode_formats_from_str(_FORMATS))
    found.sort(key=lambda code: code.position.top_left.y)
    return tuple(dict.fromkeys(code.text for code in found if code.text))
