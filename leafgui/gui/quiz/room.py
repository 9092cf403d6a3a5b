"""An open quiz: who plays next, the class's codes, and the results so far."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from leafgui import LeafguiError
from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.results import Results, mark
from leafgui.core.task import Task
from leafgui.gui.game.hosting import Hosting
from leafgui.gui.jobs import Lane
from leafgui.gui.quiz.booth import pin_field
from leafgui.gui.quiz.joining import JoinCard
from leafgui.gui.quiz.outcome import OutcomePane
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    button,
    column,
    label,
    row,
    side_panel,
)
from leafgui.gui.widgets.dialogs import ask, ask_files, ask_save_path
from leafgui.gui.widgets.surfaces import Card
from leafgui.storage.quiz.saved import read_code_file
from leafgui.workflows.quiz.results import ANSWER_KINDS, RESULT_KINDS, export_results, hand_out
from leafgui.workflows.wording import counted


class RoomPage(QWidget):
    lock_wanted = Signal(str)
    """Participant mode is to start, with this PIN."""

    def __init__(self, state: QuizState) -> None:
        super().__init__()
        self._state = state
        self._results: Results | None = None
        self.hosting = Hosting(self, state.context)
        self.hosting.ended.connect(state.open_saved)
        self.host_game = action(
            self,
            "Host a &game…",
            lambda: self.hosting.offer(state.saved, self._shown().quiz),
            tip="Pupils scan a code on the projector, and play on their phones",
        )
        self.save_kit = action(
            self,
            "Save the class &kit…",
            self._choose_kit,
            tip="One file for the pupils, and its answer key for you",
        )
        self.add_files = action(
            self,
            "Add &code files…",
            self._choose_code_files,
            tip="Text files that pupils saved from the kit",
        )
        self.exports = [
            action(
                self,
                "&Export the results…",
                lambda: self._choose_export("player", "results", RESULT_KINDS),
                tip="As a PDF to print, or as CSV",
            ),
            action(
                self,
                "Export every ans&wer…",
                lambda: self._choose_export("answer", "answers", ANSWER_KINDS),
                tip="A row for each answer, with its time, the deal number and the settings",
            ),
        ]
        self.delete = action(
            self, "&Delete the quiz…", self._delete, tip="Forget it, with its players and answers"
        )
        self.leave = action(
            self, "&All quizzes", state.close_quiz, tip="Set or open another; this one is kept"
        )
        self.joining = JoinCard(state)
        self.lock = button(
            "Participant mode…",
            self._lock,
            "Fill the screen with the quiz, and lock the rest with a PIN",
            icon="lock-outline",
        )
        self.codes = QPlainTextEdit(placeholderText="Paste codes here, or drop their files.")
        self.codes.setAccessibleName("Pupils’ codes")
        self.codes.setAcceptDrops(False)  # The window takes them.
        self.codes.setTabChangesFocus(True)
        self.add = button("Add the codes", self._add_typed, "Mark the codes in the box")
        self.report, self._title, self._rules = label(), label(role="heading"), label(role="quiet")
        self.outcome = OutcomePane(state, self.exports)
        self.setFocusProxy(self.joining)
        self._lay_out()

    def show_quiz(self, quiz: Quiz) -> None:
        sheets = self._state.sheets
        if not (self._results and self._results.quiz is quiz):
            self.codes.clear()
            self.report.clear()
        self._results = results = mark(quiz, sheets)
        self._title.setText(f"{quiz.title}, quiz {quiz.id}")
        self._rules.setText(f"{quiz.summary}. Against {quiz.opponents}.")
        self.joining.show_quiz(quiz)
        self.outcome.show_results(results)

    def add_code_files(self, paths: Sequence[Path]) -> None:
        quiz = self._state.quiz

        def read(_: Task) -> tuple[str, list[str]]:
            texts, problems = [], []
            for path in paths:
                try:
                    texts.append(read_code_file(path))
                except LeafguiError as error:
                    problems.append(str(error))
            return "\n".join(texts), problems

        def add(found: tuple[str, list[str]]) -> None:
            if self._state.quiz is quiz:
                self._add(*found)

        self._state.context.jobs.submit(("codes", *paths), read, add)

    def write_kit(self, path: Path) -> None:
        quiz, context = self._shown().quiz, self._state.context
        context.jobs.write(
            lambda _: hand_out(quiz, path),
            lambda key: context.noticed.emit(
                f"Give {path.name} to the class. Keep {key.name} to yourself: it has the answers."
            ),
            Lane.LONG,
        )

    def write_results(self, path: Path, per: str = "player") -> None:
        results, context = self._shown(), self._state.context
        context.jobs.write(
            lambda _: export_results(path, results, per),
            lambda _: context.succeeded.emit(f"Saved {path}."),
            Lane.LONG,
        )

    def _shown(self) -> Results:
        assert self._results
        return self._results

    def _lock(self) -> None:
        pin, again = pin_field("PIN"), pin_field("The PIN again")
        advice = (
            "Players take turns, and can reach nothing else in Leafgui until you type this PIN."
        )
        if not ask(self, "Start participant mode", pin, again, advice=advice, verb="Lock"):
            return
        if pin.text() and pin.text() == again.text():
            self.lock_wanted.emit(pin.text())
        else:
            self._state.context.noticed.emit("Nothing is locked. Type the same PIN twice.")

    def _add_typed(self) -> None:
        text = self.codes.toPlainText()
        self.codes.clear()
        self._add(text, [])

    def _add(self, text: str, problems: list[str]) -> None:
        """What was mistyped stays in the box, to be corrected."""
        reading = self._state.add_codes(text)
        for code in reading.mistyped:
            self.codes.appendPlainText(code)
        added = f"Added {counted(len(reading.sheets), 'player')}."
        self.report.setText("\n• ".join([added, *problems, *reading.problems]))

    def _delete(self) -> None:
        advice = "Its players and answers will be gone. Kits and keys that you saved will stay."
        if ask(self, "Delete the quiz?", advice=advice, verb="Delete"):
            self._state.delete_quiz()

    def _choose_kit(self) -> None:
        stem = f"Leaf quiz {self._shown().quiz.id}"
        if path := ask_save_path(self, "Save the class kit", stem, {".html": "Class kit"}):
            self.write_kit(path)

    def _choose_export(self, per: str, what: str, kinds: Mapping[str, str]) -> None:
        stem = f"Leaf quiz {self._shown().quiz.id} {what}"
        if path := ask_save_path(self, f"Export the {what}", stem, kinds):
            self.write_results(path, per)

    def _choose_code_files(self) -> None:
        kinds = "Codes (*.txt);;All files (*)"
        if paths := ask_files(self, "Add code files", kinds):
            self.add_code_files(paths)

    def _lay_out(self) -> None:
        self.joining.body.addWidget(self.lock)
        advice = "With no network, send the kit to every phone. It ends with a code to give you."
        self.codes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.codes.setMinimumHeight(3 * self.fontMetrics().height())
        whole_class = Card(
            label("Or a whole class at once", role="heading"),
            action_button(self.host_game, icon="qrcode"),
            label(advice, role="quiet"),
            action_button(self.save_kit, icon="cellphone"),
            self.codes,
            row(self.add, action_button(self.add_files)),
            self.report,
        )
        whole_class.body.setStretchFactor(self.codes, 1)
        side = column(
            row(action_button(self.leave, icon="arrow-left"), STRETCH, action_button(self.delete)),
            self._title,
            self._rules,
            self.joining,
            whole_class,
            margin=theme.MARGIN,
            spacing=theme.GAP,
        )
        side.setStretch(4, 1)
        halves = row(side_panel(side), self.outcome, spacing=0)
        halves.setStretch(1, 1)
        self.setLayout(halves)
