import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication

from leafgui.core.drawn.kinds import KINDS
from leafgui.gui.shell.window import Window
from leafgui.storage.quiz.saved import SavedQuiz, write_key
from tests.quizzes import MARKUP, made_up, played, small_collection, write_code


@pytest.fixture
def space(window, settle):
    space = window.go_to("Quiz")
    settle()
    return space


@pytest.fixture
def drop(space, settle):
    def drop(*paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        assert space.take_drop(data)
        settle()

    return drop


@pytest.fixture
def open_quiz(drop, tmp_path):
    def open_quiz(quiz):
        write_key(tmp_path / "key.leafquiz", quiz)
        drop(tmp_path / "key.leafquiz")
        return quiz

    return open_quiz


def join(space, nickname):
    space.room.nickname.setText(nickname)
    space.room.play.click()


def answer(space, *answers):
    for species in answers:
        space.play.options.choose(species)
        space.play.confirm.click()


def scores(space):
    return {each.name: each.right for each in space.room.board.standings}


def test_two_players_take_the_teachers_quiz(window, space, settle, species, tmp_path):
    window.context.open_collection(small_collection(tmp_path / "trees", species))
    settle()
    setup = space.setup
    setup.species.search.setText("willow")
    setup.species.tick(Qt.CheckState.Unchecked)
    setup.leaves.setValue(3)
    setup.seed.setValue(5)
    setup.start.click()
    settle()
    quiz = space.state.quiz
    assert (quiz.species, quiz.rules.seed) == (("Acer palmatum", "Quercus robur"), 5)
    assert "flatters" in space.room.caveat.text()
    join(space, "Ana")
    answer(space, *(each.truth for each in quiz.questions))
    join(space, "Ana")
    assert not space.play.tally.text()
    answer(space, *(1 - each.truth for each in quiz.questions))
    assert scores(space) == {"Ana": 3, "The machine": 3, "Ana (2)": 0}


def test_practice_needs_no_collection_and_says_that_it_is_drawn(space, settle, monkeypatch):
    monkeypatch.setattr("leafgui.workflows.quiz.setting.KINDS", list(KINDS)[:4])
    assert [each.text() for each in space.setup.sources.downloads] == [
        "Download Kew",
        "Download Porto",
    ]
    space.setup.practise.click()
    settle()
    assert "drawn" in space.room.caveat.text()
    join(space, "")
    assert "Drawn" in space.play.feedback.text()
    assert len(space.play.options.species) == 4


def test_search_enlarge_answer_and_feedback(qtbot, space, open_quiz):
    open_quiz(made_up(2, machine_misses={0}, feedback_now=True))
    join(space, "Ana")
    play = space.play
    assert not play.confirm.isEnabled()
    qtbot.mouseDClick(play.options.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(50, 80))
    assert play.reference.isVisible()
    qtbot.keyClicks(play.search, "field maple")
    qtbot.keyClick(play.search, Qt.Key.Key_Return)
    assert "Right" in play.feedback.text()
    assert "The machine said <i>Ilex aquifolium</i>" in play.feedback.text()
    assert play.tally.text() == "You 1, the machine 0"
    play.confirm.click()
    answer(space, 0)
    assert "No, it is <i>Ilex" in play.feedback.text()
    play.confirm.click()
    assert space.room.headline.text() == "Ana got 1 and the machine 1: a draw."


def test_the_keys_alone_play_and_enlarge(qtbot, space, open_quiz):
    def press(*keys):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget(), key)

    open_quiz(made_up(2))
    press(Qt.Key.Key_A, Qt.Key.Key_Return, Qt.Key.Key_Down)
    assert space.play.options.chosen() == 0
    press(Qt.Key.Key_Down, Qt.Key.Key_Right)
    assert space.play.reference.isVisible()
    assert space.play.reference.caption == "Ilex aquifolium"
    press(Qt.Key.Key_Return)
    assert [(each.nickname, each.answers) for each in space.state.sheets] == [("a", (1,))]


@pytest.mark.parametrize("agreed", [False, True])
def test_a_quiz_is_deleted_only_if_the_teacher_agrees(
    space, open_quiz, settle, monkeypatch, agreed
):
    open_quiz(made_up(2))
    monkeypatch.setattr("leafgui.gui.quiz.room.ask", lambda *_, **__: agreed)
    space.room.delete.trigger()
    settle()
    assert (space.state.quiz is None) == (not SavedQuiz.all()) == agreed
    assert space.setup.earlier.count() == 0


def test_a_quiz_resumes_in_another_window_without_the_first_closing(
    qtbot, space, open_quiz, settle, until
):
    open_quiz(made_up(4))
    join(space, "Ana")
    answer(space, 0, 3)
    settle()
    second = Window()
    qtbot.addWidget(second)
    second.show()
    again = second.go_to("Quiz")
    until(again.state.changed, lambda: again.state.quiz)
    again.room.resume.click()
    assert again.play.heading.text() == "Ana: leaf 3 of 4"
    answer(again, 2, 3)
    assert scores(again)["Ana"] == 3
    second.close()


def test_codes_are_pasted_and_dropped_and_saved(space, open_quiz, drop, settle, tmp_path):
    quiz, room = open_quiz(made_up(5)), space.room
    first, second = (write_code(quiz, played(quiz, name)) for name in ("<b>Bo</b>", "Cy"))
    room.codes.setPlainText(f"{first}\n{second[:-1]}")
    room.add.click()
    assert "mistyped" in room.report.text()
    assert room.codes.toPlainText() == second[:-1]
    (tmp_path / "codes.txt").write_text(f"{first}\n{second}")
    drop(tmp_path / "codes.txt")
    assert "repeated" in room.report.text()
    room.tabs.setCurrentWidget(room.every_leaf)
    assert "The machine, <b>Bo</b>, Cy" in room.every_leaf.toPlainText()
    assert MARKUP in room.every_leaf.toPlainText()
    room.write_kit(tmp_path / "kit.html")
    room.leave.trigger()
    settle()
    drop(tmp_path / f"kit-key-{quiz.id}.leafquiz")
    assert scores(space) == {"The machine": 5, "<b>Bo</b>": 5, "Cy": 5}
    assert len(SavedQuiz.all()) == 1
