"""The only owner of the window's threads.

For each purpose, one request runs and at most one waits. An answer reaches its callback, on the
GUI thread, only if no later request for that purpose has been made.
"""

import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from threading import Condition
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal, Slot

from leafgui import LeafguiError
from leafgui.core.task import CancelledError, Task

T = TypeVar("T")

_PROGRESS_INTERVAL_S = 0.05
_SEE_THE_LOG = "The Help menu shows the log."
_log = logging.getLogger(__name__)


class Lane(Enum):
    """Each lane has a thread, so that long work never holds up what the user is looking at."""

    LOADING = auto()
    VIEW = auto()
    FINDING = auto()
    TRACING = auto()
    ANSWERS = auto()
    POOLING = auto()
    THUMBNAILS = auto()
    REFERENCES = auto()
    LONG = auto()
    BATCH = auto()
    SAVING = auto()
    MODELS = auto()
    HOSTING = auto()


@dataclass(frozen=True)
class Progress:
    purpose: Hashable
    step: str
    done: int
    total: int


@dataclass(frozen=True)
class _Request:
    number: int
    purpose: Hashable
    work: Callable[[Task], Any]
    task: Task


@dataclass(frozen=True)
class _Listener:
    """Stays on the GUI thread, since its callbacks hold widgets."""

    purpose: Hashable
    task: Task
    on_done: Callable[[Any], object]
    on_error: Callable[[str], object]
    on_cancel: Callable[[], object] | None
    is_write: bool
    notes: list[str]


class _Worker(QThread):
    succeeded = Signal(int, object)
    failed = Signal(int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._changed = Condition()
        self._waiting: dict[Hashable, _Request] = {}
        self._closing = False

    def put(self, request: _Request) -> None:
        with self._changed:
            self._waiting[request.purpose] = request
            self._changed.notify()

    def finish(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self.wait()

    def run(self) -> None:
        while self._serve_one():
            pass

    def _serve_one(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closing)
            if not self._waiting:
                return False
            request = self._waiting.pop(next(iter(self._waiting)))
        try:
            request.task.check()
            self.succeeded.emit(request.number, request.work(request.task))
        except CancelledError:
            pass
        except LeafguiError as error:
            self.failed.emit(request.number, str(error))
        except Exception as error:
            _log.exception("The job %s failed", request.purpose)
            self.failed.emit(request.number, f"Something went wrong: {error!r}. {_SEE_THE_LOG}")
        return True


class Jobs(QObject):
    failed = Signal(str)
    """A job with no `on_error` of its own failed."""
    noted = Signal(str)
    """What a job that has just ended had to remark on."""
    progressed = Signal(object)
    ended = Signal(object)
    """The job with this purpose is done, has failed or was cancelled."""

    _reported = Signal(int, str, int, int)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._numbers = count(1)
        self._listeners: dict[int, _Listener] = {}
        self._workers: dict[Lane, _Worker] = {}
        self._closed = False
        self._reported.connect(self._progress)

    def submit(
        self,
        purpose: Hashable,
        work: Callable[[Task], T],
        on_done: Callable[[T], object],
        on_error: Callable[[str], object] | None = None,
        *,
        on_cancel: Callable[[], object] | None = None,
        lane: Lane = Lane.VIEW,
    ) -> None:
        """Run `work` in place of any earlier request for this purpose.

        It must use only frozen values. `on_cancel` hears of `cancel`, not of being replaced.
        """
        self._drop(purpose)
        self._start(purpose, work, on_done, on_error, on_cancel, lane, is_write=False)

    def write(
        self,
        work: Callable[[Task], T],
        on_done: Callable[[T], object] = lambda _: None,
        lane: Lane = Lane.VIEW,
    ) -> None:
        """Run `work` after the lane's earlier writes, even if the window closes first."""
        self._start(object(), work, on_done, None, None, lane, is_write=True)

    def busy(self, purpose: Hashable | None = None) -> bool:
        """Whether an answer is still awaited, for this purpose or for any."""
        return any(purpose in (None, each.purpose) for each in self._listeners.values())

    def cancel(self, purpose: Hashable) -> None:
        if (listener := self._drop(purpose)) and listener.on_cancel:
            listener.on_cancel()

    def wait_for_writes(self, lane: Lane) -> None:
        if worker := self._workers.pop(lane, None):
            worker.finish()

    def close(self) -> None:
        """Cancel all but the writes, and wait for the threads."""
        self._closed = True
        # Newest first, or a waiting job could start as the running one is cancelled.
        for listener in reversed(list(self._listeners.values())):
            self._drop(listener.purpose)
        self._listeners.clear()
        for worker in self._workers.values():
            worker.finish()

    def _start(
        self,
        purpose: Hashable,
        work: Callable[[Task], T],
        on_done: Callable[[T], object],
        on_error: Callable[[str], object] | None,
        on_cancel: Callable[[], object] | None,
        lane: Lane,
        is_write: bool,
    ) -> None:
        if self._closed:
            return
        number = next(self._numbers)
        notes: list[str] = []
        task = Task(self._reporter(number), notes.append)
        on_error = on_error or self.failed.emit
        self._listeners[number] = _Listener(
            purpose, task, on_done, on_error, on_cancel, is_write, notes
        )
        if lane not in self._workers:
            worker = self._workers[lane] = _Worker(self)
            worker.succeeded.connect(self._succeed)
            worker.failed.connect(self._fail)
            worker.start()
        self._workers[lane].put(_Request(number, purpose, work, task))

    def _drop(self, purpose: Hashable) -> _Listener | None:
        for number, listener in self._listeners.items():
            if listener.purpose == purpose and not listener.is_write:
                listener.task.cancel()
                return self._end(number)
        return None

    def _end(self, number: int) -> _Listener | None:
        if listener := self._listeners.pop(number, None):
            self.ended.emit(listener.purpose)
        return listener

    def _reporter(self, number: int) -> Callable[[str, int, int], None]:
        last = 0.0

        def report(step: str, done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last >= _PROGRESS_INTERVAL_S:
                last = time.monotonic()
                self._reported.emit(number, step, done, total)

        return report

    @Slot(int, object)
    def _succeed(self, number: int, value: object) -> None:
        if listener := self._end(number):
            listener.on_done(value)
            self._pass_on(listener.notes)

    @Slot(int, str)
    def _fail(self, number: int, message: str) -> None:
        if listener := self._end(number):
            listener.on_error(message)
            self._pass_on(listener.notes)

    def _pass_on(self, notes: list[str]) -> None:
        for note in notes:
            self.noted.emit(note)

    @Slot(int, str, int, int)
    def _progress(self, number: int, step: str, done: int, total: int) -> None:
        if listener := self._listeners.get(number):
            self.progressed.emit(Progress(listener.purpose, step, done, total))
