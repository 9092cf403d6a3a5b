import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from leafgui.core.work.recipe import Recipe
from leafgui.gui.explain.experiments import SERIES
from leafgui.gui.explain.lesson import Lesson
from leafgui.gui.explain.steps import STEPS
from tests.drawings import paper, save

TITLES = [step.title for step in STEPS]


@pytest.fixture
def lesson(window, state, settle):
    assert window.findChild(Lesson) is None
    window.identify.explain.trigger()
    settle()
    return window.findChild(Lesson)


@pytest.fixture
def go_to(lesson, settle):
    def go(title):
        lesson.steps.setCurrentIndex(TITLES.index(title))
        settle()
        return lesson.board.slide

    return go


@pytest.fixture
def press(qtbot):
    return lambda *keys: qtbot.keyClick(QApplication.focusWidget(), *keys)


def seen(lesson):
    return lesson.board.grab().toImage()


def test_keys_go_through_every_step(lesson, settle, press):
    sentences = []
    for _ in STEPS:
        assert lesson.board.slide.draw
        assert not seen(lesson).isNull()
        sentences.append(lesson.board.accessibleName())
        press(Qt.Key.Key_Right)
        settle()
    assert len(set(sentences)) == len(STEPS)
    assert not lesson.next.isEnabled()
    press(Qt.Key.Key_PageUp)
    press(Qt.Key.Key_Left)
    assert lesson.step is STEPS[-3]


def test_the_threshold_says_whether_it_was_used(state, go_to):
    assert "simpler way" in go_to("Threshold").note
    state.edit("method", Recipe("threshold"))
    assert "simpler way" not in go_to("Threshold").note


def test_the_region_grows_by_itself_until_the_step_is_left(lesson, go_to, until):
    go_to("Grow")
    start, slider = seen(lesson), lesson.controls.frame
    until(slider.valueChanged, lambda: slider.value() > 3)
    assert seen(lesson) != start
    go_to("Rebuild")
    assert (lesson.controls.play.text(), slider.value()) == ("Play", 0)


def test_each_series_rebuilds_with_no_job_for_the_slider(window, lesson, go_to):
    for place in range(len(SERIES)):
        lesson.controls.series.setCurrentIndex(place)
        go_to("Rebuild")
        lesson.controls.frame.setValue(0)
        coarse = seen(lesson)
        lesson.controls.frame.setValue(30)
        assert not window.context.jobs.busy()
        assert seen(lesson) != coarse


def test_a_drag_ends_on_its_last_position(lesson, go_to):
    go_to("Turn")
    for degrees in range(0, 91, 10):
        lesson.controls.degrees.setValue(degrees)
    go_to("Turn")
    dragged = seen(lesson)
    go_to("Mask")
    go_to("Turn")
    assert seen(lesson) == dragged


def test_it_follows_the_leaf_and_the_picture(window, lesson, go_to):
    notes = {go_to("Picture").note}
    window.opener.sample.trigger()
    notes.add(go_to("Picture").note)
    assert len(notes) == 2
    go_to("Boundary")
    first = seen(lesson)
    lesson.other_leaf.click()
    go_to("Boundary")
    assert lesson.other_leaf.text().startswith("Leaf 2 of")
    assert seen(lesson) != first
    window.picture_list.step(-1)
    assert lesson.board.slide.draw is None


def test_a_blank_page_and_a_broken_one_say_so(window, lesson, go_to, tmp_path):
    window.open_paths([save(paper(), tmp_path / "blank.png")])
    assert "No leaf" in go_to("Turn").sentence
    assert not lesson.controls.isEnabled()
    (broken := tmp_path / "broken.jpg").write_text("not a picture")
    window.open_paths([broken])
    assert "broken.jpg" in go_to("Grow").sentence


def test_no_key_names_a_leaf_until_the_panels_are_back(window, state, lesson, press):
    press(Qt.Key.Key_1)
    assert state.shown.names == (None,)
    assert not window.identify.matches.isVisible()
    press(Qt.Key.Key_P, Qt.KeyboardModifier.ShiftModifier)
    assert window.identify.matches.isVisible()
    press(Qt.Key.Key_1)
    assert state.shown.names == (state.shown.answer.matches[0].species,)


def test_with_nothing_open_it_offers_the_sample(window, settle):
    workspace = window.go_to("Explain")
    assert not workspace.lesson.isVisible()
    next(b for b in workspace.findChildren(QPushButton) if "sample" in b.text()).click()
    settle()
    assert workspace.lesson.isVisible()
    assert workspace.lesson.board.slide.draw


def test_full_screen_comes_back_to_the_window(window, lesson, qtbot):
    for leave in (
        lambda: qtbot.keyClick(lesson, Qt.Key.Key_Escape),
        lambda: lesson.window().close(),
    ):
        lesson.full_screen.trigger()
        assert lesson.window().isFullScreen()
        assert lesson.window() is not window
        leave()
        qtbot.waitUntil(lambda: lesson.isVisible() and lesson.window() is window)
    lesson.full_screen.trigger()
    window.close()
    assert not lesson.isVisible()
