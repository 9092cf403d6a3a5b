"""Identifying pages as the user has corrected and named them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.work.work import Work
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import PageKey
from leafgui.storage.work.results import read_result, write_result
from leafgui.workflows.identify.identify import Identification, Identifier
from leafgui.workflows.identify.pooling import answer_together
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.pages.pages import Outcome, Page
from leafgui.workflows.pages.records import Record
from leafgui.workflows.pages.saved_work import WorkOf, key_of, names_of, saved_work
from leafgui.workflows.pages.staleness import finding_models, made_with


@dataclass(frozen=True)
class Reviewer:
    """Identifies pages by `work_of` each. With `remember`, records are cached between runs.

    `on_analysis` hears, on any thread, of each page that it works out afresh.
    """

    identifier: Identifier
    work_of: WorkOf = saved_work
    remember: bool = False
    pool: bool = False
    on_analysis: Callable[[Analysis], None] | None = None
    models: tuple[str, ...] = field(default_factory=finding_models)

    def identify(self, page: Page, task: Task) -> tuple[Picture, Identification]:
        picture = page.load()
        return picture, self._identify(picture, self.work_of(page, lambda: picture), task)

    def record(self, page: Page, task: Task) -> Record:
        @cache
        def load() -> Picture:
            return page.load()

        key = key_of(page)
        work = self.work_of(page, load)
        if self.remember and (known := read_result(key.name, self._made_with(work))):
            return known | {"file": str(page.file)}
        return self.keep(page, key, work, self._identify(load(), work, task))

    def keep(self, page: Page, key: PageKey, work: Work, found: Identification) -> Record:
        """The record of what was found with this work. `key` is the file's when it was loaded."""
        record = page_record(str(page.file), Outcome(page, found))
        if self.remember:
            write_result(key.name, self._made_with(work), record)
        return record

    def _identify(self, picture: Picture, work: Work, task: Task) -> Identification:
        analysis = analyse(picture, work.recipe, None, installed_network)
        if self.pool and len(analysis.leaves) > 1:
            answers = (answer_together(self.identifier, analysis.leaves),) * len(analysis.leaves)
        else:
            answers = self.identifier.answers(analysis, task)
        if self.on_analysis:
            self.on_analysis(analysis)
        scene = None
        if analysis.scene:
            scene = answers[0] if answers else self.identifier.answer(scene=analysis.scene)
        return Identification(analysis, answers, names_of(analysis, work), scene)

    def _made_with(self, work: Work) -> str:
        return made_with(work, self.identifier.fingerprint, self.pool, self.models)
