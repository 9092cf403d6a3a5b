"""The open quiz, its sheets, and who is playing. Every change is saved at once."""

import secrets
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from leafgui import LeafguiError
from leafgui.core.quiz.codes import TOKENS, Reading, read_codes
from leafgui.core.quiz.contest import Quiz, Rules, Sheet, tidy_nickname
from leafgui.core.task import Task
from leafgui.gui.context import Desk
from leafgui.gui.jobs import Lane
from leafgui.storage.quiz.saved import Kept, Register, read_key
from leafgui.workflows.quiz.setting import set_practice, set_quiz, shortfalls

_Opened = tuple[Kept, Quiz, tuple[Sheet, ...]]


class QuizState(QObject):
    changed = Signal()
    """Another quiz or player, or other sheets."""
    listed = Signal(list)
    """The registers of the kept quizzes, the newest first."""
    waiting_changed = Signal(bool)

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self.desk = desk
        self.quiz: Quiz | None = None
        self.sheets: list[Sheet] = []
        self.player: int | None = None
        """The place in `sheets` of whoever is at the machine."""
        self._kept: Kept | None = None

    def set_quiz(self, rules: Rules, collection: Path | None) -> None:
        """Without a collection, a practice round."""

        def work(task: Task) -> _Opened:
            quiz = set_quiz(collection, rules, task) if collection else set_practice(rules, task)
            return Kept.create(quiz), quiz, ()

        self._open(work, Lane.LONG)

    def open_kept(self, kept: Kept) -> None:
        self._open(lambda _: (kept, *kept.read()), Lane.SAVING)

    def open_key(self, path: Path) -> None:
        """A quiz that is already kept opens with the sheets that it has."""

        def work(_: Task) -> _Opened:
            quiz = read_key(path)
            for kept in Kept.all():
                if kept.folder.name.endswith(quiz.id) and read_key(kept.key) == quiz:
                    return kept, *kept.read()
            return Kept.create(quiz), quiz, ()

        self._open(work, Lane.SAVING)

    def close_quiz(self) -> None:
        self.quiz, self._kept, self.sheets, self.player = None, None, [], None
        self.changed.emit()
        self.list_kept()

    def delete_quiz(self) -> None:
        if kept := self._kept:
            self.desk.jobs.write(lambda _: kept.delete(), lane=Lane.SAVING)
            self.close_quiz()

    def list_kept(self, resume: bool = False) -> None:
        """`resume` opens the newest quiz if someone has not finished it."""

        def show(found: list[Register | str]) -> None:
            registers = [each for each in found if isinstance(each, Register)]
            if problems := [each for each in found if isinstance(each, str)]:
                self.desk.noticed.emit("\n".join(problems))
            self.listed.emit(registers)
            idle = not self.quiz and not self.desk.jobs.busy(self)
            if resume and idle and registers and registers[0].unfinished:
                self.open_kept(registers[0].kept)

        self.desk.jobs.submit(
            "kept quizzes", lambda _: [_register(k) for k in Kept.all()], show, lane=Lane.SAVING
        )

    def join(self, nickname: str) -> None:
        self.sheets.append(Sheet(tidy_nickname(nickname), secrets.randbelow(TOKENS)))
        self._save()
        self.seat(len(self.sheets) - 1)

    def seat(self, player: int | None) -> None:
        self.player = player
        self.changed.emit()

    def answer(self, species: int, seconds: float) -> None:
        assert self.player is not None
        self.sheets[self.player] = self.sheets[self.player].answered(species, seconds)
        self._save()

    def remove(self, sheet: Sheet) -> None:
        self.sheets.remove(sheet)
        self._save()
        self.seat(None)

    def add_codes(self, text: str) -> Reading:
        assert self.quiz
        reading = read_codes(self.quiz, text, self.sheets)
        self.sheets += reading.sheets
        self._save()
        self.changed.emit()
        return reading

    def _save(self) -> None:
        kept, quiz, sheets = self._kept, self.quiz, tuple(self.sheets)
        if kept and quiz:
            self.desk.jobs.write(lambda _: kept.write_sheets(quiz, sheets), lane=Lane.SAVING)

    def _open(self, work: Callable[[Task], _Opened], lane: Lane) -> None:
        """Sheets are read on the lane that writes them, so none is read before it is saved."""

        def opened(found: _Opened) -> None:
            self._kept, self.quiz, sheets = found
            self.sheets = list(sheets)
            self.waiting_changed.emit(False)
            self.seat(None)
            if not sheets and (notes := shortfalls(self.quiz)):
                self.desk.noticed.emit(" ".join(notes))

        def stopped(problem: str = "") -> None:
            self.waiting_changed.emit(False)
            if problem:
                self.desk.noticed.emit(problem)

        self.waiting_changed.emit(True)
        self.desk.jobs.submit(self, work, opened, stopped, on_cancel=stopped, lane=lane)


def _register(kept: Kept) -> Register | str:
    try:
        return kept.read_register()
    except LeafguiError as error:
        return str(error)
