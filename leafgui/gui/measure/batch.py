"""Measuring every open picture in the background."""

from collections.abc import Callable
from dataclasses import replace

from leafgui.core.task import Task
from leafgui.gui.correcting.batch import Batch
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.workflows.measure.measuring import MeasuredPage, Measurer
from leafgui.workflows.pages.pages import Outcome, Page


class MeasureBatch(Batch[MeasuredPage]):
    purpose, step = "measure", "Measuring"

    def measurer(self) -> Measurer:
        work_of = self._context.worklog.reader()
        return Measurer(work_of, remember=True, models=self._state.finding_models)

    def so_far(self, page: Page) -> MeasuredPage:
        error, measured = self._context.pictures.errors.get(page), self.summary(page)
        if error or not measured:
            return MeasuredPage.without_result(page, error)
        return replace(measured, waiting=True) if self.is_overtaken(page) else measured

    def is_overtaken(self, page: Page) -> bool:
        """Unlike being stale, this does not come of merely opening a page."""
        known, measured = self._context.worklog.known(page), self.summary(page)
        return bool(known and measured and known != measured.made_from)

    def _summariser(self) -> Callable[[Page, Task], MeasuredPage]:
        measurer = self.measurer()
        return lambda page, _: measurer.measure(page)

    def _keep_shown(self, loaded: LoadedPage) -> None:
        shown, page, jobs = self._state.shown, loaded.page, self._context.jobs
        purpose = self.purpose, page
        if not (analysis := shown.analysis) or shown.to_trace or jobs.busy(purpose):
            return
        last = self.reviewed.get(page)
        if last and last.basis.models == self._state.finding_models and not self.is_overtaken(page):
            self._record(page, last.summary)  # The table stays as it is, and so its selection.
            return
        measurer, work, basis = self.measurer(), self._context.worklog[page], self._basis(page)

        def take(measured: MeasuredPage) -> None:
            self._arrive(basis, Outcome(page, measured))
            self._follow()  # Its work may have changed again meanwhile.

        jobs.submit(
            purpose,
            lambda _: measurer.keep(page, loaded.key, work, loaded.picture, analysis),
            take,
            lambda why: self._context.pictures.fail(page, why),
            lane=Lane.ANSWERS,
        )
