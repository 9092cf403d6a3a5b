import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from leafgui.gui.canvas.gestures import Stroke


@pytest.mark.parametrize("density", [1, 2])
@pytest.mark.parametrize("zoom", [0.5, 3])
def test_a_stroke_is_shown_as_wide_as_the_brush(qapp, density, zoom):
    brush = Stroke(lambda *_: None, QColor("black"))
    brush.press((0, 100 / zoom), zoom)
    brush.move((400 / zoom, 100 / zoom), zoom)
    screen = QImage(200 * density, 200 * density, QImage.Format.Format_ARGB32)
    screen.setDevicePixelRatio(density)
    screen.fill(0)
    with QPainter(screen) as painter:
        painter.scale(zoom, zoom)
        brush.paint(painter, zoom)
    inked = sum(screen.pixelColor(100, y).alpha() > 0 for y in range(screen.height()))
    assert inked / density == pytest.approx(2 * brush.radius_px, abs=1)
