"""The application."""

import gc
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from leafgui import __version__
from leafgui.gui.shell.crash import CrashReporter
from leafgui.gui.shell.garbage import ShortCollections
from leafgui.gui.shell.window import Window
from leafgui.storage.resources import resource


class Application(QApplication):
    """On macOS, files from the Finder and the Dock come as events, and not as arguments."""

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self._waiting: list[Path] = []
        self._open: Callable[[Sequence[Path]], None] | None = None

    def open_files_with(self, open_paths: Callable[[Sequence[Path]], None]) -> None:
        """Starting with those that came before the window was ready."""
        self._open = open_paths
        self._open_waiting()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return super().event(event)
        self._waiting.append(Path(event.file()))
        QTimer.singleShot(0, self._open_waiting)  # each file of a selection is its own event
        return True

    def _open_waiting(self) -> None:
        if self._open and self._waiting:
            paths, self._waiting = self._waiting, []
            self._open(paths)


def run(paths: Sequence[Path]) -> int:
    app = application()
    CrashReporter(app)
    window = Window()
    window.show_on_screen()
    app.processEvents()  # It is painted before the core's imports start to compete with it.
    if paths:
        window.open_paths(paths)
    else:
        window.reopen()
    app.open_files_with(window.open_paths)
    return app.exec()


def application() -> Application:
    app = Application()
    app.setApplicationName("Leafgui")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("leafgui")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    # The theme is laid over Fusion, which is the same on every platform.
    app.setStyle("Fusion")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # One repaint may wait for the interpreter's lock dozens of times while workers run.
    sys.setswitchinterval(0.0005)
    gc.callbacks.append(ShortCollections())
    return app
