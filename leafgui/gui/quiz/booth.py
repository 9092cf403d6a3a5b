"""Participant mode: the quiz fills the screen, and the rest waits for the teacher's PIN."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from leafgui.gui.quiz.joining import JoinCard
from leafgui.gui.quiz.play import PlayPage
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, holding, label, row
from leafgui.workflows.wording import counted

_CARD_PX, _PIN_PX = 460, 160


def pin_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name, echoMode=QLineEdit.EchoMode.Password)
    field.setAccessibleName(name)
    return field


class Booth(QWidget):
    """Being modal, it keeps every click, key and drop from the main window."""

    def __init__(self, parent: QWidget, state: QuizState) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Can you beat the machine?")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._state, self._pin = state, ""
        self.joining, self.play = JoinCard(state), PlayPage(state)
        self.greeting, self.problem = label(role="quiet"), label(role="failure")
        self.pin = pin_field("The teacher’s PIN")
        self.unlock = button("Unlock", self._unlock, "Leave participant mode", icon="lock-open")
        self._pages = QStackedWidget()
        self._lay_out()
        self.pin.returnPressed.connect(self._unlock)
        state.context.failed.connect(self._complain)  # The window's own notices are out of sight.

    def lock(self, pin: str) -> None:
        self._pin = pin
        self._complain("")
        self._state.set_locked(True)
        self.setGeometry(self.screen().geometry())
        self.showFullScreen()
        self.activateWindow()

    def refresh(self) -> None:
        quiz = self._state.quiz
        assert quiz
        playing = self._state.player is not None
        self._pages.setCurrentIndex(playing)
        if playing:
            self.play.begin()
            return
        done = counted(sum(sheet.completes(quiz) for sheet in self._state.sheets), "player")
        self.greeting.setText(f"Finished so far: {done}. The teacher will reveal the results.")
        self.joining.show_quiz(quiz)
        self.joining.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not self._state.locked)

    def _unlock(self) -> None:
        right = self.pin.text() == self._pin
        self.pin.clear()
        self._complain("" if right else "That is not the PIN.")
        if right:
            self.hide()
            self._state.set_locked(False)

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _lay_out(self) -> None:
        self.joining.setMinimumWidth(_CARD_PX)
        self.pin.setFixedWidth(_PIN_PX)
        title = label(self.windowTitle(), role="display", wrap=False)
        middle = column(title, self.greeting, self.joining, spacing=theme.MARGIN)
        leaving = row(STRETCH, self.pin, self.unlock)
        entrance = column(
            STRETCH, row(STRETCH, middle, STRETCH), STRETCH, leaving, margin=theme.WIDE
        )
        self._pages.addWidget(holding(entrance))
        self._pages.addWidget(self.play)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.problem.setMargin(theme.GAP)
        whole = column(self._pages, self.problem)
        whole.setStretch(0, 1)
        self.setLayout(whole)
