"""The current picture's leaves, the one that is selected, and the jobs that find them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction
from leafgui.core.geometry.region import Region
from leafgui.core.leaf import Leaf
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.core.tracer.pointing import with_main_leaf_kept
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.gui.canvas.marks import Backdrop
from leafgui.gui.context import AppContext
from leafgui.gui.correcting.overlay import Overlay, hasty_outlines, overlay_of, preview
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.identify.pooling import Pool
from leafgui.workflows.identify.shown import (
    Arrived,
    Selection,
    Shown,
    Tracing,
    first_unnamed,
    resolve,
)
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import names_of
from leafgui.workflows.pages.staleness import finding_models
from leafgui.workflows.wording import counted

T = TypeVar("T")
Finder: TypeAlias = Callable[[Picture, Recipe, Analysis | None, Task], Analysis]

_SLIDER_REST_MS = 200


@dataclass(frozen=True)
class _LastOverlay:
    """The outlines that were drawn last, and what they were drawn from."""

    key: PageKey
    recipe: Recipe
    overlay: Overlay


class PageState(QObject):
    """Takes in choices and results, resolves them into `shown`, and asks for what that lacks.

    It names no leaf. While it is `resting`, it starts no job and follows no change.
    """

    changed = Signal()
    traced = Signal()
    """The search for the current page's leaves has ended."""
    _outlined = Signal(object)

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.shown = Shown()
        self.resting = False
        self.finding_models = finding_models()
        self._selection = Selection()
        self._arrived = Arrived()
        self._outlines = Overlay()
        """Those of the tracing that has arrived."""
        self._last: _LastOverlay | None = None
        self._asked: dict[str, object] = {}
        self._early: list[tuple[Page, Callable[[], object]]] = []
        """What the user did on a page before its leaves were found."""
        self._sliding = QTimer(self, singleShot=True, interval=_SLIDER_REST_MS)
        self._sliding.timeout.connect(self._update)
        self._outlined.connect(self._show_early)
        context.worklog.changed.connect(self._update)
        context.pictures.current_changed.connect(self._sliding.stop)
        context.pictures.current_changed.connect(self._update)
        context.models_changed.connect(self._load_models)

    @property
    def page(self) -> Page | None:
        return self.context.pictures.current

    @property
    def recipe(self) -> Recipe:
        return self.context.pictures.recipe

    @property
    def fingerprint(self) -> str | None:
        """That of the references which the leaves are put to, if they are put to any."""
        return None

    @property
    def overlay(self) -> Overlay:
        """While the leaves are being looked for, the last outlines of this picture stand in."""
        if self.shown.analysis:
            return self._outlines
        return self._last.overlay if self._last and self._last.key == self._key else Overlay()

    @property
    def status(self) -> str:
        if not (analysis := self.shown.analysis):
            return ""
        scale = analysis.scale.source if analysis.scale else "No scale"
        return f"{scale}, {counted(len(analysis.leaves), 'leaf', 'leaves')}"

    @property
    def is_awaited(self) -> bool:
        """Whether the user is waiting for the page in view."""
        return any(map(self.context.jobs.busy, ("load", "analyse", "preview")))

    @property
    def is_searching(self) -> bool:
        """Whether the page in view has no leaves on show yet, but may soon have."""
        is_busy = self.shown.to_trace is not None or self.context.jobs.busy("load")
        return is_busy and not self.shown.analysis

    def set_resting(self, resting: bool) -> None:
        if resting == self.resting:
            return
        self.resting = resting
        if resting:
            self._pursue("analyse", None, self._trace)
            self._pursue("complete", None, self._complete)
            self.changed.emit()
        self._update()

    def once_found(self, act: Callable[[], object]) -> None:
        """Act now, or else when the leaves that are being looked for on this page are there."""
        if self.page and self.is_searching:
            self._early.append((self.page, act))
        else:
            act()

    def select(self, number: int, pool: Pool | None = None) -> None:
        points = tuple(leaf.tissue.inner_point for leaf in self.shown.leaves[number : number + 1])
        self._selection = Selection(self._key, points, pool)
        self._update()

    def expect_leaf(self, point: Point) -> None:
        """Select the leaf that the next correction brings to this point."""
        self._selection = Selection(self._key, (point, *self._selection.points))

    def step(self, leaves: int) -> None:
        if self.shown.leaves:
            self.select((self.shown.selected + leaves) % len(self.shown.leaves))

    def edit(self, text: str, recipe: Recipe, slider: Hashable = None) -> None:
        """Change the current recipe. While a slider moves, only a preview is made."""
        if slider:
            self._sliding.start()
        self.context.pictures.edit_recipe(text, recipe, slider)

    def correct(self, correction: Correction) -> None:
        def apply() -> None:
            analysis = self.shown.analysis
            recipe = with_main_leaf_kept(self.recipe, analysis) if analysis else self.recipe
            self.edit(correction.label, recipe.with_correction(correction))

        # A corrected page is searched without the tracer, whose leaf must therefore be kept first.
        if self.finding_models and not self.recipe.corrections:
            self.once_found(apply)
        else:
            apply()

    @property
    def _key(self) -> PageKey | None:
        loaded = self.context.pictures.loaded
        return loaded.key if loaded else None

    @staticmethod
    def _draw(analysis: Analysis) -> Overlay:
        """Runs on a worker."""
        return overlay_of(analysis)

    def _finder(self) -> Finder | None:
        """What a worker does to find the regions, unless they are leaves."""
        return None

    def _previewer(self) -> Callable[[Backdrop, Recipe], Overlay]:
        return preview

    def _recipe_of(self, page: Page | None) -> Recipe:
        return self.context.worklog[page].recipe

    def _resolve(self) -> Shown:
        work, selection = self.context.worklog[self.page], self._selection
        return resolve(self._key, work, self.fingerprint, selection, self._arrived, self._recipe_of)

    def _update(self) -> None:
        if self.resting:
            return
        self.shown = self._resolve()
        self._arrived = self._arrived.still_of_use(self._key, self.shown.pool)
        self._ask_for_what_is_missing()
        self.changed.emit()

    def _ask_for_what_is_missing(self) -> None:
        shown, loaded, sliding = self.shown, self.context.pictures.loaded, self._sliding.isActive()
        untraced = (loaded, shown.to_trace) if loaded and shown.to_trace else None
        self._pursue("analyse", None if sliding else untraced, self._trace)
        is_incomplete = self._outlines.hasty and not (untraced or self.is_awaited)
        self._pursue("complete", shown.analysis if is_incomplete else None, self._complete)
        if untraced and sliding:
            self._preview(*untraced)
        else:
            self.context.jobs.cancel("preview")

    def _pursue(self, purpose: str, wanted: T | None, start: Callable[[T], None]) -> None:
        """Have the job for this purpose work on what is wanted, and on nothing else."""
        if wanted != self._asked.get(purpose):
            self._asked[purpose] = wanted
            self.context.jobs.cancel(purpose)
            if wanted:
                start(wanted)

    def _load_models(self) -> None:
        if self.finding_models != finding_models():
            self.finding_models, analysis = finding_models(), self.shown.analysis
            # A scene is the exception: its outlines are what the tracer was fetched for.
            if not (analysis and analysis.segmentation.plain):
                self._arrived, self._asked["analyse"] = Arrived(), None
        self._update()

    def _preview(self, loaded: LoadedPage, recipe: Recipe) -> None:
        """One at a time: replacing each with the next would show none during a drag."""
        last, jobs = self._last, self.context.jobs

        def take(overlay: Overlay) -> None:
            self._last = _LastOverlay(loaded.key, recipe, overlay)
            self._update()

        drawn = last and (last.key, last.recipe) == (loaded.key, recipe)
        if not (drawn or jobs.busy("preview")):
            draw = self._previewer()
            jobs.submit("preview", lambda _: draw(loaded.backdrop, recipe), take)

    def _trace(self, wanted: tuple[LoadedPage, Recipe]) -> None:
        (loaded, recipe), tracing = wanted, self._arrived.tracing
        earlier = tracing.analysis if tracing and tracing.key == loaded.key else None
        find, draw = self._finder(), self._draw
        work_of_page = self.context.worklog[loaded.page]

        def work(task: Task) -> tuple[Analysis, Overlay]:
            if find:
                analysis = find(loaded.picture, recipe, earlier, task)
            elif earlier:
                analysis = analyse(loaded.picture, recipe, earlier, installed_network)
                _measure(analysis.leaves, task)
            else:
                return self._first_look(loaded, work_of_page, task)
            return analysis, draw(analysis)

        self.context.jobs.submit(
            "analyse",
            work,
            lambda result: self._take(recipe, *result),
            partial(self._fail, recipe),
            lane=Lane.FINDING,
        )

    def _first_look(self, loaded: LoadedPage, work: Work, task: Task) -> tuple[Analysis, Overlay]:
        """Runs on a worker. Outlines go ahead, and only the first leaf on show is measured."""
        overlay = Overlay()

        def outline(tissues: list[Region]) -> None:
            nonlocal overlay
            overlay = hasty_outlines(tissues)
            self._outlined.emit(_LastOverlay(loaded.key, work.recipe, overlay))

        analysis = analyse(loaded.picture, work.recipe, None, installed_network, outline)
        first = first_unnamed(names_of(analysis, work))
        _measure(analysis.leaves[first : first + 1], task)
        return analysis, overlay

    @Slot(object)
    def _show_early(self, outlines: _LastOverlay) -> None:
        if not self.resting and (outlines.key, outlines.recipe) == (self._key, self.shown.to_trace):
            self._last = outlines
            self.changed.emit()

    def _complete(self, analysis: Analysis) -> None:
        """Measure the other leaves, and draw what that finds."""

        def work(task: Task) -> Overlay:
            _measure(analysis.leaves, task)
            return self._draw(analysis)

        def take(overlay: Overlay) -> None:
            self._outlines = overlay
            self._last = self._last and replace(self._last, overlay=overlay)
            self._update()

        def fail(message: str) -> None:
            self._fail(analysis.recipe, message)

        self.context.jobs.submit("complete", work, take, fail, lane=Lane.FINDING)

    def _take(self, recipe: Recipe, analysis: Analysis | None, overlay: Overlay) -> None:
        assert self._key
        self._arrived = replace(self._arrived, tracing=Tracing(self._key, recipe, analysis))
        self._outlines, self._last = overlay, _LastOverlay(self._key, recipe, overlay)
        # Select for good, or else the first leaf without a name would change with each name.
        self.shown = self._resolve()
        self.select(self.shown.selected, self.shown.pool)
        self.traced.emit()
        early, self._early = self._early, []
        for page, act in early:
            if page == self.page:
                act()

    def _fail(self, recipe: Recipe, message: str) -> None:
        assert self.page
        self.context.pictures.fail(self.page, message)
        self._take(recipe, None, Overlay())


def _measure(leaves: Sequence[Leaf], task: Task) -> None:
    """On a worker, so that the window finds them ready."""
    for leaf in leaves:
        task.check()
        _ = leaf.measurements, leaf.terms, leaf.flags, leaf.axis, leaf.damage
