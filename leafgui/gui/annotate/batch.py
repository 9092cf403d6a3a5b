"""Annotating every open picture in the background."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from leafgui.core.task import Task
from leafgui.gui.annotate.state import AnnotateState
from leafgui.gui.correcting.batch import Batch
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.workflows.annotate.annotate import Annotation
from leafgui.workflows.pages.pages import Page


@dataclass(frozen=True)
class PageWords:
    """A page's keywords, each once, and how many of its regions the vocabulary refused."""

    words: tuple[str, ...] = ()
    refused: int = 0

    @classmethod
    def of(cls, annotations: Iterable[Annotation]) -> "PageWords":
        regions = list(annotations)
        words = dict.fromkeys(word for each in regions for word in each.words)
        return cls(tuple(words), sum(bool(each.guesses) for each in regions))


class AnnotateBatch(Batch[PageWords]):
    purpose, step = "annotate all", "Annotating"
    _state: AnnotateState

    def _summariser(self) -> Callable[[Page, Task], PageWords] | None:
        if not (annotator := self._state.annotator):
            return None
        work_of = self._context.worklog.reader()

        def summarise(page: Page, task: Task) -> PageWords:
            picture = page.load()
            return PageWords.of(annotator.annotate(picture, work_of(page, lambda: picture), task))

        return summarise

    def _keep_shown(self, loaded: LoadedPage) -> None:
        if self._state.is_settled:
            self._record(loaded.page, PageWords.of(self._state.annotations or ()))
