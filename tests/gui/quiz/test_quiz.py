import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication

from leafgui.core.drawn.kinds import KINDS
from leafgui.gui.shell.window import Window
from leafgui.storage.game.record import sole_host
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
    space.room.joining.nickname.setText(nickname)
    space.room.joining.play.click()


def answer(space, *answers):
    for species in answers:
        space.play.options.choose(species)
        space.play.confirm.click()


def scores(space):
    space.state.set_revealed(True)
    return {each.name: each.right for each in space.room.outcome.board.standings}


def test_two_players_take_the_teachers_quiz(window, space, settle, species, tmp_path):
    window.context.open_collection(small_collection(tmp_path / "trees", species))
    settle()
    setup = space.setup
    setup.species.search.setText("willow")
    setup.species.tick(Qt.CheckState.Unchecked)
    setup.leaves.setValue(3)
    setup.seed.setValue(5)
    setup.machines.tick("fourier")
    setup.shuffled.setChecked(False)
    setup.start.click()
    settle()
    quiz = space.state.quiz
    assert (quiz.species, quiz.rules.seed) == (("Acer palmatum", "Quercus robur"), 5)
    assert "flatters" in space.room.outcome.caveat.text()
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
    assert "drawn" in space.room.outcome.caveat.text()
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
    assert (play.options.species, play.options.marks) == ([1, 0], {1: True, 0: False})
    play.back.click()
    assert play.confirm.text() == "Next leaf", "an answer could be changed after its feedback"
    play.confirm.click()
    play.confirm.click()
    assert space.room.outcome.headline.text() == "Ana got 1 and the machine 1: a draw."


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
    again.room.joining.resume.click()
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
    space.state.set_revealed(True)
    room.outcome.tabs.setCurrentWidget(room.outcome.every_leaf)
    assert "The machine, <b>Bo</b>, Cy" in room.outcome.every_leaf.toPlainText()
    assert MARKUP in room.outcome.every_leaf.toPlainText()
    room.write_kit(tmp_path / "kit.html")
    room.leave.trigger()
    settle()
    drop(tmp_path / f"kit-key-{quiz.id}.leafquiz")
    assert scores(space) == {"The machine": 5, "<b>Bo</b>": 5, "Cy": 5}
    assert len(SavedQuiz.all()) == 1


def test_a_pause_shows_no_score_or_answer_until_the_teacher_reveals(space, open_quiz, monkeypatch):
    open_quiz(made_up(3, machine_misses={0}))
    outcome = space.room.outcome
    secrets = outcome.headline, outcome.board, outcome.tabs
    join(space, "Ana")
    answer(space, 0, 0, 2)
    assert not any(each.isVisible() for each in secrets)
    monkeypatch.setattr("leafgui.gui.quiz.outcome.ask", lambda *_, **__: True)
    outcome.reveal.click()
    assert all(each.isVisible() for each in secrets)
    assert [outcome.board.item(row, 6).text() for row in (0, 1)] in (["", "Draw"], ["Draw", ""])
    outcome.statistics.click()
    assert "p = 1.000" in outcome.group_tests.text()
    outcome.tabs.setCurrentWidget(outcome.hard_leaves)
    assert "Players 0 of 1 right; the machine right" in outcome.hard_leaves.toPlainText()
    join(space, "Bo")
    space.play.pause.click()
    assert not any(each.isVisible() for each in secrets)
    assert outcome.roll.item(1).text() == "Bo: at leaf 1"


def test_back_changes_an_answer_and_a_skipped_leaf_comes_round_again(space, open_quiz):
    quiz, play = open_quiz(made_up(4, shuffled=True)), space.play
    join(space, "Ana")
    first, second, third, fourth = quiz.order(space.state.sheets[0].token)
    assert not play.back.isEnabled()
    answer(space, 4)
    play.skip.click()
    play.back.click()
    assert play.options.chosen() == 4
    answer(space, 0, 1, 2)
    assert play.skip.text() == "No answer"
    play.skip.click()
    (sheet,) = space.state.sheets
    said = [(pick.leaf, pick.species) for pick in sheet.picks]
    assert said == [(first, 0), (third, 1), (fourth, 2), (second, None)]
    assert all(pick.seconds is not None for pick in sheet.picks)
    assert space.room.isVisible()


def test_the_grid_has_larger_tiles_for_few_species(space, open_quiz, monkeypatch):
    open_quiz(made_up(2))
    join(space, "Ana")
    options = space.play.options
    space.play.grid.click()
    few = options.sizeHintForRow(0)
    monkeypatch.setattr("leafgui.gui.quiz.cards._FEW_SPECIES", len(options.species) - 1)
    assert few > options.sizeHintForRow(0)


def test_a_study_records_group_and_confidence_from_the_grid(space, open_quiz, settle):
    open_quiz(made_up(2, ask_confidence=True, ask_group=True))
    space.room.joining.group.setText("Year 9")
    join(space, "Ana")
    play = space.play
    play.grid.click()
    for level in (3, 1):
        play.options.choose(2)
        assert (play.options.compact, play.strip.species) == (True, [2])
        assert not play.confirm.isEnabled()
        play.confidence.button(level).click()
        play.confirm.click()
    settle()
    _, (sheet,) = SavedQuiz.all()[0].read()
    assert (sheet.group, [pick.confidence for pick in sheet.picks]) == ("Year 9", [3, 1])


def test_participant_mode_holds_until_the_pin(qtbot, window, space, open_quiz):
    open_quiz(made_up(1))
    space.state.set_revealed(True)
    space.room.lock_wanted.emit("2468")
    booth = space.booth
    qtbot.waitActive(booth)
    assert QApplication.activeModalWidget() is booth
    assert not space.room.outcome.board.isVisible()
    booth.joining.play.click()
    qtbot.keyClick(booth.windowHandle(), Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    assert space.isVisible()
    booth.play.options.choose(0)
    booth.play.confirm.click()
    assert "1 player" in booth.greeting.text()
    assert not booth.close()
    for pin, unlocked in (("1357", False), ("2468", True)):
        booth.pin.setText(pin)
        booth.unlock.click()
        assert booth.isHidden() == unlocked
    assert scores(space)["Player"] == 1


def test_one_open_picture_does_not_hide_the_downloads(state, space):
    assert space.setup.source.currentText() == "A collection"


def test_open_pictures_with_no_names_are_told_what_a_quiz_needs(
    qtbot, window, state, space, settle
):
    window.opener.sample.trigger()
    settle()
    space.setup.reload()
    assert space.setup.source.currentText() == "The pictures open in Identify"
    with qtbot.waitSignal(window.context.failed, timeout=120_000) as failure:
        space.setup.start.click()
    assert "no leaf is named yet" in failure.args[0]
    assert space.setup.start.isEnabled()


def test_answers_that_another_leafgui_saved_meanwhile_are_kept(space, open_quiz, settle):
    quiz, state = open_quiz(made_up(2)), space.state
    join(space, "Ana")
    settle()
    state.saved.write_sheets(quiz, [played(quiz, "Phone")])
    answer(space, 0, 1)
    settle()
    assert scores(space).keys() == {"Ana", "Phone", "The machine"}
    assert sorted(each.nickname for each in state.saved.read()[1]) == ["Ana", "Phone"]
    state.remove(state.sheets[1])
    settle()
    assert [each.nickname for each in state.saved.read()[1]] == ["Ana"]


def test_a_quiz_that_is_being_hosted_is_not_deleted(qtbot, window, space, open_quiz):
    open_quiz(made_up(2))
    saved = space.state.saved
    with sole_host(saved), qtbot.waitSignal(window.context.failed):
        space.state.delete_quiz()
    assert SavedQuiz.all() == [saved]
