"""What the Annotate workspace knows, and the jobs that keep it so."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from leafgui.core.corrections.picking import Join
from leafgui.core.geometry.region import Region
from leafgui.core.task import Task
from leafgui.core.work.work import Work, relabelled
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.keyword_label import reasons
from leafgui.workflows.annotate.annotate import LEAF_PAGE, Annotation, Annotator
from leafgui.workflows.annotate.pages import annotate_pages, words_of
from leafgui.workflows.identify.records import Record
from leafgui.workflows.pages.pages import Outcome, Page
from leafgui.workflows.wording import counted


class AnnotateState(QObject):
    changed = Signal()
    indexed = Signal()
    """`words` changed."""

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.vocabulary, self.descriptor = LEAF_PAGE, "combined"
        self.annotator: Annotator | None = None
        self.problem = ""
        self.annotations: tuple[Annotation, ...] | None = None
        self.marks: list[Mark] = []
        self.selected: list[int] = []
        self.words: dict[Page, tuple[str, ...]] = {}
        self._active = False
        context.pictures.current_changed.connect(self._picture_changed)
        context.worklog.changed.connect(self._work_changed)
        context.models_changed.connect(lambda: self.use(self.vocabulary, self.descriptor))
        self.use(self.vocabulary, self.descriptor)

    @property
    def chosen(self) -> list[Annotation]:
        return [self.annotations[number] for number in self.selected] if self.annotations else []

    def set_active(self, active: bool) -> None:
        """Nothing is computed while the workspace is hidden."""
        self._active = active
        if self.annotations is None:
            self._annotate()

    def use(self, vocabulary: str, descriptor: str) -> None:
        def loaded(annotator: Annotator) -> None:
            self.annotator = annotator
            self._picture_changed()

        self.vocabulary, self.descriptor = vocabulary, descriptor
        self.annotator, self.words = None, {}
        self.context.jobs.cancel("annotate all")
        self.context.jobs.submit(
            "vocabulary", lambda _: Annotator(vocabulary, descriptor), loaded, self._fail
        )
        self._picture_changed()
        self.indexed.emit()

    def select(self, numbers: Iterable[int]) -> None:
        self.selected = sorted(numbers)
        self.changed.emit()

    def set_keywords(self, text: str | None) -> None:
        """Give the selected regions these keywords, or with None their computed ones again."""
        regions = [annotation.region for annotation in self.annotations or ()]
        chosen = [annotation.region for annotation in self.chosen]
        keywords = relabelled(self._work().keywords, regions, chosen, text)
        self._edit("keywords", replace(self._work(), keywords=keywords), regions)

    def merge(self) -> None:
        first, *others = (annotation.region.inner_point for annotation in self.chosen)
        merges = (*self._work().merges, *(Join(first, other) for other in others))
        self._edit("merge", replace(self._work(), merges=merges))

    def annotate_all(self, table: Path | None = None, labelme: Path | None = None) -> None:
        """Annotate every open picture, and perhaps write a table or LabelMe files."""
        annotator, pages = self.annotator, list(self.context.pictures.pages)
        work_of = self.context.worklog.reader()
        if not annotator:
            return

        def work(task: Task) -> list[Outcome[list[Record]]]:
            return list(annotate_pages(pages, annotator, work_of, task, labelme, table))

        def show(outcomes: list[Outcome[list[Record]]]) -> None:
            for done in outcomes:
                if done.error:
                    self.context.pictures.fail(done.page, done.error)
                elif done.page != self.context.pictures.current:
                    self._index(done.page, map(words_of, done.value or ()))
            self.indexed.emit()
            count = counted(sum(not done.error for done in outcomes), "picture")
            written = f", and wrote {table or labelme}" if table or labelme else ""
            self.context.succeeded.emit(f"Annotated {count}{written}.")

        purpose = ("export", table, labelme) if table or labelme else "annotate all"
        self.context.jobs.submit(purpose, work, show, lane=Lane.LONG)

    def _work(self) -> Work:
        return self.context.worklog[self.context.pictures.current]

    def _edit(self, text: str, work: Work, regions: Sequence[Region] = ()) -> None:
        if page := self.context.pictures.current:
            self.context.worklog.edit(page, text, {page: work}, regions={page: regions})

    def _index(self, page: Page, words: Iterable[Iterable[str]]) -> None:
        self.words[page] = tuple(dict.fromkeys(word for each in words for word in each))

    def _picture_changed(self) -> None:
        self.annotations, self.marks, self.selected = None, [], []
        self._annotate()

    def _work_changed(self, pages: set[Page]) -> None:
        if self.context.pictures.current in pages:
            self._annotate()

    def _annotate(self) -> None:
        loaded, annotator, done = self.context.pictures.loaded, self.annotator, self._work()
        inner_points = [annotation.region.inner_point for annotation in self.chosen]
        self.annotations, self.problem = None, ""
        self.context.jobs.cancel("annotate")
        self.changed.emit()
        if not (self._active and loaded and annotator):
            return

        def work(task: Task) -> tuple[tuple[Annotation, ...], list[Mark]]:
            annotations = annotator.annotate(loaded.picture, done, task)
            return annotations, _marks(annotations)

        def show(result: tuple[tuple[Annotation, ...], list[Mark]]) -> None:
            self.annotations, self.marks = found, _ = result
            self._index(loaded.page, (annotation.words for annotation in found))
            self.indexed.emit()
            self.select(
                n for n, each in enumerate(found) if any(map(each.region.contains, inner_points))
            )

        self.context.jobs.submit("annotate", work, show, self._fail)

    def _fail(self, message: str) -> None:
        self.problem = message
        self.changed.emit()


def _marks(annotations: Sequence[Annotation]) -> list[Mark]:
    """Regions with the same first keyword share a colour."""
    firsts = dict.fromkeys(each.words[:1] for each in annotations if each.words)
    tints = dict(zip(firsts, cycle(theme.TINTS)))
    return [
        replace(
            Mark.of(each.region, tints.get(each.words[:1], theme.REJECTED)),
            label=", ".join(each.words) or "?",
            tip=reasons(each.keywords) or "No keyword fits.",
        )
        for each in annotations
    ]
