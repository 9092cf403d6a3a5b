"""Identifying every open picture in the background."""

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from leafgui.core.task import Task
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.workflows.identify.identify import Identification
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Reviewer, Summary
from leafgui.workflows.pages.pages import Outcome, Page, each_page

# Long enough that the picture on the canvas comes first, and that clicking on starts nothing.
_PATIENCE_MS = 600


class Batch(QObject):
    """A stale summary stays on show until its page has been done again."""

    changed = Signal()
    _reported = Signal(object, object)

    def __init__(self, state: IdentifyState) -> None:
        super().__init__(state)
        self.summaries: dict[Page, Summary] = {}
        self.paused = False
        self._state, self._context = state, state.context
        self._fresh: set[Page] = set()
        self._awaited: set[Page] = set()
        self._run_token = object()
        self._fingerprint = ""
        self._kept: object = None
        self._soon = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._soon.timeout.connect(self._run)
        self._reported.connect(self._arrive)
        state.changed.connect(self._follow)
        self._context.worklog.changed.connect(self._outdate)
        self._context.pictures.pages_changed.connect(self.resume)

    @property
    def waiting(self) -> list[Page]:
        """The current page is left to the canvas."""
        pictures = self._context.pictures
        done = self._fresh | pictures.errors.keys() | {pictures.current}
        return [page for page in pictures.pages if page not in done]

    def resume(self) -> None:
        self._context.jobs.cancel("batch")
        self._set_paused(False)
        self._soon.start()

    def _run(self) -> None:
        identifier, pages = self._state.identifier, self.waiting
        if self.paused or self._context.jobs.busy("batch") or not (identifier and pages):
            return
        reviewer = Reviewer(identifier, self._context.worklog.reader(), remember=True)
        self._awaited, report = set(pages), self._reported.emit
        run = self._run_token = object()

        def work(task: Task) -> None:
            def summarise(page: Page) -> Summary:
                return Summary.of(reviewer.record(page, task))

            for outcome in each_page(pages, summarise, "Identifying", task):
                report(run, outcome)

        self._context.jobs.submit(
            "batch",
            work,
            lambda _: self._run(),
            on_cancel=lambda: self._set_paused(True),
            lane=Lane.BATCH,
        )

    @Slot(object, object)
    def _arrive(self, run: object, outcome: Outcome[Summary]) -> None:
        if run is self._run_token and outcome.page in self._awaited:
            if outcome.value:
                self._record(outcome.page, outcome.value)
            else:
                self._context.pictures.fail(outcome.page, str(outcome.error))

    def _record(self, page: Page, summary: Summary) -> None:
        self.summaries[page] = summary
        self._fresh.add(page)
        self.changed.emit()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.changed.emit()

    def _outdate(self, pages: set[Page]) -> None:
        self._fresh -= pages
        self._awaited -= pages
        self._kept = None
        self._follow()

    def _follow(self) -> None:
        state, identifier = self._state, self._state.identifier
        if identifier and identifier.fingerprint != self._fingerprint:
            self._fingerprint, self._fresh, self._awaited = identifier.fingerprint, set(), set()
            if not self.paused:
                self.resume()
        self._soon.start()
        page, analysis, work = state.page, state.analysis, self._context.worklog[state.page]
        loaded = self._context.pictures.loaded
        if not (page and loaded and identifier and analysis):
            return
        if len(state.answers) != len(analysis.leaves):
            return
        key = loaded.key
        if self._kept != (now := (page, analysis, identifier, work)):
            self._kept = now
            found = Identification(analysis, state.answers, state.names)
            self._record(page, Summary.of(page_record("", Outcome(page, found))))
            reviewer = Reviewer(identifier, remember=True)
            self._context.jobs.submit(
                ("keep", page),
                lambda _: reviewer.keep(page, key, work, found),
                lambda _: None,
                lambda _: None,
                lane=Lane.THUMBNAILS,
            )
