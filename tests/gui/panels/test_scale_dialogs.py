import pytest

from leafgui import LeafguiError
from leafgui.core.picture import Picture
from leafgui.gui.panels import scale_dialogs
from tests.drawings import paper

SQUARE = (100, 50), (400, 52), (398, 350), (101, 349)
A4 = (50, 50), (347, 50), (347, 260), (50, 260)


@pytest.mark.parametrize(
    ("corners", "proposed", "sides_mm"),
    [(SQUARE, [], (100, 100)), (A4, ["A4", "A3", "A5"], (210, 297))],
)
def test_only_paper_that_fits_is_proposed(qapp, monkeypatch, corners, proposed, sides_mm):
    def accept(_parent, _title, kind, *_sides, **_words):
        assert [kind.itemText(row) for row in range(kind.count() - 1)] == proposed
        return True

    monkeypatch.setattr(scale_dialogs, "ask", accept)
    rectangle = scale_dialogs.ask_rectangle(None, corners, Picture(paper()))
    assert (rectangle.width_mm, rectangle.height_mm) == sides_mm


def test_a_typed_size_that_does_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr(scale_dialogs, "ask_sides_mm", lambda *_: (210, 297))
    with pytest.raises(LeafguiError, match="proportions of 210 × 297 mm"):
        scale_dialogs.ask_rectangle(None, SQUARE, Picture(paper()))
