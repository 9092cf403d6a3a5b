"""Every way in which pictures reach the window."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from leafgui.gui.context import AppContext
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.dialogs import ask_folder, ask_pictures, start_beside
from leafgui.storage.files import sample_path, user_folder, write_bytes

_RECENT = 8


class Opener(QObject):
    paths_chosen = Signal(list)
    sample_chosen = Signal()
    recent_changed = Signal()

    def __init__(self, window: QWidget, context: AppContext) -> None:
        super().__init__(window)
        self._window = window
        self._context = context
        keys = QKeySequence.StandardKey
        self.files = action(self, "&Open pictures…", self._choose_files, [keys.Open])
        self.folder = action(
            self,
            "Open a &folder…",
            self._choose_folder,
            ["Ctrl+Shift+O"],
            "Open all its pictures, at every depth",
        )
        self.sample = action(
            self, "Try a &sample", self.sample_chosen.emit, tip="Open a page of drawn leaves"
        )
        self.paste = action(self, "&Paste a picture", self._paste, [keys.Paste])
        self.recent = QMenu("Open rece&nt", window)
        self._follow_recent()

    def open_paths(self, paths: Sequence[Path]) -> None:
        paths = [path.absolute() for path in paths]
        self.paths_chosen.emit(paths)
        recent = dict.fromkeys(map(str, [*paths[:_RECENT], *self.recent_paths()]))
        self._context.preferences.setValue("recent", "\n".join([*recent][:_RECENT]))
        self._follow_recent()
        self.recent_changed.emit()

    def recent_paths(self) -> list[Path]:
        """The latest first."""
        paths = map(Path, self._context.recall("recent").splitlines())
        return [path for path in paths if path != sample_path()]

    def can_open(self, data: QMimeData) -> bool:
        return data.hasImage() or any(url.isLocalFile() for url in data.urls())

    def open_data(self, data: QMimeData) -> None:
        """Open what was dropped or pasted."""
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open_paths(paths)
        elif data.hasImage():
            image = QImage(data.imageData())
            self._context.jobs.write(lambda _: [_keep_pasted(image)], self.open_paths)
        else:
            self._context.noticed.emit("There is no picture on the clipboard.")

    def _paste(self) -> None:
        self.open_data(QGuiApplication.clipboard().mimeData() or QMimeData())

    def _choose_files(self) -> None:
        if paths := ask_pictures(self._window, "Open pictures"):
            self.open_paths(paths)

    def _choose_folder(self) -> None:
        if folder := ask_folder(self._window, "Open a folder"):
            self.open_paths([folder])

    def _follow_recent(self) -> None:
        for path in reversed(self.recent_paths()):
            start_beside(path)
        self.recent.clear()
        for name in map(str, self.recent_paths()):
            entry = self.recent.addAction(name.replace("&", "&&"))
            entry.triggered.connect(lambda _=False, name=name: self.open_paths([Path(name)]))
        self.recent.setEnabled(not self.recent.isEmpty())


def _keep_pasted(image: QImage) -> Path:
    """A pasted picture becomes a file, so that results have an original to point to."""
    path = user_folder() / "pasted" / f"Pasted {datetime.now():%Y-%m-%d %H.%M.%S.%f}.png"
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    write_bytes(path, bytes(buffer.data().data()))
    return path
