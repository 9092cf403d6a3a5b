"""Thumbnails made as they come into view."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.gui.jobs import Jobs, Lane

_KEPT = 1000
_AT_ONCE = 6


class Thumbnails(QObject):
    """`get` answers at once, and `arrived` says when to paint again.

    Only the latest misses are made. Painting again asks for the rest, so rows that were
    scrolled past cost nothing.
    """

    arrived = Signal()
    failed = Signal(object, str)

    def __init__(
        self, parent: QObject, jobs: Jobs, make: Callable[[Any], QImage], after: Sequence[str] = ()
    ) -> None:
        """None is begun while a job with one of the purposes in `after` is at work."""
        super().__init__(parent)
        self._jobs = jobs
        self._make, self._after = make, after
        self._made: OrderedDict[Hashable, QImage | None] = OrderedDict()
        self._missed: deque[Hashable] = deque(maxlen=_AT_ONCE)
        self._after_painting = QTimer(self, singleShot=True)
        self._after_painting.timeout.connect(self._request)
        jobs.ended.connect(self._resume)

    def get(self, key: Hashable) -> QImage | None:
        if key in self._made:
            self._made.move_to_end(key)
        elif key not in self._missed:
            self._missed.append(key)
            self._after_painting.start()
        return self._made.get(key)

    def _resume(self, purpose: Hashable) -> None:
        if purpose in self._after:
            self._after_painting.start()

    def _request(self) -> None:
        keys, make = [key for key in self._missed if key not in self._made], self._make
        if not keys or any(map(self._jobs.busy, (self, *self._after))):
            return

        def attempt(key: Hashable, task: Task) -> QImage | str:
            task.check()
            try:
                return make(key)
            except LeafguiError as error:
                return str(error)

        self._missed.clear()
        self._jobs.submit(
            self, lambda task: {k: attempt(k, task) for k in keys}, self._keep, lane=Lane.THUMBNAILS
        )

    def _keep(self, made: dict[Hashable, QImage | str]) -> None:
        for key, image in made.items():
            self._made[key] = None if isinstance(image, str) else image
            if isinstance(image, str):
                self.failed.emit(key, image)
        while len(self._made) > _KEPT:
            self._made.popitem(last=False)
        self.arrived.emit()
