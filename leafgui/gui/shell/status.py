"""Progress, which never gets in the way of work."""

import time
from collections import deque
from collections.abc import Hashable, Sequence

from PySide6.QtWidgets import QProgressBar, QWidget

from leafgui.gui.jobs import Jobs, Progress
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import label, link, row

_PACE_REPORTS = 100
_LEAST_PACE_S = 2
_MOST_COUNTED = 1_000_000  # More than this are bytes.


class ProgressStrip(QWidget):
    """The latest long job's progress, with a way to cancel it."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._running: dict[Hashable, Progress] = {}
        self._history: dict[Hashable, deque[tuple[float, int]]] = {}
        self._text = label(role="quiet", wrap=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(160)
        self.cancel = link("Cancel", lambda: jobs.cancel(next(reversed(self._running))))
        self.setLayout(row(self._text, self._bar, self.cancel, spacing=theme.GAP))
        jobs.progressed.connect(self._advance)
        jobs.ended.connect(self._end)
        self.hide()

    def _advance(self, progress: Progress) -> None:
        before = self._running.get(progress.purpose)
        if before is None or before.step != progress.step or before.done > progress.done:
            self._history[progress.purpose] = deque(maxlen=_PACE_REPORTS)
        self._history[progress.purpose].append((time.monotonic(), progress.done))
        self._running[progress.purpose] = progress
        self._refresh()

    def _end(self, purpose: Hashable) -> None:
        if self._running.pop(purpose, None):
            del self._history[purpose]
            self._refresh()

    def _refresh(self) -> None:
        self.setVisible(bool(self._running))
        if self._running:
            progress = next(reversed(self._running.values()))
            self._text.setText(_words(progress, self._history[progress.purpose]))
            self._bar.setRange(0, progress.total)
            self._bar.setValue(progress.done)


def _words(progress: Progress, history: Sequence[tuple[float, int]]) -> str:
    """Time left follows the recent pace, since a resumed job starts with a rush."""
    done, total = progress.done, progress.total
    if not total:
        return progress.step
    words = f"{progress.step}  " + (
        f"{done / total:.0%}" if total > _MOST_COUNTED else f"{done}/{total}"
    )
    (then, done_then), (now, _) = history[0], history[-1]
    if now - then < _LEAST_PACE_S or done == done_then:
        return words
    left_s = (total - done) * (now - then) / (done - done_then)
    return f"{words}, " + (f"{left_s / 60:.0f} min left" if left_s > 90 else f"{left_s:.0f} s left")
