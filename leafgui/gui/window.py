"""The main window: workspaces beside the list of pictures, with menus and a status bar."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter

from leafgui.gui.appearance_menu import AppearanceMenu
from leafgui.gui.collection_menu import CollectionMenu
from leafgui.gui.desk import Desk
from leafgui.gui.identify.workspace import IdentifyWorkspace
from leafgui.gui.opening import Opener
from leafgui.gui.picture_list import PictureList
from leafgui.gui.species_browser import SpeciesBrowser
from leafgui.gui.status import NoticeBar, ProgressStrip
from leafgui.gui.widgets import action, column, holding, label

_Key = QKeySequence.StandardKey


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Leafgui")
        self.setAcceptDrops(True)
        self.desk = Desk(self)
        self.opener = Opener(self, self.desk)
        self.collection_menu = CollectionMenu(self, self.desk)
        self.appearance_menu = AppearanceMenu(self, self.desk)
        self._browser: SpeciesBrowser | None = None
        self.picture_list = PictureList(self.desk.pictures)
        self.identify = IdentifyWorkspace(self.desk, self.opener)
        self.notices = NoticeBar()
        self.desk.noticed.connect(self.notices.notice)

        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.picture_list)
        self._splitter.addWidget(self.identify)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes([230, 1050])
        layout = column(self.notices, self._splitter, spacing=0)
        layout.setStretch(1, 1)
        self.setCentralWidget(holding(layout))

        self.status = label(wrap=False)
        self.identify.status_changed.connect(self.status.setText)
        self.progress = ProgressStrip(self.desk.jobs)
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().addPermanentWidget(self.progress)
        self._add_menus()
        self._restore_layout()

    def open_paths(self, paths: Sequence[Path]) -> None:
        self.opener.open_paths(paths)

    def browse(self) -> SpeciesBrowser:
        self._browser = self._browser or SpeciesBrowser(self, self.desk.jobs)
        self._browser.show()
        self._browser.activateWindow()
        return self._browser

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.opener.can_open(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_data(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.desk.preferences.setValue("geometry", self.saveGeometry())
        self.desk.preferences.setValue("splitter", self._splitter.saveState())
        self.desk.preferences.sync()
        self.desk.jobs.close()
        super().closeEvent(event)

    def _restore_layout(self) -> None:
        self.resize(1280, 720)
        if isinstance(geometry := self.desk.preferences.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        if isinstance(sizes := self.desk.preferences.value("splitter"), QByteArray):
            self._splitter.restoreState(sizes)

    def _add_menus(self) -> None:
        pictures, listed = self.desk.pictures, self.picture_list
        file = self.menuBar().addMenu("&File")
        file.addActions([self.opener.files, self.opener.folder])
        file.addMenu(self.opener.recent)
        file.addAction(self.opener.sample)
        file.addSeparator()
        file.addActions(
            [
                action(self, "&Close", lambda: pictures.close(pictures.selected), ["Ctrl+W"]),
                action(self, "Close &all", lambda: pictures.close(pictures.pages)),
                action(self, "&Quit", self.close, ["Ctrl+Q"]),
            ]
        )
        edit = self.menuBar().addMenu("&Edit")
        undo, redo = self.desk.undo.createUndoAction(self), self.desk.undo.createRedoAction(self)
        undo.setShortcuts(_Key.Undo)
        redo.setShortcuts(_Key.Redo)
        edit.addActions([undo, redo, self.opener.paste])
        view = self.menuBar().addMenu("&View")
        view.addAction(action(self, "&Previous picture", lambda: listed.step(-1), ["A", "Left"]))
        view.addAction(action(self, "&Next picture", lambda: listed.step(1), ["D", "Right"]))
        view.addSeparator()
        view.addActions(self.identify.menu_actions["View"])
        self.menuBar().addMenu("&Leaf").addActions(self.identify.menu_actions["Leaf"])
        self.menuBar().addMenu(self.collection_menu)
        self.collection_menu.addSeparator()
        self.collection_menu.addAction(
            action(self, "&Browse the guide’s species…", self.browse, ["Ctrl+B"])
        )
        self.collection_menu.addMenu(self.appearance_menu)
