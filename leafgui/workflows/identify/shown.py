"""What Identify shows, worked out from the user's work and from the results that have arrived.

Each result says what it was made from. One that no longer fits is passed over, so nothing has to be
cleared when the picture, its recipe or the search changes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from leafgui.core.analysis import Analysis
from leafgui.core.appearance.scene import Scene
from leafgui.core.arrays import Point
from leafgui.core.leaf import Leaf
from leafgui.core.recognition.verdict import Answer
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from leafgui.storage.work.keys import PageKey
from leafgui.workflows.identify.identify import Identification
from leafgui.workflows.identify.pooling import Pool, PooledPage
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import names_of


@dataclass(frozen=True)
class Selection:
    """The user's choice on one page. The first of `points` that lies on a leaf selects it."""

    key: PageKey | None = None
    points: tuple[Point, ...] = ()
    pool: Pool | None = None


@dataclass(frozen=True)
class Tracing:
    """What a recipe made of a page; no analysis if that failed."""

    key: PageKey
    recipe: Recipe
    analysis: Analysis | None


class Enquiry(NamedTuple):  # Thousands are made and hashed for each change to a crowded page.
    """One leaf, a pool's leaves or a scene, put to the identifier that has this fingerprint."""

    leaves: tuple[Leaf, ...]
    fingerprint: str
    scene: Scene | None = None


@dataclass(frozen=True)
class Arrived:
    """The results so far. An answer that failed is the reason why."""

    tracing: Tracing | None = None
    pooled: Mapping[Page, PooledPage] = field(default_factory=dict)
    answers: Mapping[Enquiry, Answer | str] = field(default_factory=dict)

    def still_of_use(self, key: PageKey | None, pool: Pool | None) -> "Arrived":
        """Without the leaves that can never be shown again, since they hold much memory."""
        if not (self.tracing and self.tracing.key == key):
            return Arrived()
        pooled = {p: self.pooled[p] for p in (pool.others if pool else ()) if p in self.pooled}
        sources = filter(None, (self.tracing.analysis, *pooled.values()))
        leaves = {leaf for source in sources for leaf in source.leaves}
        answers = {q: answer for q, answer in self.answers.items() if leaves.issuperset(q.leaves)}
        return replace(self, pooled=pooled, answers=answers)


@dataclass(frozen=True)
class Shown:
    """All that Identify shows of a page, and the results that it is waiting for."""

    analysis: Analysis | None = None
    names: tuple[str | None, ...] = ()
    """What the user has confirmed for each leaf."""
    answers: tuple[Answer | None, ...] = ()
    """Each leaf's own, where it has arrived."""
    selected: int = 0
    pool: Pool | None = None
    together: tuple[Leaf, ...] = ()
    """The leaves, of any page, that `answer` is about."""
    answer: Answer | None = None
    problem: str = ""
    """Why there will be no `answer`."""
    to_trace: Recipe | None = None
    to_gather: Mapping[Page, Recipe] = field(default_factory=dict)
    to_answer: tuple[Enquiry, ...] = ()
    """The most urgent first."""

    @property
    def leaves(self) -> tuple[Leaf, ...]:
        return self.analysis.leaves if self.analysis else ()

    @property
    def leaf(self) -> Leaf | None:
        return self.leaves[self.selected] if self.leaves else None

    @property
    def chosen(self) -> frozenset[int]:
        """The places in `leaves` of those that `answer` is about, and that a name is given to."""
        together = set(self.together)
        return frozenset(n for n, leaf in enumerate(self.leaves) if leaf in together)

    @property
    def next_unnamed(self) -> int | None:
        """The leaf to go on to, once those that are chosen have a name."""
        unnamed = {n for n, name in enumerate(self.names) if name is None} - self.chosen
        return min(unnamed, key=lambda n: (n < self.selected, n), default=None)

    @property
    def identification(self) -> Identification | None:
        """The page's result, once it is complete and up to date."""
        answers = tuple(filter(None, self.answers))
        if not self.analysis or self.to_trace or len(answers) < len(self.leaves):
            return None
        scene = (answers[0] if answers else self.answer) if self.analysis.scene else None
        if self.analysis.scene and not scene:
            return None
        return Identification(self.analysis, answers, self.names, scene)


def resolve(
    key: PageKey | None,
    work: Work,
    fingerprint: str | None,
    selection: Selection,
    arrived: Arrived,
    recipe_of: Callable[[Page], Recipe],
) -> Shown:
    """`key` and `fingerprint` are None while loading. `recipe_of` is asked about pooled pages."""
    if key is None:
        return Shown()
    tracing = arrived.tracing if arrived.tracing and arrived.tracing.key == key else None
    to_trace = None if tracing and tracing.recipe == work.recipe else work.recipe
    # A correction leaves most leaves as they are, so they stay on show while it is carried out.
    if not (tracing and tracing.analysis and work.recipe.differs_only_by_hand(tracing.recipe)):
        return Shown(to_trace=to_trace)
    analysis, leaves = tracing.analysis, tracing.analysis.leaves
    if not leaves:
        bare = Shown(analysis, to_trace=to_trace)
        return (
            _answered(bare, fingerprint, arrived.answers)
            if fingerprint and analysis.scene
            else bare
        )

    names = names_of(analysis, work)
    selection = selection if selection.key == key else Selection()
    selected = _selected(analysis, names, selection)
    pool = selection.pool if selection.pool and {*selection.pool.leaves} <= {*leaves} else None
    together, to_gather = _together(pool or Pool((leaves[selected],)), arrived, recipe_of)
    shown = Shown(
        analysis,
        names,
        (None,) * len(leaves),
        selected,
        pool,
        together,
        to_trace=to_trace,
        to_gather=to_gather,
    )
    return _answered(shown, fingerprint, arrived.answers) if fingerprint else shown


def first_unnamed(names: tuple[str | None, ...]) -> int:
    """The leaf that is selected until the user chooses one."""
    return names.index(None) if None in names else 0


def _selected(analysis: Analysis, names: tuple[str | None, ...], selection: Selection) -> int:
    pointed = (n for n in map(analysis.number_at, selection.points) if n is not None)
    return next(pointed, first_unnamed(names))


def _together(
    pool: Pool, arrived: Arrived, recipe_of: Callable[[Page], Recipe]
) -> tuple[tuple[Leaf, ...], dict[Page, Recipe]]:
    """The pool's leaves so far, and the pages whose leaves are still to be found."""
    leaves, missing = list(pool.leaves), {}
    for page in pool.others:
        found = arrived.pooled.get(page)
        if found and found.recipe == recipe_of(page):
            leaves += found.leaves
        else:
            missing[page] = recipe_of(page)
    return tuple(leaves), missing


def _answered(shown: Shown, fingerprint: str, known: Mapping[Enquiry, Answer | str]) -> Shown:
    def about(*leaves: Leaf) -> Enquiry:
        scene = shown.analysis.scene_around(leaves) if shown.analysis else None
        return Enquiry(leaves, fingerprint, scene)

    each = [about(leaf) for leaf in shown.leaves]
    main = [] if shown.to_gather else [about(*shown.together)]
    urgent_first = dict.fromkeys([*main, *each[shown.selected :], *each])
    result = known.get(main[0]) if main else None
    return replace(
        shown,
        answers=tuple(_if_answer(known.get(enquiry)) for enquiry in each),
        answer=_if_answer(result),
        problem=result if isinstance(result, str) else "",
        to_answer=tuple(enquiry for enquiry in urgent_first if enquiry not in known),
    )


def _if_answer(result: Answer | str | None) -> Answer | None:
    return result if isinstance(result, Answer) else None
