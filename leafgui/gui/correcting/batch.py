"""Going through every open picture in the background."""

from collections.abc import Callable
from threading import Event
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from leafgui.core.task import Task
from leafgui.gui.correcting.state import PageState
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.workflows.pages.pages import Outcome, Page, each_page
from leafgui.workflows.pages.staleness import Basis, ReviewedPage, is_stale

T = TypeVar("T")

# Long enough that the picture on the canvas comes first, and that clicking on starts nothing.
_PATIENCE_MS = 600
_CANCEL_CHECK_S = 0.05


class Batch(QObject, Generic[T]):
    """A stale summary stays on show until its page has been done again. It rests with its state."""

    purpose: str
    step: str
    """What the status bar calls the work."""
    changed = Signal()
    _reported = Signal(object, object)

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.reviewed: dict[Page, ReviewedPage[T]] = {}
        self.paused = False
        self._state, self._context = state, state.context
        self._running_with: str | None = None
        """The fingerprint of the last run's references."""
        self._clear = Event()
        """Set unless the page in view needs the cores. Only then does the batch begin a page."""
        self._soon = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._soon.timeout.connect(self._run)
        self._reported.connect(self._arrive)
        state.changed.connect(self._follow)
        self._context.pictures.pages_changed.connect(self.resume)

    @property
    def waiting(self) -> list[Page]:
        """The current page is left to the canvas."""
        pictures = self._context.pictures
        skipped = pictures.errors.keys() | {pictures.current}
        return [page for page in pictures.pages if page not in skipped and self.is_stale(page)]

    def summary(self, page: Page) -> T | None:
        return self.reviewed[page].summary if page in self.reviewed else None

    def is_stale(self, page: Page) -> bool:
        return is_stale(self.reviewed.get(page), self._basis(page))

    def resume(self) -> None:
        self._context.jobs.cancel(self.purpose)
        self._set_paused(False)
        self._soon.start()

    def _summariser(self) -> Callable[[Page, Task], T] | None:
        """What a worker does for each page, or None if that is not ready."""
        raise NotImplementedError

    def _keep_shown(self, loaded: LoadedPage) -> None:
        """Record what the canvas has found on the current page, if that is complete."""
        raise NotImplementedError

    def _basis(self, page: Page) -> Basis:
        return Basis(
            self._state.fingerprint, self._context.worklog.known(page), self._state.finding_models
        )

    def _run(self) -> None:
        if self.paused or self._state.resting or self._context.jobs.busy(self.purpose):
            return
        if not ((pages := self.waiting) and (summarise := self._summariser())):
            return
        bases, report = {page: self._basis(page) for page in pages}, self._reported.emit
        self._running_with, step, clear = self._state.fingerprint, self.step, self._clear
        self._give_way()

        def work(task: Task) -> None:
            def in_turn(page: Page) -> T:
                while not clear.wait(_CANCEL_CHECK_S):
                    task.check()
                return summarise(page, task)

            for outcome in each_page(pages, in_turn, step, task):
                report(bases[outcome.page], outcome)

        self._context.jobs.submit(
            self.purpose,
            work,
            lambda _: self._run(),
            on_cancel=lambda: self._set_paused(True),
            lane=Lane.BATCH,
        )

    @Slot(object, object)
    def _arrive(self, basis: Basis, outcome: Outcome[T]) -> None:
        if basis != self._basis(outcome.page):
            return
        if outcome.value:
            self._record(outcome.page, outcome.value)
        else:
            self._context.pictures.fail(outcome.page, str(outcome.error))

    def _record(self, page: Page, summary: T) -> None:
        self.reviewed[page] = ReviewedPage(self._basis(page), summary)
        self.changed.emit()

    def _give_way(self) -> None:
        if self._state.is_awaited:
            self._clear.clear()
        else:
            self._clear.set()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.changed.emit()

    def _follow(self) -> None:
        """Give up a run to rest or for another search, and keep what the canvas has found."""
        state, loaded = self._state, self._context.pictures.loaded
        self._give_way()
        self._soon.start()
        outdated = state.resting or state.fingerprint not in (None, self._running_with)
        if outdated and self._context.jobs.busy(self.purpose):
            self.resume()
        if loaded and not state.resting and self.is_stale(loaded.page):
            self._keep_shown(loaded)
