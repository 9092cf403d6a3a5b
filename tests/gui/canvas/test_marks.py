import numpy as np
import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor

from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.gui.canvas import layer
from leafgui.gui.canvas.canvas import Canvas
from leafgui.gui.canvas.marks import Backdrop, Mark
from leafgui.gui.widgets import theme


def square(x, y, side):
    return Mark.of(Region(np.ones((side, side), bool), x, y), theme.LEAF)


@pytest.fixture
def canvas(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(400, 400)
    canvas.show()
    return canvas


@pytest.mark.parametrize("ground", [QColor("white"), QColor("black"), theme.LEAF])
def test_an_outline_shows_on_any_ground_and_leaves_the_inside_as_it_is(canvas, ground):
    canvas.show_picture(Backdrop.of(Picture(np.full((400, 400, 3), ground.getRgb()[:3], np.uint8))))
    canvas.show_marks([square(100, 100, 200)])
    screen = canvas.grab().toImage()
    across = [screen.pixelColor(canvas.to_screen((x, 200)).toPoint()) for x in range(95, 200)]
    assert max(abs(each.lightness() - ground.lightness()) for each in across[:10]) > 40
    assert all(each == ground for each in across[10:])


def test_a_crowd_is_painted_again_only_once_the_view_has_come_to_rest(canvas, qtbot, monkeypatch):
    painted = []
    monkeypatch.setattr(layer, "paint_badges", lambda _, marks, *__: painted.append(len(marks)))
    monkeypatch.setattr(layer, "_SLICE_S", 60)
    canvas.show_picture(Backdrop.of(Picture(np.zeros((400, 400, 3), np.uint8))))
    crowd = [square(20 * x, 20 * y, 8) for x in range(20) for y in range(20)]
    for _ in range(3):
        canvas.show_marks(list(crowd))
        canvas.grab()
        canvas.zoom_by(2)
    assert painted == [400]
    qtbot.waitUntil(lambda: len(painted) == 2)
    assert painted[1] < 100


def test_a_crowd_is_painted_over_several_frames_and_shows_only_whole(canvas, qtbot, monkeypatch):
    monkeypatch.setattr(layer, "_SLICE_S", -1)
    canvas.show_picture(Backdrop.of(Picture(np.zeros((400, 400, 3), np.uint8))))
    bare = canvas.grab().toImage()
    canvas.show_marks([square(20 * x, 20 * y, 8) for x in range(20) for y in range(20)])
    assert canvas.grab().toImage() == bare
    qtbot.waitUntil(lambda: canvas.grab().toImage() != bare)
    corner = QRect(canvas.to_screen((378, 378)).toPoint(), QSize(12, 12))
    assert canvas.grab(corner).toImage() != bare.copy(corner)
