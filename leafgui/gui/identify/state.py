"""What the Identify workspace knows about the current picture, and the jobs that keep it so."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction
from leafgui.core.recognition.verdict import Answer, Match
from leafgui.core.species import FLORAS
from leafgui.core.task import Task
from leafgui.core.tracer.pointing import with_main_leaf_kept
from leafgui.core.work.recipe import Recipe
from leafgui.gui.context import AppContext
from leafgui.gui.identify.overlay import Overlay, overlay_of, preview
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.pooling import Pool, PooledPage, answer_together, gather, named
from leafgui.workflows.identify.review import finding_models
from leafgui.workflows.identify.shown import Arrived, Enquiry, Selection, Shown, Tracing, resolve
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import worth_listing

T = TypeVar("T")

_ROUNDS = 16
_SLIDER_REST_MS = 200


@dataclass(frozen=True)
class _LastOverlay:
    """The outlines that were drawn last, and what they were drawn from."""

    key: PageKey
    recipe: Recipe
    overlay: Overlay


class IdentifyState(QObject):
    """Takes in choices and results, resolves them into `shown`, and asks for what that lacks."""

    changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.shown = Shown()
        flora = context.recall("flora")
        self.search = Search(
            collection=context.collection,
            with_guide=bool(context.recall("with_guide")),
            flora=flora if flora in FLORAS else None,
        )
        self._references: Identifier | str = ""
        """The search's identifier, or else why there is none, which is empty while it loads."""
        self.finding_models = finding_models()
        self._held_back: tuple[PageKey | None, Identifier] | None = None
        """One with other models, which waits for the user to leave this page."""
        self._unfolded: Answer | None = None
        self._selection = Selection()
        self._early_pool: tuple[Page | None, tuple[Page, ...]] | None = None
        """A page and the others to pool with it, if that was asked before its leaves were found."""
        self._arrived = Arrived()
        self._outlines = Overlay()
        """Those of the tracing that has arrived."""
        self._last: _LastOverlay | None = None
        self._asked: dict[str, object] = {}
        self._sliding = QTimer(self, singleShot=True, interval=_SLIDER_REST_MS)
        self._sliding.timeout.connect(self._update)
        context.worklog.changed.connect(self._update)
        context.pictures.current_changed.connect(self._sliding.stop)
        context.pictures.current_changed.connect(self._update)
        context.collection_changed.connect(lambda: self._load_search(collection=context.collection))
        context.models_changed.connect(self._load_models)
        self._load_search()

    @property
    def page(self) -> Page | None:
        return self.context.pictures.current

    @property
    def recipe(self) -> Recipe:
        return self.context.pictures.recipe

    @property
    def identifier(self) -> Identifier | None:
        return None if isinstance(self._references, str) else self._references

    @property
    def fingerprint(self) -> str | None:
        return self.identifier.fingerprint if self.identifier else None

    @property
    def problem(self) -> str:
        """Why there will be no answer."""
        return self._references if isinstance(self._references, str) else self.shown.problem

    @property
    def overlay(self) -> Overlay:
        """While the leaves are being looked for, the last outlines of this picture stand in."""
        if self.shown.analysis:
            return self._outlines
        return self._last.overlay if self._last and self._last.key == self._key else Overlay()

    @property
    def listed(self) -> tuple[Match, ...]:
        """The matches on show, which alone can be accepted."""
        if not (answer := self.shown.answer):
            return ()
        return answer.matches if answer is self._unfolded else worth_listing(answer)

    @property
    def has_new_models(self) -> bool:
        """Whether the answers on show were given before a model was installed or removed."""
        return self._held_back is not None

    def toggle_guesses(self) -> None:
        """Show this answer's unlikely matches, or fold them away again."""
        self._unfolded = None if self._unfolded is self.shown.answer else self.shown.answer
        self.changed.emit()

    def use_new_models(self) -> None:
        if self._held_back:
            self._use(self._held_back[1])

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

    def pool_leaves(self, numbers: Iterable[int], other_pages: Sequence[Page] = ()) -> None:
        """Get one answer for some leaves of this picture, and for all those of other pages."""
        shown = self.shown
        if numbers := sorted(numbers):
            pool = Pool(tuple(shown.leaves[number] for number in numbers), tuple(other_pages))
            self.select(shown.selected if shown.selected in numbers else numbers[0], pool)
        elif not shown.analysis:
            self._early_pool = self.page, tuple(other_pages)

    def name(self, species: str | None) -> None:
        """Confirm the species of the chosen leaves, in any picture, or with None take it back."""
        page, shown, log = self.page, self.shown, self.context.worklog
        if not (page and shown.leaf):
            return
        pool, at_hand = shown.pool or Pool((shown.leaf,)), self._arrived.pooled

        def name_all(gathered: Mapping[Page, PooledPage]) -> None:
            others = {each: found.leaves for each, found in {**at_hand, **gathered}.items()}
            leaves, chosen = {page: shown.leaves, **others}, {page: pool.leaves, **others}
            works = {each: named(log[each], leaves[each], chosen[each], species) for each in leaves}
            tissues = {each: [leaf.tissue for leaf in leaves[each]] for each in leaves}
            log.edit(page, "name", works, regions=tissues)

        if shown.to_gather:
            self._gather(object(), list(shown.to_gather), name_all)
        else:
            name_all({})

    def edit(self, text: str, recipe: Recipe, slider: Hashable = None) -> None:
        """Change the current recipe. While a slider moves, only a preview is made."""
        if slider:
            self._sliding.start()
        self.context.pictures.edit_recipe(text, recipe, slider)

    def correct(self, correction: Correction) -> None:
        analysis = self.shown.analysis
        recipe = with_main_leaf_kept(self.recipe, analysis) if analysis else self.recipe
        self.edit(correction.label, recipe.with_correction(correction))

    def set_search(self, **changes: Any) -> None:
        if not self.identifier or replace(self.search, **changes) != self.search:
            self._load_search(**changes)

    @property
    def _key(self) -> PageKey | None:
        loaded = self.context.pictures.loaded
        return loaded.key if loaded else None

    def _recipe_of(self, page: Page | None) -> Recipe:
        return self.context.worklog[page].recipe

    def _resolve(self) -> Shown:
        work, selection = self.context.worklog[self.page], self._selection
        return resolve(self._key, work, self.fingerprint, selection, self._arrived, self._recipe_of)

    def _update(self) -> None:
        if self._held_back and self._held_back[0] != self._key:
            self._references, self._held_back = self._held_back[1], None
        self.shown = self._resolve()
        self._arrived = self._arrived.still_of_use(self._key, self.shown.pool)
        self._ask_for_what_is_missing()
        self.changed.emit()

    def _ask_for_what_is_missing(self) -> None:
        shown, loaded, sliding = self.shown, self.context.pictures.loaded, self._sliding.isActive()
        untraced = (loaded, shown.to_trace) if loaded and shown.to_trace else None
        self._pursue("analyse", None if sliding else untraced, self._trace)
        self._pursue("gather", list(shown.to_gather) or None, self._pool)
        # Each round redraws the whole page, so a crowded one takes many leaves in a round. The
        # answer on show then goes by the pool's lane, and need not wait for the round to end.
        share = 1 + len(shown.leaves) // _ROUNDS
        apart = share > 1 or len(shown.together) > 1
        urgent = [each for each in shown.to_answer[:1] if apart and each.leaves == shown.together]
        self._pursue("pool", urgent or None, partial(self._answer, "pool", Lane.POOLING))
        singles = shown.to_answer[len(urgent) :][:share]
        if not shown.to_answer:
            self.context.jobs.cancel("match")
        elif singles and not self.context.jobs.busy("match"):
            self._answer("match", Lane.ANSWERS, singles)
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

    def _load_search(self, **changes: Any) -> None:
        search = self.search = replace(self.search, **changes)
        self.context.preferences.setValue("with_guide", "yes" if search.with_guide else "")
        self.context.preferences.setValue("flora", search.flora or "")
        self._open_references(self._use)
        self._use("")

    def _load_models(self) -> None:
        """A download ends at a moment that the user did not choose, so answers on show stay."""

        def take(identifier: Identifier) -> None:
            if self.shown.answer and identifier.fingerprint != self.fingerprint:
                self._held_back = self._key, identifier
                self.changed.emit()
            else:
                self._use(identifier)

        self._open_references(take)
        if self.finding_models != finding_models():
            self.finding_models, analysis = finding_models(), self.shown.analysis
            # A scene is the exception: its outlines are what the tracer was fetched for.
            if not (analysis and analysis.segmentation.plain):
                self._arrived, self._asked["analyse"] = Arrived(), None
        self._update()

    def _open_references(self, take: Callable[[Identifier], None]) -> None:
        search = self.search
        self.context.jobs.submit(
            "references",
            lambda task: Identifier(search, task),
            take,
            self._use,
            on_cancel=lambda: self._use("Cancelled. Choose a descriptor to go on."),
            lane=Lane.REFERENCES,
        )

    def _use(self, references: Identifier | str) -> None:
        self._references, self._held_back = references, None
        self._update()

    def _preview(self, loaded: LoadedPage, recipe: Recipe) -> None:
        """One at a time: replacing each with the next would show none during a drag."""
        last, jobs = self._last, self.context.jobs

        def take(overlay: Overlay) -> None:
            self._last = _LastOverlay(loaded.key, recipe, overlay)
            self._update()

        drawn = last and (last.key, last.recipe) == (loaded.key, recipe)
        if not (drawn or jobs.busy("preview")):
            jobs.submit("preview", lambda _: preview(loaded.backdrop, recipe), take)

    def _trace(self, wanted: tuple[LoadedPage, Recipe]) -> None:
        (loaded, recipe), tracing = wanted, self._arrived.tracing
        earlier = tracing.analysis if tracing and tracing.key == loaded.key else None

        def work(task: Task) -> tuple[Analysis, Overlay]:
            analysis = analyse(loaded.picture, recipe, earlier, installed_network)
            for leaf in analysis.leaves:  # Here, so that the window finds them ready.
                task.check()
                _ = leaf.measurements, leaf.terms
            return analysis, overlay_of(analysis)

        def take(analysis: Analysis | None, overlay: Overlay) -> None:
            self._arrived = replace(self._arrived, tracing=Tracing(loaded.key, recipe, analysis))
            self._outlines, self._last = overlay, _LastOverlay(loaded.key, recipe, overlay)
            # Select for good, or else the first leaf without a name would change with each name.
            self.shown = self._resolve()
            self.select(self.shown.selected, self.shown.pool)
            early, self._early_pool = self._early_pool, None
            if analysis and early and early[0] == loaded.page:
                self.pool_leaves(range(len(analysis.leaves)), early[1])

        def fail(message: str) -> None:
            self.context.pictures.fail(loaded.page, message)
            take(None, Overlay())

        self.context.jobs.submit(
            "analyse", work, lambda result: take(*result), fail, lane=Lane.FINDING
        )

    def _answer(self, purpose: str, lane: Lane, enquiries: Sequence[Enquiry]) -> None:
        if not (identifier := self.identifier):
            return

        def work(task: Task) -> dict[Enquiry, Answer]:
            answers = {}
            for enquiry in enquiries:
                task.check()
                answers[enquiry] = answer_together(identifier, enquiry.leaves)
            return answers

        def take(answers: Mapping[Enquiry, Answer | str]) -> None:
            self._arrived = replace(self._arrived, answers={**self._arrived.answers, **answers})
            self._update()

        def fail(message: str) -> None:
            take(dict.fromkeys(enquiries, message))

        self.context.jobs.submit(purpose, work, take, fail, lane=lane)

    def _pool(self, pages: list[Page]) -> None:
        def take(gathered: Mapping[Page, PooledPage]) -> None:
            self._arrived = replace(self._arrived, pooled={**self._arrived.pooled, **gathered})
            self._asked["gather"] = None  # Their recipes may have changed again meanwhile.
            self._update()

        def give_up() -> None:
            self.select(self.shown.selected)

        self._gather("gather", pages, take, give_up, lambda: self._asked["gather"] is pages)

    def _gather(
        self,
        purpose: Hashable,
        pages: Sequence[Page],
        take: Callable[[Mapping[Page, PooledPage]], None],
        give_up: Callable[[], None] = lambda: None,
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """Find the leaves of other pages, having read their work so that they can be named."""

        def stop(problem: str = "") -> None:
            if is_wanted():
                give_up()
            if problem:
                self.context.failed.emit(problem)

        def start(_: object) -> None:
            if is_wanted():
                work = partial(gather, {page: self._recipe_of(page) for page in pages})
                self.context.jobs.submit(
                    purpose, work, take, stop, on_cancel=stop, lane=Lane.POOLING
                )

        if self.page:
            self.context.worklog.once_known(pages, self.page, start)
