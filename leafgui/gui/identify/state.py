"""What the Identify workspace knows about the current picture, and the jobs that keep it so."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.arrays import Point
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Answer
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import relabelled
from leafgui.gui.context import AppContext
from leafgui.gui.identify.overlay import Overlay, overlay_of, preview
from leafgui.gui.jobs import Lane
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.review import names_of
from leafgui.workflows.pages.pages import Page

_SLIDER_REST_MS = 200


@dataclass(frozen=True)
class Pool:
    """`count` leaves of one plant, of which `numbers` are in the current picture."""

    numbers: frozenset[int]
    count: int
    answer: Answer | None = None


class IdentifyState(QObject):
    """picture + recipe -> analysis; analysis + identifier -> answers.

    A change clears all that depends on it before asking again, so nothing stale is ever shown.
    """

    changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self._recipe_shown = Recipe()
        self.search = Search(
            collection=context.collection, with_guide=bool(context.recall("with_guide"))
        )
        self.identifier: Identifier | None = None
        self.search_problem = ""
        self.analysis: Analysis | None = None
        self.overlay = Overlay()
        self.answers: tuple[Answer, ...] = ()
        self.selected = 0
        self.focus: Point | None = None
        """A point in the selected leaf, by which the selection follows it through changes."""
        self.pool: Pool | None = None
        self._earlier: Analysis | None = None
        self._sliding = QTimer(self, singleShot=True, interval=_SLIDER_REST_MS)
        self._sliding.timeout.connect(self._analyse)
        context.worklog.changed.connect(self._work_changed)
        context.pictures.current_changed.connect(self._picture_changed)
        context.collection_changed.connect(lambda: self.set_search(collection=context.collection))
        context.appearance_changed.connect(self.set_search)
        self.set_search()

    @property
    def page(self) -> Page | None:
        return self.context.pictures.current

    @property
    def recipe(self) -> Recipe:
        return self.context.worklog[self.page].recipe

    @property
    def leaf(self) -> Leaf | None:
        leaves = self.analysis.leaves if self.analysis else ()
        return leaves[self.selected] if leaves else None

    @property
    def answer(self) -> Answer | None:
        if self.pool:
            return self.pool.answer
        return self.answers[self.selected] if self.answers else None

    @property
    def names(self) -> tuple[str | None, ...]:
        """What the user has confirmed for each leaf."""
        return names_of(self.analysis, self.context.worklog[self.page]) if self.analysis else ()

    @property
    def chosen(self) -> frozenset[int]:
        """The leaves of this picture that `answer` is about."""
        return self.pool.numbers if self.pool else frozenset([self.selected])

    def select(self, number: int) -> None:
        self._unpool()
        self.selected = number
        self.focus = self.leaf.tissue.inner_point if self.leaf else None
        self.changed.emit()

    def step(self, leaves: int) -> None:
        if self.analysis and self.analysis.leaves:
            self.select((self.selected + leaves) % len(self.analysis.leaves))

    def pool_leaves(self, numbers: Iterable[int], other_pages: Sequence[Page] = ()) -> None:
        """Get one answer for some leaves of this picture, and for all those of other pages."""
        numbers, identifier = frozenset(numbers), self.identifier
        if not (self.analysis and identifier and numbers):
            return
        here = [self.analysis.leaves[number].cutout for number in sorted(numbers)]
        work_of = self.context.worklog.reader()

        def work(task: Task) -> Pool:
            cutouts = list(here)
            for done, page in enumerate(other_pages):
                task.report("Pooling", done, len(other_pages))
                load = cache(page.load)
                leaves = analyse(load(), work_of(page, load).recipe).leaves
                cutouts += (leaf.cutout for leaf in leaves)
            return Pool(numbers, len(cutouts), identifier.answer(*cutouts))

        def show(pool: Pool | None) -> None:
            self.pool = pool
            self.changed.emit()

        def fail(message: str) -> None:
            show(None)
            self.context.noticed.emit(message)

        self.selected = self.selected if self.selected in numbers else min(numbers)
        self.context.jobs.submit("pool", work, show, fail, on_cancel=lambda: show(None))
        show(Pool(numbers, len(numbers)))

    def name(self, species: str | None) -> None:
        """Confirm the chosen leaves' species, or with None take it back."""
        if self.page and self.analysis and self.leaf:
            work, tissues = (
                self.context.worklog[self.page],
                [x.tissue for x in self.analysis.leaves],
            )
            names = work.names
            for number in self.chosen:
                names = relabelled(names, tissues, tissues[number], species)
            named = {self.page: replace(work, names=names)}
            self.context.worklog.edit(self.page, "name", named, regions=tissues)

    def edit(self, text: str, recipe: Recipe, slider: Hashable = None) -> None:
        """Change the current recipe. While a slider moves, only a preview is made."""
        if self.page:
            if slider:
                self._sliding.start()
            work = replace(self.context.worklog[self.page], recipe=recipe)
            self.context.worklog.edit(self.page, text, {self.page: work}, slider)

    def edit_many(self, pages: Sequence[Page], text: str, **changes: Any) -> None:
        """Make the same change to many pictures' recipes, as one step to undo."""
        log = self.context.worklog
        if page := self.page:
            log.once_known(pages, page, partial(log.edit_recipes, page, text, **changes))

    def set_search(self, **changes: Any) -> None:
        search = self.search = replace(self.search, **changes)
        self.context.preferences.setValue("with_guide", "yes" if search.with_guide else "")
        self.identifier, self.search_problem, self.answers = None, "", ()
        self.context.jobs.cancel("match")
        self._unpool()
        self.context.jobs.submit(
            "references",
            lambda task: Identifier(search, task),
            self._references_loaded,
            self._search_failed,
            on_cancel=lambda: self._search_failed("Cancelled. Choose a descriptor to go on."),
            lane=Lane.REFERENCES,
        )
        self.changed.emit()

    def _unpool(self) -> None:
        self.context.jobs.cancel("pool")
        self.pool = None

    def _picture_changed(self) -> None:
        self.overlay, self.selected, self.focus, self._earlier = Overlay(), 0, None, None
        self._sliding.stop()
        self._start_over()

    def _work_changed(self, pages: set[Page]) -> None:
        if self.recipe != self._recipe_shown:
            self._start_over()
        elif self.page in pages:
            self.changed.emit()

    def _start_over(self) -> None:
        self.analysis, self.answers, self._recipe_shown = None, (), self.recipe
        self._unpool()
        self.context.jobs.cancel("analyse")
        self.context.jobs.cancel("match")
        if self._sliding.isActive():
            self._preview()
        else:
            self._analyse()
        self.changed.emit()

    def _preview(self) -> None:
        """One at a time: replacing each with the next would show none during a drag."""
        loaded, recipe = self.context.pictures.loaded, self.recipe

        def show(overlay: Overlay) -> None:
            self.overlay = overlay
            self.changed.emit()
            if self.recipe != recipe:
                self._preview()

        if loaded and not self.context.jobs.busy("preview"):
            self.context.jobs.submit("preview", lambda _: preview(loaded.backdrop, recipe), show)

    def _analyse(self) -> None:
        self.context.jobs.cancel("preview")
        if not (loaded := self.context.pictures.loaded):
            return
        recipe, earlier = self.recipe, self._earlier

        def work(task: Task) -> tuple[Analysis, Overlay]:
            analysis = analyse(loaded.picture, recipe, earlier)
            for leaf in analysis.leaves:  # Here, so that the window finds them ready.
                task.check()
                _ = leaf.measurements, leaf.terms
            return analysis, overlay_of(analysis)

        def show(result: tuple[Analysis, Overlay]) -> None:
            self.analysis, self.overlay = result
            self._earlier = self.analysis
            number = self.analysis.number_at(self.focus) if self.focus else None
            unnamed = (place for place, name in enumerate(self.names) if name is None)
            self.selected = next(unnamed, 0) if number is None else number
            self._match()

        def fail(message: str) -> None:
            self.overlay = Overlay()
            self.context.pictures.fail(loaded.page, message)
            self.changed.emit()

        self.context.jobs.submit("analyse", work, show, fail)

    def _match(self) -> None:
        analysis, identifier = self.analysis, self.identifier

        def show(answers: tuple[Answer, ...]) -> None:
            self.answers = answers
            self.changed.emit()

        if analysis and identifier:
            self.context.jobs.submit("match", lambda task: identifier.answers(analysis, task), show)
        self.changed.emit()

    def _references_loaded(self, identifier: Identifier) -> None:
        self.identifier = identifier
        self._match()

    def _search_failed(self, message: str) -> None:
        self.search_problem = message
        self.changed.emit()
