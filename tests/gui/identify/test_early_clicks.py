"""What the user does while a page's outlines show, and its leaves are not there yet."""

import threading

import pytest
from PySide6.QtCore import Qt

from leafgui.gui.correcting import state as state_module
from tests.drawings import paper, save, with_leaf
from tests.scenes import install_tracer, leaves_on_soil

LARGE, SMALL = (300, 110), (300, 300)
TWO_LEAVES = with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90)
NO_KEY, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def early(window, qtbot, tmp_path, monkeypatch, until, settle):
    """Opens a picture, clicks with a tool on its bare outlines, and then lets its leaves come."""
    state, canvas = window.identify.state, window.identify.stage.canvas
    release, measure = threading.Event(), state_module._measure
    monkeypatch.setattr(state_module, "_measure", lambda *a: release.wait(30) and measure(*a))

    def click(rgb, key, point, held=NO_KEY, then=lambda: None):
        window.open_paths([save(rgb, tmp_path / "a.png"), save(rgb[::-1], tmp_path / "b.png")])
        until(state.changed, lambda: state.overlay.leaves)
        assert not state.shown.analysis
        qtbot.keyClick(canvas, key)
        qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, held, canvas.to_screen(point).toPoint())
        qtbot.keyRelease(canvas, Qt.Key.Key_Shift)
        then()
        release.set()
        settle()
        return state

    return click


def test_a_click_selects_its_leaf(early):
    assert early(TWO_LEAVES, "v", SMALL).shown.leaf.tissue.contains(SMALL)


def test_a_click_with_shift_pools(early):
    assert len(early(TWO_LEAVES, "v", SMALL, SHIFT).shown.together) == 2


def test_a_click_removes_its_leaf(early):
    (leaf,) = early(TWO_LEAVES, "x", SMALL).shown.leaves
    assert leaf.tissue.contains(LARGE)


def test_a_click_cuts_a_stalk(early):
    assert early(TWO_LEAVES, "k", SMALL).recipe.stalks


def test_a_click_does_nothing_to_the_next_page(window, early):
    pictures = window.context.pictures
    state = early(TWO_LEAVES, "x", SMALL, then=lambda: pictures.show(pictures.pages[1]))
    assert (len(state.shown.leaves), state.recipe.corrections) == (2, ())


def test_a_stroke_on_a_photo_keeps_the_leaf_that_the_tracer_found(window, early):
    rgb, main, _ = leaves_on_soil()
    install_tracer()
    window.context.models_changed.emit()
    state = early(rgb, "e", (10, 10))
    assert state.shown.leaf.tissue.iou(main) > 0.97
    assert len(state.recipe.corrections) == 2


@pytest.mark.parametrize("is_quick", [False, True])
def test_a_name_that_is_begun_early_is_kept_whole(window, early, qtbot, is_quick):
    field = window.identify.naming.name

    def begin():
        qtbot.keyClick(window.identify.stage.canvas, "n")
        assert field.isVisible()
        qtbot.keyClicks(field, "Zzyzx")
        if is_quick:
            finish()

    def finish():
        qtbot.keyClicks(field, " nova")
        qtbot.keyClick(field, Qt.Key.Key_Return)

    state = early(TWO_LEAVES, "v", SMALL, then=begin)
    if not is_quick:
        finish()
    assert state.shown.names == (None, "Zzyzx nova")


def test_no_name_is_asked_for_on_a_page_with_no_leaf(window, tmp_path, settle, qtbot):
    window.open_paths([save(paper(), tmp_path / "blank.png")])
    settle()
    qtbot.keyClick(window.identify.stage.canvas, "n")
    assert window.focusWidget() is not window.identify.naming.name


def test_the_list_of_names_follows_its_field(window, state, qtbot):
    naming = window.identify.naming
    qtbot.keyClicks(naming.name, "oak")
    popup = naming.name.completer().popup()
    before = popup.y()
    naming.move(naming.x(), naming.y() + 30)
    assert (popup.isVisible(), popup.y()) == (True, before + 30)
    popup.hide()
