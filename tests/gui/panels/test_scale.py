import pytest
from PIL import Image
from pypdf import PdfReader

from benchmarks.measuring.staging import Camera, page_with, ruler
from leafgui.core.scale import DotSquare
from leafgui.gui.desk import photo_sheet
from leafgui.gui.panels import scale_dialogs
from tests.core.calibration.pages import dotted_page, with_leaf


def test_a_ruler_gives_the_panel_and_the_canvas_their_scale(window, settle, tmp_path):
    photo = Camera(4, size=(1100, 850)).photo(with_leaf(page_with(ruler("mm")), (100, 40)))
    Image.fromarray(photo).save(path := tmp_path / "ruler.png")
    window.open_paths([path])
    settle()
    assert window.identify.scale.source.text() == "From a ruler in millimetres"
    assert window.identify.stage.canvas.scale.mm_per_px == pytest.approx(0.25, rel=0.005)
    assert any(mark.label.endswith(" mm") for mark in window.identify.state.overlay.others)


def test_dots_are_sought_on_pictures_of_every_size(window, settle, tmp_path, monkeypatch):
    page = dotted_page(((50, 30), (200, 30), (200, 180), (50, 180)))
    for width in (800, 900):
        Image.fromarray(Camera(3, size=(width, 700)).photo(page)).save(tmp_path / f"{width}.png")
    window.open_paths([tmp_path])
    settle()
    context, panel = window.context, window.identify.scale
    for side_mm in (15, 150):  # A slip is mended in the same way.
        monkeypatch.setattr(scale_dialogs, "ask_side_mm", lambda _, mm=side_mm: mm)
        next(each for each in panel.menu.actions() if "four dots" in each.text()).trigger()
        settle()
    recipes = [context.worklog[each].recipe for each in context.pictures.pages]
    assert [each.calibration for each in recipes] == [DotSquare(150)] * 2
    assert panel.source.text() == "From four dots on a square of 150 mm"


def test_the_window_saves_a_photo_sheet(window, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(photo_sheet, "ask", lambda *_, advice: True)
    monkeypatch.setattr(photo_sheet, "ask_save_path", lambda *_: tmp_path / "sheet.pdf")
    photo_sheet.save_photo_sheet(window, window.context)
    settle()
    assert "100 mm" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()
