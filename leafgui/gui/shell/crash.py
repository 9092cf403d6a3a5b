"""What the user sees of an error that nobody foresaw."""

import logging
import sys
from traceback import format_exception
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QWidget

from leafgui.gui.shell.help import show_user_folder
from leafgui.storage.log import log_path, start_log

_log = logging.getLogger(__name__)


class CrashReporter(QObject):
    """Logs every uncaught error, and shows one dialog at a time."""

    _caught = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.dialog: QMessageBox | None = None
        # Queued, since the error may come from another thread, or from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        start_log()
        sys.excepthook = self.report

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        _log.error("Uncaught error", exc_info=(kind, error, trace))
        self._caught.emit("".join(format_exception(error)))

    @Slot(str)
    def _show(self, details: str) -> None:
        if self.dialog and self.dialog.isVisible():
            return
        self.dialog = QMessageBox(_main_window(), textFormat=Qt.TextFormat.PlainText)
        self.dialog.setWindowTitle("Leafgui")
        self.dialog.setIcon(QMessageBox.Icon.Critical)
        self.dialog.setText(
            "Something went wrong inside Leafgui. What you did before this is saved. If it now"
            f" behaves oddly, close it and start it again.\n\nThe details are in {log_path()}"
        )
        self.dialog.setDetailedText(details)
        self.dialog.addButton(QMessageBox.StandardButton.Close)
        folder = self.dialog.addButton("Show the log’s folder", QMessageBox.ButtonRole.ActionRole)
        folder.clicked.connect(show_user_folder)
        self.dialog.show()


def _main_window() -> QWidget | None:
    """It lends the dialog its theme. The error may have come before there was one."""
    windows = QApplication.topLevelWidgets()
    return next((w for w in windows if isinstance(w, QMainWindow) and w.isVisible()), None)
