"""Identifying every open picture in the background."""

from collections.abc import Callable

from leafgui.core.task import Task
from leafgui.gui.correcting.batch import Batch
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Reviewer
from leafgui.workflows.identify.summary import Summary
from leafgui.workflows.pages.pages import Outcome, Page

_MOST_AT_ONCE = 50  # The row of a page with more leaves than this waits for the worker.


class ReviewBatch(Batch[Summary]):
    purpose, step = "batch", "Identifying"
    _state: IdentifyState

    def _summariser(self) -> Callable[[Page, Task], Summary] | None:
        if not (identifier := self._state.identifier):
            return None
        reviewer = Reviewer(identifier, self._context.worklog.reader(), remember=True)
        return lambda page, task: Summary.of(reviewer.record(page, task))

    def _keep_shown(self, loaded: LoadedPage) -> None:
        identifier, found = self._state.identifier, self._state.shown.identification
        page, jobs = loaded.page, self._context.jobs
        if not (identifier and found) or self._state.overlay.hasty:
            return
        if len(found.answers) <= _MOST_AT_ONCE:
            self._record(page, Summary.of(page_record("", Outcome(page, found))))
        elif jobs.busy(("keep", page)):
            return
        work, basis = self._context.worklog[page], self._basis(page)
        reviewer = Reviewer(identifier, remember=True, models=self._state.finding_models)

        def take(summary: Summary) -> None:
            self._arrive(basis, Outcome(page, summary))
            self._follow()  # Its work may have changed again meanwhile.

        jobs.submit(
            ("keep", page),
            lambda _: Summary.of(reviewer.keep(page, loaded.key, work, found)),
            take,
            lambda why: self._context.pictures.fail(page, why),
            lane=Lane.THUMBNAILS,
        )
