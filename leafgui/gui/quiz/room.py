"""An open quiz: who plays next, the class's codes, and the results so far."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import (
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from leafgui import LeafguiError
from leafgui.core.quiz.contest import LONGEST_NICKNAME, Quiz
from leafgui.core.quiz.results import PAPER_NOTE, TEST_NOTE, Results, mark
from leafgui.core.task import Task
from leafgui.gui.game.hosting import Hosting
from leafgui.gui.jobs import Lane
from leafgui.gui.quiz.board import EveryLeaf, Leaderboard
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    button,
    column,
    combo,
    holding,
    label,
    row,
    side_panel,
)
from leafgui.gui.widgets.dialogs import ask, ask_files, ask_save_path
from leafgui.gui.widgets.surfaces import Card
from leafgui.storage.quiz.saved import read_code_file
from leafgui.workflows.quiz.results import RESULT_KINDS, export_results, hand_out
from leafgui.workflows.wording import counted


class RoomPage(QWidget):
    def __init__(self, state: QuizState) -> None:
        super().__init__()
        self._state = state
        self._results: Results | None = None
        self.hosting = Hosting(self, state.context)
        self.hosting.ended.connect(state.open_saved)
        self.host_game = action(
            self,
            "&Host a game…",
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
        self.export = action(
            self, "&Export the results…", self._choose_export, tip="As a PDF to print, or as CSV"
        )
        self.delete = action(
            self, "&Delete the quiz…", self._delete, tip="Forget it, with its players and answers"
        )
        self.leave = action(
            self, "&All quizzes", state.close_quiz, tip="Set or open another; this one is kept"
        )
        self.nickname = QLineEdit(placeholderText="Nickname", maxLength=LONGEST_NICKNAME)
        self.nickname.setAccessibleName("Nickname")
        self.play = button(
            "Play", self._join, "Start at the first leaf, as a new player", primary=True
        )
        self.paused = combo("Paused players", [], "Those who have not finished")
        self.resume = button(
            "Resume", lambda: state.seat(self.paused.currentData()), "Go on from the next leaf"
        )
        self.codes = QPlainTextEdit(placeholderText="Paste codes here, or drop their files.")
        self.codes.setAccessibleName("Pupils’ codes")
        self.codes.setAcceptDrops(False)  # The window takes them.
        self.codes.setTabChangesFocus(True)
        self.add = button("Add the codes", self._add_typed, "Mark the codes in the box")
        self.remove = button(
            "Remove the player…", self._remove, "The one selected in the leaderboard"
        )
        self.report, self._title, self._rules = label(), label(role="heading"), label(role="quiet")
        self.headline, self.caveat = label(role="title"), label(role="doubt", size=theme.SMALL)
        self.board, self.every_leaf, self.tabs = Leaderboard(), EveryLeaf(), QTabWidget()
        self.tabs.tabBar().setAccessibleName("Results")
        self.setFocusProxy(self.nickname)
        self._lay_out()

        self.nickname.returnPressed.connect(self._join)
        self.tabs.currentChanged.connect(self._show_leaves)
        self.board.itemSelectionChanged.connect(self._follow_selection)

    def show_quiz(self, quiz: Quiz) -> None:
        sheets = self._state.sheets
        if not (self._results and self._results.quiz is quiz):
            self.codes.clear()
            self.report.clear()
        self._results = results = mark(quiz, sheets)
        self._title.setText(f"{quiz.title}, quiz {quiz.id}")
        self._rules.setText(f"{quiz.summary}. The machine uses {quiz.opponents}.")
        self.headline.setText(results.headline)
        self.caveat.setText(quiz.caveat)
        self.board.show_results(results)
        self.tabs.setCurrentIndex(0)  # The next player must not find the answers open.
        self.paused.clear()
        for place, sheet in enumerate(sheets):
            if not sheet.completes(quiz):
                self.paused.addItem(f"{sheet.nickname}, at leaf {len(sheet.answers) + 1}", place)
        self._resuming.setVisible(self.paused.count() > 0)
        self._follow_selection()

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

    def write_results(self, path: Path) -> None:
        results, context = self._shown(), self._state.context
        context.jobs.write(
            lambda _: export_results(path, results),
            lambda _: context.succeeded.emit(f"Saved {path}."),
            Lane.LONG,
        )

    def _shown(self) -> Results:
        assert self._results
        return self._results

    def _join(self) -> None:
        nickname = self.nickname.text()
        self.nickname.clear()
        self._state.join(nickname)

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

    def _show_leaves(self) -> None:
        if self.tabs.currentWidget() is self.every_leaf:
            self.every_leaf.show_results(self._shown())

    def _follow_selection(self) -> None:
        standing = self.board.selected()
        self.remove.setEnabled(bool(standing and standing.duel))

    def _remove(self) -> None:
        if standing := self.board.selected():
            advice = f"{standing.name}’s answers will be gone from this quiz."
            if ask(self, "Remove the player?", advice=advice, verb="Remove"):
                self._state.remove(standing.sheet)

    def _delete(self) -> None:
        advice = "Its players and answers will be gone. Kits and keys that you saved will stay."
        if ask(self, "Delete the quiz?", advice=advice, verb="Delete"):
            self._state.delete_quiz()

    def _choose_kit(self) -> None:
        stem = f"Leaf quiz {self._shown().quiz.id}"
        if path := ask_save_path(self, "Save the class kit", stem, {".html": "Class kit"}):
            self.write_kit(path)

    def _choose_export(self) -> None:
        stem = f"Leaf quiz {self._shown().quiz.id} results"
        if path := ask_save_path(self, "Export the results", stem, RESULT_KINDS):
            self.write_results(path)

    def _choose_code_files(self) -> None:
        kinds = "Codes (*.txt);;All files (*)"
        if paths := ask_files(self, "Add code files", kinds):
            self.add_code_files(paths)

    def _lay_out(self) -> None:
        resuming = row(self.paused, self.resume)
        resuming.setStretch(0, 1)
        self._resuming = holding(resuming)
        here = Card(
            label("Play at this computer", role="heading"),
            row(self.nickname, self.play),
            self._resuming,
        )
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
            here,
            whole_class,
            margin=theme.MARGIN,
            spacing=theme.GAP,
        )
        side.setStretch(4, 1)
        notes = label(
            f"{PAPER_NOTE} The dashed line marks it. {TEST_NOTE}", role="quiet", size=theme.SMALL
        )
        scores = column(Card(self.board), notes, spacing=theme.GAP)
        scores.setContentsMargins(0, theme.GAP, 0, 0)
        self.tabs.addTab(holding(scores), "Leaderboard")
        self.tabs.addTab(self.every_leaf, "Every leaf, with its answer")
        last = row(self.caveat, self.remove, action_button(self.export, icon="export-variant"))
        last.setStretch(0, 1)
        results = column(self.headline, self.tabs, last, margin=theme.MARGIN, spacing=theme.GAP)
        halves = row(side_panel(side), results, spacing=0)
        halves.setStretch(1, 1)
        self.setLayout(halves)
