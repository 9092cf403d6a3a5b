"""A quiz's results, which stay behind a curtain until the teacher reveals them."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QListWidget, QStackedWidget, QTabWidget

from leafgui.core.quiz.contest import AnswerSheet
from leafgui.core.quiz.results import CHALLENGE, PAPER_NOTE, TEST_NOTE, Results
from leafgui.gui.quiz.board import EveryLeaf, HardLeaves, Leaderboard
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, action_button, button, column, holding, label, row
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.surfaces import Card, EmptyState

_HIDDEN = "Its score, the players’ scores and the answers stay hidden until you reveal them."


class OutcomePane(QStackedWidget):
    def __init__(self, state: QuizState, exports: Sequence[QAction]) -> None:
        super().__init__()
        self._state = state
        self._results: Results | None = None
        self.reveal = button(
            "Reveal the results…", self._reveal, "Show the scores and answers", icon="eye-outline"
        )
        self.conceal = button(
            "Hide", lambda: state.set_revealed(False), "Hide the results", icon="eye-off-outline"
        )
        self.remove = button(
            "Remove the player…", self._remove, "The one selected in the leaderboard"
        )
        self.roll = QListWidget()
        self.roll.setAccessibleName("Players so far")
        self.roll.setProperty("role", "bare")
        self.roll.setSpacing(theme.TIGHT)
        self._players = Card(label("Players so far", role="heading"), self.roll)
        self.headline, self.caveat = label(role="title"), label(role="doubt", size=theme.SMALL)
        self.statistics, self.group_tests = QCheckBox("Show the statistics"), label(bold=True)
        self._notes = label(
            f"{PAPER_NOTE} The dashed line marks it. {TEST_NOTE}", role="quiet", size=theme.SMALL
        )
        self.board, self.hard_leaves, self.every_leaf = Leaderboard(), HardLeaves(), EveryLeaf()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Results")
        self._lay_out(exports)

        self.tabs.currentChanged.connect(self._fill_tab)
        self.statistics.toggled.connect(self._fill_tab)
        self.board.itemSelectionChanged.connect(self._follow_selection)

    def show_results(self, results: Results) -> None:
        self._results, quiz = results, results.quiz
        self.setCurrentIndex(self._state.revealed)
        self.roll.clear()
        self.roll.addItems([self._progress(sheet) for sheet in self._state.sheets])
        self._players.setVisible(bool(self._state.sheets))
        self.headline.setText(results.headline)
        self.caveat.setText(quiz.caveat)
        if not self._state.revealed:
            self.tabs.setCurrentIndex(0)
        self._fill_tab()

    def _progress(self, sheet: AnswerSheet) -> str:
        assert self._results
        done = sheet.completes(self._results.quiz)
        return f"{sheet.nickname}: {'finished' if done else f'at leaf {len(sheet.picks) + 1}'}"

    def _fill_tab(self) -> None:
        if not (self._results and self._state.revealed):
            return
        page, in_full = self.tabs.currentWidget(), self.statistics.isChecked()
        if isinstance(page, EveryLeaf | HardLeaves):
            page.show_results(self._results)
        self.board.show_results(self._results, in_full)
        self.group_tests.setText("\n".join(map(str, self._results.group_tests)))
        self.group_tests.setVisible(in_full)
        self._notes.setVisible(in_full)
        self._follow_selection()

    def _reveal(self) -> None:
        advice = "This is for the teacher. Whoever sees the answers can no longer play fairly."
        if ask(self, "Reveal the results?", advice=advice, verb="Reveal"):
            self._state.set_revealed(True)

    def _follow_selection(self) -> None:
        standing = self.board.selected()
        self.remove.setEnabled(bool(standing and standing.duel))

    def _remove(self) -> None:
        if standing := self.board.selected():
            advice = f"{standing.name}’s answers will be gone from this quiz."
            if ask(self, "Remove the player?", advice=advice, verb="Remove"):
                self._state.remove(standing.sheet)

    def _lay_out(self, exports: Sequence[QAction]) -> None:
        curtain = EmptyState("robot-outline", CHALLENGE, _HIDDEN, self.reveal)
        self.addWidget(holding(column(curtain, self._players, margin=theme.MARGIN)))
        scores = column(
            Card(self.board), self.group_tests, self._notes, self.statistics, spacing=theme.GAP
        )
        scores.setContentsMargins(0, theme.GAP, 0, 0)
        self.tabs.addTab(holding(scores), "Leaderboard")
        self.tabs.addTab(self.hard_leaves, "Hard leaves")
        self.tabs.addTab(self.every_leaf, "Every leaf, with its answer")
        saving = (action_button(each, icon="export-variant") for each in exports)
        last = row(self.conceal, self.remove, STRETCH, *saving)
        parts = self.headline, self.tabs, self.caveat, last
        self.addWidget(holding(column(*parts, margin=theme.MARGIN, spacing=theme.GAP)))
