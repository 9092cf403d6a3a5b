"""The main window: the rail, and the start screen or the desk, over a status bar."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMargins, QRect, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSlider, QStackedWidget, QTabBar

from leafgui import LeafguiError
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.shell.loading import Loader
from leafgui.gui.shell.menus import Menus
from leafgui.gui.shell.notices import Notices
from leafgui.gui.shell.opening import Opener
from leafgui.gui.shell.rail import Rail
from leafgui.gui.shell.start_screen import StartScreen
from leafgui.gui.shell.status import ProgressStrip
from leafgui.gui.shell.tab_order import move_focus
from leafgui.gui.shell.theme_menu import ThemeMenu
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import holding, row
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.section import ElidedLabel

if TYPE_CHECKING:
    from leafgui.gui.desk.desk import Desk
    from leafgui.gui.identify.workspace import IdentifyWorkspace

_FIRST = "Identify"
_USUAL_SIZE, _LEAST_SIZE = QSize(1280, 720), QSize(1008, 540)
_FRAME = QMargins(8, 40, 8, 8)  # Generous, since it is unknown until the window shows.


class Window(QMainWindow):
    """It shows without the core. What the user asks of it meanwhile waits for the desk."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.context = context = AppContext(self)
        self._desk: Desk | None = None
        self._must_reopen = False
        self._furnishing = self._furnish()
        self._loader = Loader(context.jobs, self._build)
        self.themes = ThemeMenu(self, context)
        self.opener = Opener(self, context)
        self.status = ElidedLabel()
        self.progress = ProgressStrip(context.jobs)
        self.rail = Rail(self.visit)
        ways = self.rail.ways.actions()
        self.menus = Menus(self, context, self.opener, self.themes, ways, lambda: self.desk)
        self.rail.add_at_foot(self.menus.help.here)
        self.start_screen = StartScreen(context, self.opener)
        self._lay_out()
        self.notices = Notices(self._body)
        self.rail.mark(_FIRST)
        self.setWindowTitle("Leafgui")
        self.start_screen.setFocus()

        context.notified.connect(self.notices.post)
        context.withdrawn.connect(self.notices.withdraw)
        context.jobs.noted.connect(self.notices.add)
        context.workspace_wanted.connect(self.visit)
        when_ready = partial(self._loader.when_ready, _FIRST)
        self.opener.paths_chosen.connect(lambda to: when_ready(lambda: self.desk.open_paths(to)))
        self.opener.sample_chosen.connect(lambda: when_ready(lambda: self.desk.open_sample()))

    @property
    def desk(self) -> "Desk":
        """Built on the spot if it is not there yet, which holds the window up."""
        while not self._desk:
            next(self._furnishing)
        return self._desk

    @property
    def identify(self) -> "IdentifyWorkspace":
        return self.desk.identify

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.opener.open_paths(paths)

    def reopen(self) -> None:
        """Open what was open at the end of the last run."""

        def hand_over() -> None:
            self._must_reopen = False
            self.desk.session.reopen()

        self._must_reopen = True
        self._loader.when_ready(_FIRST, hand_over)

    def show_on_screen(self) -> None:
        """On a screen that is too small for the window and its frame, fill the screen."""
        room = self.screen().availableGeometry().marginsRemoved(_FRAME)
        fitted = self.size().boundedTo(room.size())
        if fitted == self.size():
            self.show()
        else:
            self.setGeometry(QRect(room.topLeft(), fitted))
            self.showMaximized()

    def visit(self, title: str) -> None:
        """Go to a workspace as soon as it is ready."""
        self._loader.when_ready(_FIRST, lambda: None)
        self._loader.when_ready(title, lambda: self.go_to(title))

    def go_to(self, title: str) -> Workspace:
        workspace = self.desk.go_to(title)
        self.rail.mark(title)
        self._show_current()
        self.menus.fill(workspace, self.desk.commands)
        self._follow()
        self._give_focus()
        return workspace

    def event(self, event: QEvent) -> bool:
        """The arrows turn the pictures, unless the keyboard is on a control that needs them."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
            and isinstance(self.focusWidget(), QSlider | QTabBar)
        ):
            event.accept()
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._desk:
            self.context.worklog.catch_up(self.context.pictures.current)
        super().changeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        move_focus(self, forward)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.notices.dismiss()
            self._give_focus()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.opener.can_open(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if not (self._desk and self._desk.current.take_drop(event.mimeData())):
            self.opener.open_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            if self._desk and not self._must_reopen:  # Its emptiness would replace the last run.
                self._desk.save()
        except LeafguiError as error:
            advice = f"Your latest corrections and names are not saved. {error}"
            if not ask(self, "Close and lose them?", advice=advice, verb="Close anyway"):
                event.ignore()
                return
        self.context.preferences.setValue("geometry", self.saveGeometry())
        self.context.preferences.sync()
        self.context.jobs.close()
        super().closeEvent(event)

    def _build(self, title: str) -> Iterator[None]:
        while not self._desk:
            yield next(self._furnishing)
        yield from self.desk.build(title)

    def _furnish(self) -> Iterator[None]:
        """Make the desk, with Identify on it, a step at a time."""
        from leafgui.gui.desk.desk import Desk

        yield
        desk = Desk(self._stack, self.context, self.opener, self._loader)
        yield
        yield from desk.build(_FIRST)
        self._stack.addWidget(desk)
        desk.status_changed.connect(self._follow)
        self.themes.changing.connect(desk.set_hidden_aside)
        self.context.pictures.current_changed.connect(self._follow)
        self.context.collection_changed.connect(self._follow)
        self.context.pictures.pages_changed.connect(self._show_pictures)
        self._desk = desk
        self.go_to(_FIRST)
        yield

    def _show_pictures(self) -> None:
        if not self.desk.current.listing:
            self.go_to(_FIRST)
        self._show_current()
        if not self.desk.picture_list.hasFocus():
            self._give_focus()

    def _show_current(self) -> None:
        self._stack.setCurrentWidget(self.start_screen if self.desk.is_bare else self.desk)

    def _give_focus(self) -> None:
        if self._stack.currentWidget() is not self.start_screen:
            self.desk.current.take_focus()
        elif not self.start_screen.isAncestorOf(self.focusWidget() or self):
            self.start_screen.setFocus()

    def _follow(self) -> None:
        workspace = self.desk.current
        # Qt takes a single [*] for the place of its "modified" mark.
        subject = workspace.subject().replace("[*]", "[*][*]")
        self.setWindowTitle(f"{subject} – Leafgui" if subject else "Leafgui")
        self.status.setText(workspace.status)
        self.context.undo.setActiveStack(workspace.history())

    def _lay_out(self) -> None:
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start_screen)
        layout = row(self.rail, self._stack, spacing=0)
        layout.setStretch(1, 1)
        self._body = holding(layout)
        self.setCentralWidget(self._body)
        self.setMinimumSize(_LEAST_SIZE)  # Or else the largest workspace would set it.
        self.status.setContentsMargins(theme.GAP, 0, 0, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self.statusBar().setFixedHeight(self.progress.sizeHint().height() + theme.TIGHT)
        self.resize(_USUAL_SIZE)
        if isinstance(geometry := self.context.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
