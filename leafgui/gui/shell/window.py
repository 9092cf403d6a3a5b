"""The main window: the rail, the list of pictures and a workspace, over a status bar."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMargins, QRect, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSlider, QSplitter, QStackedWidget, QTabBar

from leafgui import LeafguiError
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.identify.workspace import IdentifyWorkspace
from leafgui.gui.pictures.picture_list import PictureList
from leafgui.gui.shell.menus import Menus
from leafgui.gui.shell.notices import Notices
from leafgui.gui.shell.opening import Opener
from leafgui.gui.shell.rail import Rail
from leafgui.gui.shell.reopening import SessionKeeper
from leafgui.gui.shell.start_screen import StartScreen
from leafgui.gui.shell.status import ProgressStrip
from leafgui.gui.shell.tab_order import move_focus
from leafgui.gui.shell.theme_menu import ThemeMenu
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, holding, row
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.section import ElidedLabel

_USUAL_SIZE, _LEAST_SIZE = QSize(1280, 720), QSize(1008, 540)
_FRAME = QMargins(8, 40, 8, 8)  # Generous, since it is unknown until the window shows.


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.context = AppContext(self)
        self.themes = ThemeMenu(self, self.context)
        self.opener = Opener(self, self.context)
        self.picture_list = PictureList(self.context.pictures)
        self.status = ElidedLabel()
        self.progress = ProgressStrip(self.context.jobs)
        self.rail = Rail(self.go_to)
        self.menus = Menus(
            self,
            self.context,
            self.opener,
            self.picture_list,
            self.themes,
            self.rail.ways.actions(),
        )
        self.rail.add_at_foot(self.menus.help.here)
        self.start_screen = StartScreen(self.context, self.opener)
        self._title = "Identify"
        self._workspaces: dict[str, Workspace] = {}
        self._stack, self._listings = QStackedWidget(), column()
        self._lay_out()
        self.notices = Notices(self._body)
        self.session = SessionKeeper(self, self.context, lambda: self._title)

        self.identify = IdentifyWorkspace(self.context, self.opener)
        self._adopt("Identify", self.identify)
        self.go_to("Identify")
        self.context.notified.connect(self.notices.post)
        self.context.withdrawn.connect(self.notices.withdraw)
        self.context.jobs.noted.connect(self.notices.add)
        self.context.workspace_wanted.connect(self.go_to)
        self.context.pictures.current_changed.connect(self._follow)
        self.context.collection_changed.connect(self._follow)
        self.context.pictures.pages_changed.connect(self._show_pictures)
        self._restore_layout()

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.opener.open_paths(paths)

    def show_on_screen(self) -> None:
        """On a screen that is too small for the window and its frame, fill the screen."""
        room = self.screen().availableGeometry().marginsRemoved(_FRAME)
        fitted = self.size().boundedTo(room.size())
        if fitted == self.size():
            self.show()
        else:
            self.setGeometry(QRect(room.topLeft(), fitted))
            self.showMaximized()

    def go_to(self, title: str) -> Workspace:
        if title not in self._workspaces:
            offered = {"context": self.context, "opener": self.opener, "identify": self.identify}
            self._adopt(title, WORKSPACES[title].build(**offered))
        self._title, workspace = title, self._workspaces[title]
        self.rail.mark(title)
        self._show_current()
        # Page states share their jobs, so all the others must rest before one wakes.
        if workspace.has_page_state:
            self.identify.state.set_resting(True)
        for each in sorted(self._workspaces.values(), key=lambda each: each is workspace):
            each.set_current(each is workspace)
            if each.listing:
                each.listing.setVisible(each is workspace)
        self.identify.state.set_resting(workspace.has_page_state)
        if workspace.listing:
            self.context.pictures.set_listing(workspace.listing)
        self.menus.fill(workspace)
        self._follow()
        self._give_focus()
        self.session.save_soon()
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
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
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
        if not self._current().take_drop(event.mimeData()):
            self.opener.open_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            self.context.worklog.save_now()
        except LeafguiError as error:
            advice = f"Your latest corrections and names are not saved. {error}"
            if not ask(self, "Close and lose them?", advice=advice, verb="Close anyway"):
                event.ignore()
                return
        self.session.save()
        self.context.preferences.setValue("geometry", self.saveGeometry())
        self.context.preferences.setValue("splitter", self._splitter.saveState())
        self.context.preferences.sync()
        self.context.jobs.close()
        super().closeEvent(event)

    def _current(self) -> Workspace:
        return self._workspaces[self._title]

    def _adopt(self, title: str, workspace: Workspace) -> None:
        self._workspaces[title] = workspace
        self._stack.addWidget(workspace)
        workspace.status_changed.connect(self._follow)
        if workspace.listing:
            self._listings.addWidget(workspace.listing)
            workspace.listing.changed.connect(self.context.pictures.relist)

    def _show_pictures(self) -> None:
        if not self._current().listing:
            self.go_to("Identify")
        self._show_current()
        if not self.picture_list.hasFocus():
            self._give_focus()

    def _show_current(self) -> None:
        workspace, has_pages = self._current(), bool(self.context.pictures.pages)
        starting = workspace is self.identify and not has_pages
        self._stack.setCurrentWidget(self.start_screen if starting else workspace)
        self._pictures_pane.setVisible(has_pages and workspace.listing is not None)

    def _give_focus(self) -> None:
        if self._stack.currentWidget() is self.start_screen:
            self.start_screen.setFocus()
        else:
            self._current().take_focus()

    def _follow(self) -> None:
        workspace = self._current()
        # Qt takes a single [*] for the place of its "modified" mark.
        subject = workspace.subject().replace("[*]", "[*][*]")
        self.setWindowTitle(f"{subject} – Leafgui" if subject else "Leafgui")
        self.status.setText(workspace.status)
        self.context.undo.setActiveStack(workspace.history())

    def _lay_out(self) -> None:
        self._pictures_pane = holding(column(self._listings, self.picture_list, spacing=0))
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self._pictures_pane)
        self._splitter.addWidget(self._stack)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([232, 968])
        self._stack.addWidget(self.start_screen)
        layout = row(self.rail, self._splitter, spacing=0)
        layout.setStretch(1, 1)
        self._body = holding(layout)
        self.setCentralWidget(self._body)
        self.setMinimumSize(_LEAST_SIZE)  # Or else the largest workspace would set it.
        self.status.setContentsMargins(theme.GAP, 0, 0, 0)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setFixedHeight(self.progress.sizeHint().height() + theme.TIGHT)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)

    def _restore_layout(self) -> None:
        self.resize(_USUAL_SIZE)
        if isinstance(geometry := self.context.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        if isinstance(sizes := self.context.preferences.value("splitter"), QByteArray):
            self._splitter.restoreState(sizes)
