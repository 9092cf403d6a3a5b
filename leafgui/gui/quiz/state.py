"""The open quiz, its sheets, and who is playing. Every change is saved at once."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from leafgui import LeafguiError
from leafgui.core.quiz.codes import TOKENS, CodeReading, read_codes
from leafgui.core.quiz.contest import AnswerSheet, PlayerPick, Quiz, Rules, tidy_line, tidy_nickname
from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.storage.game.record import delete_unless_hosted
from leafgui.storage.quiz.saved import QuizSummary, SavedQuiz, read_key
from leafgui.workflows.quiz.open_leaves import set_from_pages
from leafgui.workflows.quiz.setting import set_practice, set_quiz, shortfalls


class _Opened(NamedTuple):
    saved: SavedQuiz
    quiz: Quiz
    sheets: Sequence[AnswerSheet] = ()
    problems: Sequence[str] = ()


class QuizState(QObject):
    changed = Signal()
    """Another quiz or player, or other sheets."""
    listed = Signal(list)
    """The summaries of the saved quizzes, the newest first."""
    waiting_changed = Signal(bool)

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.quiz: Quiz | None = None
        self.sheets: list[AnswerSheet] = []
        self.player: int | None = None
        """The place in `sheets` of whoever is at the machine."""
        self.revealed = False
        """Whether the teacher has let the scores and answers show. A player's turn ends that."""
        self.locked = False
        """Whether participant mode is on."""
        self._saved: SavedQuiz | None = None
        self._held: set[AnswerSheet] = set()
        """Every state of every sheet since the quiz was opened. Any other is not this window's."""

    @property
    def saved(self) -> SavedQuiz:
        assert self._saved
        return self._saved

    def set_quiz(self, rules: Rules, collection: Path | None) -> None:
        """Without a collection, a practice round."""

        def work(task: Task) -> _Opened:
            quiz = set_quiz(collection, rules, task) if collection else set_practice(rules, task)
            return _Opened(SavedQuiz.create(quiz), quiz)

        self._open(work, Lane.LONG)

    def set_from_open_leaves(self, rules: Rules) -> None:
        pages, work_of = list(self.context.pictures.pages), self.context.worklog.reader()

        def work(task: Task) -> _Opened:
            quiz, problems = set_from_pages(pages, work_of, rules, task)
            return _Opened(SavedQuiz.create(quiz), quiz, problems=problems)

        self._open(work, Lane.LONG)

    def open_saved(self, saved: SavedQuiz) -> None:
        self._open(lambda _: _Opened(saved, *saved.read()), Lane.SAVING)

    def open_key(self, path: Path) -> None:
        """A quiz that is already saved opens with the sheets that it has."""

        def work(_: Task) -> _Opened:
            quiz = read_key(path)
            for saved in SavedQuiz.all():
                if saved.folder.name.endswith(quiz.id) and read_key(saved.key) == quiz:
                    return _Opened(saved, *saved.read())
            return _Opened(SavedQuiz.create(quiz), quiz)

        self._open(work, Lane.SAVING)

    def close_quiz(self) -> None:
        self.quiz, self._saved, self.sheets, self.player = None, None, [], None
        self.changed.emit()
        self.list_saved()

    def delete_quiz(self) -> None:
        if saved := self._saved:
            self.context.jobs.write(lambda _: delete_unless_hosted(saved), lane=Lane.SAVING)
            self.close_quiz()

    def list_saved(self, resume: bool = False) -> None:
        """`resume` opens the newest quiz if someone has not finished it."""

        def show(found: list[QuizSummary | str]) -> None:
            summaries = [each for each in found if isinstance(each, QuizSummary)]
            if problems := [each for each in found if isinstance(each, str)]:
                self.context.noticed.emit("\n".join(problems))
            self.listed.emit(summaries)
            idle = not self.quiz and not self.context.jobs.busy(self)
            if resume and idle and summaries and summaries[0].unfinished:
                self.open_saved(summaries[0].saved)

        self.context.jobs.submit(
            "saved quizzes",
            lambda _: [_summary(k) for k in SavedQuiz.all()],
            show,
            lane=Lane.SAVING,
        )

    def join(self, nickname: str, group: str = "") -> None:
        token = secrets.randbelow(TOKENS)
        self.sheets.append(AnswerSheet(tidy_nickname(nickname), token, group=tidy_line(group)))
        self._save()
        self.seat(len(self.sheets) - 1)

    def seat(self, player: int | None) -> None:
        self.player = player
        self.revealed &= player is None
        self.changed.emit()

    def finish(self) -> None:
        """The player is done. Practice has no teacher to wait for."""
        self.revealed = bool(self.quiz and self.quiz.drawn) and not self.locked
        self.seat(None)

    def set_revealed(self, revealed: bool) -> None:
        self.revealed = revealed
        self.changed.emit()

    def set_locked(self, locked: bool) -> None:
        self.locked = locked
        self.set_revealed(False)

    def answer(self, pick: PlayerPick) -> None:
        assert self.player is not None
        self.sheets[self.player] = self.sheets[self.player].answered(pick)
        self._save()

    def remove(self, sheet: AnswerSheet) -> None:
        self.sheets.remove(sheet)
        self._save()
        self.seat(None)

    def add_codes(self, text: str) -> CodeReading:
        assert self.quiz
        reading = read_codes(self.quiz, text, self.sheets)
        self.sheets += reading.sheets
        self._save()
        self.changed.emit()
        return reading

    def _save(self) -> None:
        saved, quiz, sheets = self._saved, self.quiz, tuple(self.sheets)
        if not (saved and quiz):
            return
        self._held.update(sheets)
        held = frozenset(self._held)

        def take_in(others: list[AnswerSheet]) -> None:
            if self._saved is saved and (new := [k for k in others if k not in self._held]):
                self.sheets += new
                self._held.update(new)
                if self.player is None:  # A turn is not to be interrupted.
                    self.changed.emit()

        self.context.jobs.write(
            lambda _: saved.write_sheets(quiz, sheets, held), take_in, lane=Lane.SAVING
        )

    def _open(self, work: Callable[[Task], _Opened], lane: Lane) -> None:
        """Sheets are read on the lane that writes them, so none is read before it is saved."""

        def opened(found: _Opened) -> None:
            self._saved, self.quiz, sheets, problems = found
            self.sheets, self._held, self.revealed = list(sheets), set(sheets), False
            self.waiting_changed.emit(False)
            self.seat(None)
            if not sheets and (notes := [*shortfalls(self.quiz), *problems]):
                self.context.noticed.emit(" ".join(notes))

        def stopped(problem: str = "") -> None:
            self.waiting_changed.emit(False)
            if problem:
                self.context.failed.emit(problem)

        self.waiting_changed.emit(True)
        self.context.jobs.submit(self, work, opened, stopped, on_cancel=stopped, lane=lane)


def _summary(saved: SavedQuiz) -> QuizSummary | str:
    try:
        return saved.read_summary()
    except LeafguiError as error:
        return str(error)
