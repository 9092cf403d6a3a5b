"""The application."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from leafgui import __version__
from leafgui.gui.crash import CrashReporter
from leafgui.gui.window import Window
from leafgui.storage.resources import resource


def run(paths: Sequence[Path]) -> int:
    app = application()
    CrashReporter(app)
    window = Window()
    window.show()
    if paths:
        window.open_paths(paths)
    return app.exec()


def application() -> QApplication:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Leafgui")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("leafgui")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    # Fusion follows the system's light or dark scheme on every platform.
    app.setStyle("Fusion")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # One repaint may wait for the interpreter's lock dozens of times while workers run.
    sys.setswitchinterval(0.0005)
    return app
