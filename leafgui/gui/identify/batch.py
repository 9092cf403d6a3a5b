"""Identifying every open picture in the background."""

from collections.abc import Callable

from leafgui.core.task import Task
from leafgui.gui.correcting.batch import Batch
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Reviewer, Summary
from leafgui.workflows.pages.pages import Outcome, Page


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
        if not (identifier and found):
            return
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
