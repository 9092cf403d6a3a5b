"""The main window: workspaces beside the list of pictures, with a status bar."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSlider, QSplitter, QStackedWidget, QTabBar

from leafgui import LeafguiError
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.identify.workspace import IdentifyWorkspace
from leafgui.gui.pictures.picture_list import PictureList
from leafgui.gui.shell.menus import Menus
from leafgui.gui.shell.notices import Notices
from leafgui.gui.shell.opening import Opener
from leafgui.gui.shell.status import ProgressStrip
from leafgui.gui.shell.tab_order import move_focus
from leafgui.gui.shell.theme_menu import ThemeMenu
from leafgui.gui.widgets.basic import column, holding, label
from leafgui.gui.widgets.dialogs import ask


def _annotate(context: AppContext, opener: Opener) -> Workspace:
    from leafgui.gui.annotate.workspace import AnnotateWorkspace

    return AnnotateWorkspace(context, opener)


def _collection(context: AppContext, _: Opener) -> Workspace:
    from leafgui.gui.collection.workspace import CollectionWorkspace

    return CollectionWorkspace(context)


def _compare(context: AppContext, _: Opener) -> Workspace:
    from leafgui.gui.compare.workspace import CompareWorkspace

    return CompareWorkspace(context)


def _quiz(context: AppContext, _: Opener) -> Workspace:
    from leafgui.gui.quiz.workspace import QuizWorkspace

    return QuizWorkspace(context)


def _explain(context: AppContext, opener: Opener) -> Workspace:
    from leafgui.gui.explain.workspace import ExplainWorkspace

    window = context.parent()
    assert isinstance(window, Window)
    return ExplainWorkspace(context, opener, window.identify)


# All but the first are imported and built when first shown, so that the window opens quickly.
_WORKSPACES: dict[str, Callable[[AppContext, Opener], Workspace]] = {
    "Identify": IdentifyWorkspace,
    "Annotate": _annotate,
    "Collection": _collection,
    "Compare": _compare,
    "Quiz": _quiz,
    "Explain": _explain,
}


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.context = AppContext(self)
        self.themes = ThemeMenu(self, self.context)
        self.opener = Opener(self, self.context)
        self.picture_list = PictureList(self.context.pictures)
        self.status = label(wrap=False)
        self.progress = ProgressStrip(self.context.jobs)
        self.menus = Menus(
            self, self.context, self.opener, self.picture_list, self.themes, list(_WORKSPACES)
        )
        self.tabs = QTabBar(expanding=False, documentMode=True)
        self.tabs.setAccessibleName("Workspaces")
        for title in _WORKSPACES:
            self.tabs.addTab(title)
        self._workspaces: dict[str, Workspace] = {}
        self._stack, self._listings = QStackedWidget(), column()
        self._lay_out()
        self.notices = Notices(self._body)

        self.identify = IdentifyWorkspace(self.context, self.opener)
        self._adopt("Identify", self.identify)
        self.go_to("Identify")
        self.tabs.currentChanged.connect(lambda place: self.go_to(self.tabs.tabText(place)))
        self.context.notified.connect(self.notices.post)
        self.context.jobs.noted.connect(self.notices.add)
        self.context.workspace_wanted.connect(self.go_to)
        self.context.pictures.current_changed.connect(self._follow)
        self.context.collection_changed.connect(self._follow)
        self.context.pictures.pages_changed.connect(self._show_pictures)
        self._restore_layout()

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.opener.open_paths(paths)

    def go_to(self, title: str) -> Workspace:
        if title not in self._workspaces:
            self._adopt(title, _WORKSPACES[title](self.context, self.opener))
        workspace = self._workspaces[title]
        self.tabs.setCurrentIndex(list(_WORKSPACES).index(title))
        self._stack.setCurrentWidget(workspace)
        for each in self._workspaces.values():
            if each.listing:
                each.listing.setVisible(each is workspace)
        self._pictures_pane.setVisible(workspace.listing is not None)
        if workspace.listing:
            self.context.pictures.set_listing(workspace.listing)
        self.menus.fill(workspace)
        self._follow()
        if not self.tabs.hasFocus():
            workspace.take_focus()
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
            self._current().take_focus()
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
            if not ask(self, "Close and lose them?", advice=advice):
                event.ignore()
                return
        self.context.preferences.setValue("geometry", self.saveGeometry())
        self.context.preferences.setValue("splitter", self._splitter.saveState())
        self.context.preferences.sync()
        self.context.jobs.close()
        super().closeEvent(event)

    def _current(self) -> Workspace:
        return self._workspaces[self.tabs.tabText(self.tabs.currentIndex())]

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
        if not self.picture_list.hasFocus():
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
        self._splitter.setSizes([230, 1050])
        layout = column(self.tabs, self._splitter, spacing=0)
        layout.setStretch(1, 1)
        self._body = holding(layout)
        self.setCentralWidget(self._body)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)

    def _restore_layout(self) -> None:
        self.resize(1280, 720)
        if isinstance(geometry := self.context.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        if isinstance(sizes := self.context.preferences.value("splitter"), QByteArray):
            self._splitter.restoreState(sizes)
