"""What Annotate knows: the current picture's regions, their keywords, and those selected."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import Point
from leafgui.core.corrections.picking import Join
from leafgui.core.geometry.region import Region
from leafgui.core.keywords.regions import segment_objects
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, relabelled
from leafgui.gui.annotate.colours import KeywordColours
from leafgui.gui.canvas.marks import Backdrop, Mark
from leafgui.gui.context import AppContext
from leafgui.gui.correcting.overlay import Overlay, outlines_of, preview
from leafgui.gui.correcting.state import Finder, PageState
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.keyword_label import reasons
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.annotate.annotate import LEAF_PAGE, Annotation, Annotator
from leafgui.workflows.annotate.pages import annotate_pages
from leafgui.workflows.identify.shown import Arrived, Selection, Shown
from leafgui.workflows.pages.pages import Outcome
from leafgui.workflows.pages.records import Record
from leafgui.workflows.wording import counted


@dataclass(frozen=True)
class _Annotated:
    """A page's annotations with their marks, and what they were made from."""

    key: PageKey
    made_from: tuple[Analysis, Work]
    annotations: tuple[Annotation, ...]
    marks: tuple[Mark, ...]


class AnnotateState(PageState):
    """The vocabulary says how regions are found, and gives them their keywords."""

    vocabulary_changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent, context)
        self.resting = True
        self.vocabulary, self.descriptor = LEAF_PAGE, "combined"
        self.annotator: Annotator | None = Annotator()
        self._loads = 0
        self._colours = KeywordColours(context)
        self._annotated: _Annotated | None = None
        self._chosen = Selection()
        self._unusable = ""
        """Why the vocabulary did not load."""
        self._failed: tuple[Analysis, str] | None = None

    @property
    def fingerprint(self) -> str | None:
        return f"vocabulary {self._loads}" if self.annotator else None

    @property
    def finds_leaves(self) -> bool:
        return bool(self.annotator and self.annotator.finds_leaves)

    @property
    def problem(self) -> str:
        failed = self._failed
        return failed[1] if failed and failed[0] is self.shown.analysis else self._unusable

    @property
    def annotations(self) -> tuple[Annotation, ...] | None:
        """After a change by hand, the last ones stand in until `is_settled`."""
        return self._on_show.annotations if self._on_show else None

    @property
    def is_settled(self) -> bool:
        if not self._on_show or self.shown.to_trace:
            return False
        return self._on_show.made_from == (self.shown.analysis, self._work())

    @property
    def regions(self) -> list[Region]:
        return [annotation.region for annotation in self.annotations or ()]

    @property
    def selected(self) -> list[int]:
        points = self._chosen.points if self._chosen.key == self._key else ()
        return [n for n, region in enumerate(self.regions) if any(map(region.contains, points))]

    @property
    def chosen(self) -> list[Annotation]:
        return [self.annotations[number] for number in self.selected] if self.annotations else []

    @property
    def marks(self) -> list[Mark]:
        """Regions in their first keyword's colour; until those are known, bare outlines."""
        overlay, annotated, selected = self.overlay, self._on_show, set(self.selected)
        if not annotated:
            return [*overlay.others, *overlay.leaves]
        marks = [] if self.finds_leaves else list(overlay.others)
        for n, (each, mark) in enumerate(zip(annotated.annotations, annotated.marks, strict=True)):
            colour = self._colours.of(each.words[0]) if each.words else mark.colour
            marks.append(replace(mark, colour=theme.SELECTED if n in selected else colour))
        return marks

    @property
    def status(self) -> str:
        return "" if self.annotations is None else counted(len(self.annotations), "region")

    def use(self, vocabulary: str, descriptor: str) -> None:
        def take(annotator: Annotator | None, problem: str = "") -> None:
            self.annotator, self._unusable, self._loads = annotator, problem, self._loads + 1
            self._arrived, self._annotated, self._last = Arrived(), None, None
            self._update()
            self.vocabulary_changed.emit()

        self.vocabulary, self.descriptor = vocabulary, descriptor
        take(None)
        self.context.jobs.submit(
            "vocabulary", lambda _: Annotator(vocabulary, descriptor), take, partial(take, None)
        )

    def choose(self, numbers: Iterable[int]) -> None:
        """Select these regions, and no others."""
        regions = self.regions
        points = tuple(regions[number].inner_point for number in numbers)
        self._chosen = self._selection = Selection(self._key, points)
        self._update()

    def expect_leaf(self, point: Point) -> None:
        super().expect_leaf(point)
        self._chosen = Selection(self._key, (point,))

    def step(self, leaves: int) -> None:
        if count := len(self.regions):
            now = self.selected[0] if self.selected else min(-leaves, 0)
            self.choose([(now + leaves) % count])

    def set_keywords(self, text: str | None) -> None:
        """Give the selected regions these keywords, or with None their computed ones again."""
        chosen = [annotation.region for annotation in self.chosen]
        keywords = relabelled(self._work().keywords, self.regions, chosen, text)
        self._edit("keywords", replace(self._work(), keywords=keywords), self.regions)

    def merge(self) -> None:
        first, *others = (annotation.region.inner_point for annotation in self.chosen)
        merges = (*self._work().merges, *(Join(first, other) for other in others))
        self._edit("merge", replace(self._work(), merges=merges))

    def export(self, table: Path | None = None, labelme: Path | None = None) -> None:
        """Write a table or LabelMe files for every open picture."""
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
            count = counted(sum(not done.error for done in outcomes), "picture")
            self.context.succeeded.emit(f"Annotated {count}, and wrote {table or labelme}.")

        self.context.jobs.submit(("export", table, labelme), work, show, lane=Lane.LONG)

    @property
    def _on_show(self) -> _Annotated | None:
        annotated = self._annotated
        return (
            annotated if annotated and self.shown.analysis and annotated.key == self._key else None
        )

    @staticmethod
    def _draw(analysis: Analysis) -> Overlay:
        return outlines_of(analysis.segmentation)

    def _finder(self) -> Finder:
        annotator = self.annotator
        assert annotator  # Nothing is asked for without one.
        return lambda picture, recipe, earlier, _: annotator.find(picture, recipe, earlier)

    def _previewer(self) -> Callable[[Backdrop, Recipe], Overlay]:
        return preview if self.finds_leaves else partial(preview, part=segment_objects)

    def _resolve(self) -> Shown:
        return super()._resolve() if self.annotator else Shown()

    def _load_models(self) -> None:
        self.use(self.vocabulary, self.descriptor)

    def _ask_for_what_is_missing(self) -> None:
        super()._ask_for_what_is_missing()
        loaded, analysis = self.context.pictures.loaded, self.shown.analysis
        wanted = None
        if loaded and analysis and self.annotator and not self.shown.to_trace:
            wanted = loaded, self.annotator, analysis, self._work()
        self._pursue("annotate", wanted, self._annotate)

    def _annotate(self, wanted: tuple[LoadedPage, Annotator, Analysis, Work]) -> None:
        (loaded, annotator, analysis, done), earlier = wanted, self.annotations or ()

        def work(task: Task) -> _Annotated:
            found = annotator.annotate(loaded.picture, done, task, analysis, earlier)
            return _Annotated(loaded.key, (analysis, done), found, tuple(map(_mark, found)))

        def take(annotated: _Annotated | None, problem: str = "") -> None:
            self._annotated, self._failed = annotated, (analysis, problem) if problem else None
            self._update()

        self.context.jobs.submit("annotate", work, take, partial(take, None), lane=Lane.ANSWERS)

    def _work(self) -> Work:
        return self.context.worklog[self.page]

    def _edit(self, text: str, work: Work, regions: Sequence[Region] = ()) -> None:
        if page := self.page:
            self.context.worklog.edit(page, text, {page: work}, regions={page: regions})


def _mark(annotation: Annotation) -> Mark:
    if annotation.guesses:
        guess = ", ".join(annotation.guesses[0].words)
        mark = Mark.of(annotation.region, theme.DOUBTFUL, f"{guess}?")
        return replace(mark, tip="No keyword fits well. Click it for guesses.", doubtful=True)
    mark = Mark.of(annotation.region, theme.REJECTED, ", ".join(annotation.words) or "?")
    return replace(mark, tip=reasons(annotation.keywords) or "It has no keyword.")
