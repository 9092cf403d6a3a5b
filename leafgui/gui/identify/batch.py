"""Identifying every open picture in the background."""

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from leafgui.core.task import Task
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Basis, ReviewedPage, Reviewer, Summary, is_stale
from leafgui.workflows.pages.pages import Outcome, Page, each_page

# Long enough that the picture on the canvas comes first, and that clicking on starts nothing.
_PATIENCE_MS = 600


class Batch(QObject):
    """A stale summary stays on show until its page has been done again."""

    changed = Signal()
    _reported = Signal(object, object)

    def __init__(self, state: IdentifyState) -> None:
        super().__init__(state)
        self.reviewed: dict[Page, ReviewedPage] = {}
        self.paused = False
        self._state, self._context = state, state.context
        self._running_with: str | None = None
        """The fingerprint of the last run's identifier."""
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
        return [page for page in pictures.pages if page not in skipped and self._is_stale(page)]

    def summary(self, page: Page) -> Summary | None:
        return self.reviewed[page].summary if page in self.reviewed else None

    def resume(self) -> None:
        self._context.jobs.cancel("batch")
        self._set_paused(False)
        self._soon.start()

    def _basis(self, page: Page) -> Basis:
        return Basis(
            self._state.fingerprint, self._context.worklog.known(page), self._state.finding_models
        )

    def _is_stale(self, page: Page) -> bool:
        return is_stale(self.reviewed.get(page), self._basis(page))

    def _run(self) -> None:
        identifier, pages = self._state.identifier, self.waiting
        if self.paused or self._context.jobs.busy("batch") or not (identifier and pages):
            return
        reviewer = Reviewer(identifier, self._context.worklog.reader(), remember=True)
        bases, report = {page: self._basis(page) for page in pages}, self._reported.emit
        self._running_with = identifier.fingerprint

        def work(task: Task) -> None:
            def summarise(page: Page) -> Summary:
                return Summary.of(reviewer.record(page, task))

            for outcome in each_page(pages, summarise, "Identifying", task):
                report(bases[outcome.page], outcome)

        self._context.jobs.submit(
            "batch",
            work,
            lambda _: self._run(),
            on_cancel=lambda: self._set_paused(True),
            lane=Lane.BATCH,
        )

    @Slot(object, object)
    def _arrive(self, basis: Basis, outcome: Outcome[Summary]) -> None:
        if basis != self._basis(outcome.page):
            return
        if outcome.value:
            self._record(outcome.page, outcome.value)
        else:
            self._context.pictures.fail(outcome.page, str(outcome.error))

    def _record(self, page: Page, summary: Summary) -> None:
        self.reviewed[page] = ReviewedPage(self._basis(page), summary)
        self.changed.emit()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.changed.emit()

    def _follow(self) -> None:
        """Give up a run for another search, and keep what the canvas has found."""
        identifier, loaded = self._state.identifier, self._context.pictures.loaded
        self._soon.start()
        if not identifier:
            return
        if self._context.jobs.busy("batch") and identifier.fingerprint != self._running_with:
            self.resume()
        if loaded and (found := self._state.shown.identification) and self._is_stale(loaded.page):
            page, key, work = loaded.page, loaded.key, self._context.worklog[loaded.page]
            self._record(page, Summary.of(page_record("", Outcome(page, found))))
            reviewer = Reviewer(identifier, remember=True, models=self._state.finding_models)
            self._context.jobs.submit(
                ("keep", page),
                lambda _: reviewer.keep(page, key, work, found),
                lambda _: None,
                lambda _: None,
                lane=Lane.THUMBNAILS,
            )
