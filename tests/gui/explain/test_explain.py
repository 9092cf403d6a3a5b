import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QPushButton

from leafgui.core.explain.amplitudes import SERIES
from leafgui.core.work.recipe import Recipe
from leafgui.gui.explain.lesson import Lesson
from leafgui.gui.explain.steps import KEYWORDS, LEAVES
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.storage.files import user_folder, write_bytes
from tests.blades import blade_outline
from tests.drawings import paper, save
from tests.models import TINY_FILE
from tests.quizzes import small_collection


@pytest.fixture
def lesson(window, state, settle):
    assert window.findChild(Lesson) is None
    window.identify.explain.trigger()
    settle()
    return window.findChild(Lesson)


@pytest.fixture
def go_to(lesson, settle):
    def go(title):
        lesson.steps.setCurrentIndex([step.title for step in lesson.course].index(title))
        settle()
        return lesson.board.slide

    return go


@pytest.fixture
def press(qtbot):
    return lambda *keys: qtbot.keyClick(QApplication.focusWidget(), *keys)


def seen(lesson):
    return lesson.board.grab().toImage()


def drag(qtbot, lesson, knob, *shares, number=0):
    """Takes the mouse through these shares of one of a knob's handles."""
    seen(lesson)
    board = lesson.board
    box = [each for each in board.handles if each.knob is knob][number].box
    places = [box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in shares]
    first, *others = [(place * board.zoom).toPoint() for place in places]
    qtbot.mousePress(board, Qt.MouseButton.LeftButton, pos=first)
    for place in others:
        qtbot.mouseMove(board, place)
    qtbot.mouseRelease(board, Qt.MouseButton.LeftButton, pos=first)


def test_keys_go_through_every_step(window, lesson, go_to, settle, press):
    assert "MB" in go_to("Appearance").sentence
    assert lesson.download.isVisible()
    write_bytes(user_folder() / "appearance" / "model.safetensors", TINY_FILE)
    window.context.models_changed.emit()
    assert not lesson.download.isVisible()
    go_to("Picture")
    sentences = []
    for _ in LEAVES:
        assert lesson.board.slide.draw
        assert not seen(lesson).isNull()
        sentences.append(lesson.board.accessibleName())
        press(Qt.Key.Key_Right)
        settle()
    assert len(set(sentences)) == len(LEAVES)
    assert not lesson.next.isEnabled()
    press(Qt.Key.Key_PageUp)
    press(Qt.Key.Key_Left)
    assert lesson.step is LEAVES[-3]


def test_what_is_tried_changes_the_slide_and_never_the_work(window, state, lesson, go_to, qtbot):
    log, controls = window.context.worklog, lesson.controls
    work = log[state.page]
    assert "simpler way" in go_to("Threshold").note
    otsu = controls.sliders[Knob.LEVEL].value()
    drag(qtbot, lesson, Knob.LEVEL, (0.5, 0.5), (0.25, 0.5))
    assert go_to("Threshold").picked[Knob.LEVEL] == pytest.approx(64, abs=1)
    assert controls.sliders[Knob.LEVEL].value() == controls.trial.level
    controls.reset.click()
    assert go_to("Threshold").picked[Knob.LEVEL] == otsu

    go_to("Grow")
    drag(qtbot, lesson, Knob.SEED, (0.03, 0.03))
    controls.sliders[Knob.TOLERANCE].setValue(3)
    assert go_to("Grow").picked[Knob.TOLERANCE] == 3
    assert controls.trial.seed == pytest.approx((0.03, 0.03), abs=0.01)

    go_to("Nearest")
    first = seen(lesson)
    drag(qtbot, lesson, Knob.RIVAL, (0.5, 0.5), number=2)
    go_to("Nearest")
    assert controls.choices[Knob.RIVAL].currentText() == "The third"
    assert seen(lesson) != first

    go_to("Draw")
    drag(qtbot, lesson, Knob.STROKE, (0.5, 0.5))
    assert "too little" in go_to("Draw").note
    drag(qtbot, lesson, Knob.STROKE, *blade_outline("Liriodendron tulipifera", 0, 0.6)[::20] + 0.1)
    assert "most like tulip" in go_to("Draw").note

    assert log[state.page] == work
    assert not log.history(state.page).count()
    state.edit("method", Recipe("threshold"))
    assert "simpler way" not in go_to("Threshold").note
    assert controls.trial.seed is None


def test_the_keywords_lesson_follows_a_drawn_object_with_no_picture_open(window, settle, qtbot):
    workspace = window.go_to("Explain")
    next(b for b in workspace.findChildren(QPushButton) if "Keywords" in b.text()).click()
    lesson, controls = workspace.lesson, workspace.lesson.controls

    def at(place):
        lesson.steps.setCurrentIndex(place)
        settle()
        assert not seen(lesson).isNull()
        return lesson.board.slide

    assert len({at(place).sentence for place in range(len(KEYWORDS))}) == len(KEYWORDS)
    for place, count in enumerate((7, 9, 10)):
        controls.choices[Knob.MOMENTS].setCurrentIndex(place)
        assert f"just {count} numbers" in at(1).sentence
    at(3)
    drag(qtbot, lesson, Knob.REGION, (0.5, 0.5), number=-1)
    assert "“tomato” wins" in at(3).sentence
    assert len(lesson.board.handles) == 6
    controls.choices[Knob.OWN_PICTURE].setCurrentIndex(1)
    assert "No picture is open" in at(0).sentence
    window.opener.sample.trigger()
    assert at(0).draw
    lesson.choose("Leaves")
    assert controls.trial == Trial()


def test_the_region_grows_by_itself_until_the_step_is_left(lesson, go_to, until):
    go_to("Grow")
    start, slider = seen(lesson), lesson.controls.frame
    until(slider.valueChanged, lambda: slider.value() > 3)
    assert seen(lesson) != start
    go_to("Rebuild")
    assert (lesson.controls.play.text(), slider.value()) == ("Play", 0)


def test_each_series_rebuilds_with_no_job_for_the_slider(window, lesson, go_to):
    for place in range(len(SERIES)):
        lesson.controls.choices[Knob.SERIES].setCurrentIndex(place)
        go_to("Rebuild")
        lesson.controls.frame.setValue(0)
        coarse = seen(lesson)
        lesson.controls.frame.setValue(30)
        assert not window.context.jobs.busy()
        assert seen(lesson) != coarse


def test_the_name_step_says_when_the_guide_is_left_out(window, state, go_to, species, tmp_path):
    window.context.open_collection(small_collection(tmp_path / "trees", species))
    assert "Only “trees” was searched" in go_to("Name").note
    state.set_search(with_guide=True)
    assert "Only" not in go_to("Name").note


def test_a_drag_ends_on_its_last_position(lesson, go_to):
    go_to("Turn")
    for degrees in range(0, 91, 10):
        lesson.controls.sliders[Knob.DEGREES].setValue(degrees)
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
    window.desk.picture_list.step(-1)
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
