"""Progress and notices, which never get in the way of work."""

from collections.abc import Hashable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMessageBox, QProgressBar, QWidget

from leafgui.gui.jobs import Jobs, Progress
from leafgui.gui.widgets import button, label, row


class ProgressStrip(QWidget):
    """The latest long job's progress, with a way to cancel it."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._running: dict[Hashable, Progress] = {}
        self._text = label(wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self.cancel = button("Cancel", lambda: jobs.cancel(next(reversed(self._running))))
        self.setLayout(row(self._text, self._bar, self.cancel))
        jobs.progressed.connect(self._advance)
        jobs.ended.connect(self._end)
        self.hide()

    def _advance(self, progress: Progress) -> None:
        self._running[progress.purpose] = progress
        self._refresh()

    def _end(self, purpose: Hashable) -> None:
        if self._running.pop(purpose, None):
            self._refresh()

    def _refresh(self) -> None:
        self.setVisible(bool(self._running))
        if self._running:
            progress = next(reversed(self._running.values()))
            self._text.setText(f"{progress.step}  {progress.done}/{progress.total}")
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)


class NoticeBar(QFrame):
    """A message's first line; the rest is behind Details."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setStyleSheet("#notice { background: rgba(230, 159, 0, 0.25); }")
        self.text = label()
        self._rest = ""
        self._details = button("Details…", self._show_details)
        layout = row(self.text, self._details, button("Dismiss", self.hide), margin=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def notice(self, message: str) -> None:
        first, _, self._rest = message.partition("\n")
        self.text.setText(first)
        self._details.setVisible(bool(self._rest))
        self.show()

    def _show_details(self) -> None:
        box = QMessageBox(self, text=self.text.text(), textFormat=Qt.TextFormat.PlainText)
        box.setDetailedText(self._rest)
        box.open()
