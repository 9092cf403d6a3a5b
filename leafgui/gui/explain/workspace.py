"""The Explain workspace: a lesson on each of the two papers."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from leafgui.gui.canvas.painting import View
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.explain.lesson import Lesson
from leafgui.gui.explain.steps import KEYWORDS
from leafgui.gui.identify.workspace import IdentifyWorkspace
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets.basic import action, action_button, button, column, holding, separator
from leafgui.gui.widgets.surfaces import EmptyState

_WHAT_IT_DOES = (
    "Follow one leaf from pixels to a name, a step at a time, by the method of Suk, Flusser and"
    " Novotný. Or follow drawn objects to their keywords, by that of Oujoura, Minaoui and Fakir."
    " Every step can fill a projector’s screen."
)


class ExplainWorkspace(Workspace):
    manual_page = "explain.md"

    def __init__(self, context: AppContext, opener: Opener, identify: IdentifyWorkspace) -> None:
        super().__init__(context)
        self.listing = Listing()
        self.lesson = lesson = Lesson(identify.state)
        self._projector = _Projector(self)
        self._desk = holding(column(lesson))
        self._pages = QStackedLayout(self)
        ways = (
            action_button(opener.sample, primary=True),
            action_button(opener.files),
            button("The Keywords lesson", lambda: lesson.choose("Keywords"), "It needs no picture"),
        )
        self._pages.addWidget(
            EmptyState(
                "lightbulb-on-outline", "See how a computer sees a leaf", _WHAT_IT_DOES, *ways
            )
        )
        self._pages.addWidget(self._desk)
        ways_back = map(self._way_back, identify.stage.view_actions[: len(View)])
        self.menu_actions = {"View": [*lesson.actions(), separator(self), *ways_back]}

        lesson.full_screen.triggered.connect(
            lambda: self.set_full_screen(not self._projector.isVisible())
        )
        self._projector.left.connect(partial(self.set_full_screen, False))
        context.pictures.current_changed.connect(self._follow)
        lesson.chosen.connect(self._follow)
        lesson.chosen.connect(self.take_focus)
        self._follow()

    def set_full_screen(self, full: bool) -> None:
        """The lesson moves to a window of its own, on the screen that this one is on."""
        if full == self._projector.isVisible():
            return
        home = (self._projector if full else self._desk).layout()
        assert home
        home.addWidget(self.lesson)
        self.lesson.show_as_full_screen(full)
        if full:
            self._projector.setGeometry(self.screen().geometry())
            self._projector.showFullScreen()
        else:
            self._projector.hide()
        self.lesson.activateWindow()
        self.lesson.setFocus()

    def take_focus(self) -> None:
        (self.lesson if self.lesson.isEnabled() else self).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.set_full_screen(False)

    def _follow(self) -> None:
        can_begin = self.context.pictures.current is not None or self.lesson.course is KEYWORDS
        if not can_begin:
            self.set_full_screen(False)
        self._pages.setCurrentIndex(can_begin)
        self.lesson.setEnabled(can_begin)
        self.lesson.full_screen.setEnabled(can_begin)

    def _way_back(self, view: QAction) -> QAction:
        def go() -> None:
            self.context.workspace_wanted.emit("Identify")
            view.trigger()

        return action(self, f"{view.iconText()}, in Identify", go, [view.shortcut().toString()])


class _Projector(QWidget):
    """Always a window: window managers lose the state of a widget that becomes one."""

    left = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Explain – Leafgui")
        self.setLayout(column())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.left.emit()
