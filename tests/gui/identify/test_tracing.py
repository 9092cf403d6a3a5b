import pytest
from PySide6.QtCore import Qt

from leafgui.core.models import TRACER_MODEL
from leafgui.core.task import Task
from leafgui.storage import models
from leafgui.workflows.identify.review import Reviewer
from tests.drawings import save
from tests.scenes import BESIDE, MAIN, install_tracer, leaves_on_soil


@pytest.fixture
def photo(window, tmp_path, settle):
    window.open_paths([save(leaves_on_soil()[0], tmp_path / "soil.png")])
    settle()
    return window.identify.state


@pytest.fixture
def click(window, qtbot):
    canvas = window.identify.stage.canvas

    def at(point, keys=Qt.KeyboardModifier.NoModifier):
        qtbot.keyClick(canvas, "o")
        qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, keys, canvas.to_screen(point).toPoint())

    return at


def overlaps(state, *truths):
    pairs = zip(state.shown.leaves, truths, strict=True)
    return min(leaf.tissue.iou(truth) for leaf, truth in pairs)


def test_on_a_plain_page_it_is_offered_only_when_reached_for(window, state, click):
    offer = window.identify.tracer_offer
    assert not offer.isVisible()
    click((200, 200))
    assert offer.download.isVisible()
    assert not state.recipe.corrections


def test_a_photo_is_traced_from_the_offer_on_and_opens_again_with_no_model(
    window, photo, click, settle, monkeypatch
):
    _, main, other = leaves_on_soil()
    offer, before = window.identify.tracer_offer, Reviewer(photo.identifier, remember=True)
    before.record(photo.page, Task())
    assert offer.download.isVisible()
    monkeypatch.setattr(models, "download", lambda *_: None)
    install_tracer()
    offer.download.click()
    settle()
    assert not offer.isVisible()
    assert overlaps(photo, main) > 0.97
    (cached,) = Reviewer(photo.identifier, remember=True).record(photo.page, Task())["leaves"]
    assert cached["bbox"] == list(photo.shown.leaf.tissue.bbox)

    click(BESIDE)
    settle()
    assert overlaps(photo, main, other) > 0.95
    assert photo.shown.leaf.tissue.contains(BESIDE)
    traced = [leaf.tissue for leaf in photo.shown.leaves]

    models.remove(TRACER_MODEL)
    window.context.models_changed.emit()
    settle()
    assert overlaps(photo, *traced) == 1


def test_quick_clicks_add_and_take_away_and_a_box_is_traced(window, photo, click, settle):
    _, main, other = leaves_on_soil()
    install_tracer()
    window.context.models_changed.emit()
    click(MAIN)
    click(BESIDE, Qt.KeyboardModifier.ShiftModifier)
    settle()
    assert photo.shown.leaf.tissue.overlap_px(other) > 0.9 * other.area_px
    assert photo.shown.leaf.tissue.overlap_px(main) > 0.9 * main.area_px
    window.context.undo.undo()
    settle()
    assert overlaps(photo, main) > 0.97
    tip = MAIN[0], MAIN[1] - 130
    click(tip, Qt.KeyboardModifier.ShiftModifier)
    settle()
    assert not photo.shown.leaf.tissue.contains(tip)
    window.context.undo.undo()
    settle()

    window.identify.tools._enclose(other.bbox)
    settle()
    assert photo.recipe.corrections[-1].label == "tracing"
    assert overlaps(photo, main, other) > 0.95
