"""What the Identify workspace knows about the current picture, and the jobs that keep it so."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from leafgui.core.recognition.verdict import Answer, Match
from leafgui.core.species import FLORAS
from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.correcting.state import PageState
from leafgui.gui.jobs import Lane
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.identify.answer_words import worth_listing
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.pooling import Pool, PooledPage, answer_together, gather, named
from leafgui.workflows.identify.shown import Enquiry
from leafgui.workflows.pages.pages import Page

_ROUNDS = 16


class IdentifyState(PageState):
    """Adds the search, and its answers for the leaves."""

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent, context)
        flora = context.recall("flora")
        self.search = Search(
            collection=context.collection,
            with_guide=bool(context.recall("with_guide")),
            flora=flora if flora in FLORAS else None,
        )
        self._references: Identifier | str = ""
        """The search's identifier, or else why there is none, which is empty while it loads."""
        self._must_load = True
        """The references wait while the state rests, since one who measures never needs them."""
        self._held_back: tuple[PageKey | None, Identifier] | None = None
        """One with other models, which waits for the user to leave this page."""
        self._unfolded: Answer | None = None
        context.collection_changed.connect(lambda: self._load_search(collection=context.collection))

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
    def listed(self) -> tuple[Match, ...]:
        """The matches on show, which alone can be accepted."""
        if not (answer := self.shown.answer):
            return ()
        return answer.matches if answer is self._unfolded else worth_listing(answer)

    @property
    def has_new_models(self) -> bool:
        """Whether the answers on show were given before a model was installed or removed."""
        return self._held_back is not None

    @property
    def is_awaited(self) -> bool:
        shown = self.shown
        return super().is_awaited or bool(shown.to_answer and not (shown.answer or shown.problem))

    def prepare(self) -> None:
        """Load the references before there is a leaf to name."""
        if self._must_load and not self.resting:
            self._load_search()

    def toggle_guesses(self) -> None:
        """Show this answer's unlikely matches, or fold them away again."""
        self._unfolded = None if self._unfolded is self.shown.answer else self.shown.answer
        self.changed.emit()

    def use_new_models(self) -> None:
        if self._held_back:
            self._use(self._held_back[1])

    def pool_leaves(self, numbers: Iterable[int], other_pages: Sequence[Page] = ()) -> None:
        """Get one answer for some leaves of this picture, and for all those of other pages."""
        shown = self.shown
        if numbers := sorted(numbers):
            pool = Pool(tuple(shown.leaves[number] for number in numbers), tuple(other_pages))
            self.select(shown.selected if shown.selected in numbers else numbers[0], pool)

    def pool_pages(self, others: Sequence[Page]) -> None:
        self.once_found(lambda: self.pool_leaves(range(len(self.shown.leaves)), others))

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

    def set_search(self, **changes: Any) -> None:
        if not self.identifier or replace(self.search, **changes) != self.search:
            self._load_search(**changes)

    def _update(self) -> None:
        if self._held_back and self._held_back[0] != self._key:
            self._references, self._held_back = self._held_back[1], None
        if self.page:
            self.prepare()
        super()._update()

    def _ask_for_what_is_missing(self) -> None:
        super()._ask_for_what_is_missing()
        shown = self.shown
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

    def _load_search(self, **changes: Any) -> None:
        search = self.search = replace(self.search, **changes)
        self.context.preferences.setValue("with_guide", "yes" if search.with_guide else "")
        self.context.preferences.setValue("flora", search.flora or "")
        self._must_load = self.resting
        if not self.resting:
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

        if self.resting or self._must_load:
            self._must_load = True
        else:
            self._open_references(take)
        super()._load_models()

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

    def _answer(self, purpose: str, lane: Lane, enquiries: Sequence[Enquiry]) -> None:
        if not (identifier := self.identifier):
            return

        def work(task: Task) -> dict[Enquiry, Answer]:
            answers = {}
            for enquiry in enquiries:
                task.check()
                answers[enquiry] = answer_together(identifier, enquiry.leaves, enquiry.scene)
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
