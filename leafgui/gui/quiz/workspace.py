"""The Quiz workspace: set a quiz, play it, and see who won."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout

from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.quiz.booth import Booth
from leafgui.gui.quiz.play import PlayPage
from leafgui.gui.quiz.room import RoomPage
from leafgui.gui.quiz.setup import SetupPage
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_file
from leafgui.storage.quiz.saved import KEY_SUFFIX

_HOW_TO_PLAY = (
    "Pick a species with a click or the arrow keys, and press Enter to answer. To enlarge a"
    " reference, double-click it, or press Right in its row."
)


class QuizWorkspace(Workspace):
    manual_page = "quiz.md"

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.state = state = QuizState(self, context)
        open_key = action(
            self, "Open an answer ke&y…", self._choose_key, tip="Mark a quiz that was set elsewhere"
        )
        self.setup = SetupPage(state, open_key)
        self.room = room = RoomPage(state)
        self.play = PlayPage(state)
        self.booth = Booth(self, state)
        self._pages = QStackedLayout(self)
        for page in (self.setup, room, self.play):
            self._pages.addWidget(page)
        self._of_the_room = [
            room.host_game,
            room.save_kit,
            room.add_files,
            *room.exports,
            room.delete,
            room.leave,
        ]
        self.menu_actions = {"File": [open_key, *self._of_the_room]}

        self.setFocusProxy(self.setup)
        self._pages.currentChanged.connect(self._follow_page)
        room.lock_wanted.connect(self.booth.lock)
        state.changed.connect(self._refresh)
        context.collection_changed.connect(self._reload_if_shown)
        self._refresh()
        state.list_saved(resume=True)

    def take_drop(self, data: QMimeData) -> bool:
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if keys := [path for path in paths if path.suffix.lower() == KEY_SUFFIX]:
            self.state.open_key(keys[0])
        elif paths and self.room.isVisible():
            self.room.add_code_files(paths)
        elif any(path.suffix.lower() == ".txt" for path in paths):
            self.context.noticed.emit("Open the quiz’s results first, and then drop its codes.")
        else:
            return False
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.setup.reload()

    def _reload_if_shown(self) -> None:
        if self.isVisible():
            self.setup.reload()

    def _follow_page(self) -> None:
        self.setFocusProxy(self._pages.currentWidget() or self.setup)
        if self.isVisible():
            self.setFocus()

    def _refresh(self) -> None:
        quiz, playing = self.state.quiz, self.state.player is not None
        if not quiz:
            self._pages.setCurrentWidget(self.setup)
        elif playing and not self.state.locked:
            self._pages.setCurrentWidget(self.play)
            self.play.begin()
        else:
            self._pages.setCurrentWidget(self.room)
            self.room.show_quiz(quiz)
        if self.state.locked:
            self.booth.refresh()
        for each in self._of_the_room:
            each.setEnabled(quiz is not None and not playing)
        self.show_status(_HOW_TO_PLAY if playing else "")

    def _choose_key(self) -> None:
        kinds = f"Answer keys (*{KEY_SUFFIX})"
        if path := ask_file(self, "Open an answer key", kinds):
            self.state.open_key(path)
