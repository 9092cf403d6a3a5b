import numpy as np
import zxingcpp

from leafgui.core.calibration.codes import codes_on
from leafgui.core.drawn.pictures import sample_page
from leafgui.core.picture import Picture


def test_codes_are_read_from_the_top_down_and_each_once():
    rgb = np.full((900, 700, 3), 255, np.uint8)
    kinds = zxingcpp.BarcodeFormat
    codes = ("Plot 7/é", kinds.QRCode), ("A-12", kinds.Code128), ("Plot 7/é", kinds.QRCode)
    for row, (text, kind) in enumerate(codes):
        code = np.array(zxingcpp.create_barcode(text, kind).to_image(scale=4))
        top = 20 + 290 * row
        rgb[top : top + code.shape[0], 40 : 40 + code.shape[1]] = code[..., None]
    assert codes_on(Picture(rgb)) == ("Plot 7/é", "A-12")


def test_leaves_are_no_code():
    assert codes_on(sample_page()) == ()
