"""Pointing at leaves for the tracer to outline."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import Box, Point
from leafgui.core.corrections.traced import Trace
from leafgui.core.geometry.region import Region
from leafgui.core.models import TRACER_MODEL
from leafgui.core.task import Task
from leafgui.core.tracer.pointing import hints_of, traced
from leafgui.core.tracer.tracing import Hints
from leafgui.gui.correcting.state import PageState
from leafgui.gui.jobs import Lane
from leafgui.gui.pictures.pictures import LoadedPage
from leafgui.storage.models import is_installed, required_network

NO_TRACER = "Tracing needs the optional tracer. Collection > Models installs it."
_POINTS_OF_A_STROKE = 3

# From the leaf that is selected when its turn comes, to the hints and the outline that they amend.
_Request = Callable[[Analysis, Region | None], tuple[Hints, Region | None]]


class Pointer(QObject):
    """Clicks wait their turn, since each may amend the leaf that the one before brings."""

    wanted = Signal()
    """The user has reached for the tracer, which is not installed."""

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self._state, self._context = state, state.context
        self._waiting: deque[_Request] = deque()
        self._in_hand = False
        self._prepared: LoadedPage | None = None
        state.changed.connect(self._advance)
        self._context.pictures.current_changed.connect(self._forget)

    @property
    def is_available(self) -> bool:
        return is_installed(TRACER_MODEL)

    def set_in_hand(self, in_hand: bool) -> None:
        """While a tool that traces is chosen, each picture is prepared before it is clicked."""
        self._in_hand = in_hand
        self._advance()

    def click(self, point: Point) -> None:
        self._ask(lambda *_: (Hints((point,)), None))

    def box(self, box: Box) -> None:
        self._ask(lambda *_: (Hints(box=box), None))

    def amend(self, stroke: Sequence[Point], on_leaf: bool | None = None) -> None:
        """Add to the selected leaf, or take from it. With None, do whichever changes it."""
        points = tuple(stroke[:: -(-len(stroke) // _POINTS_OF_A_STROKE)])

        def request(analysis: Analysis, leaf: Region | None) -> tuple[Hints, Region | None]:
            if leaf is None:
                return Hints(points), None
            hints = hints_of(leaf, analysis.recipe)
            if not leaf.contains(points[0]) if on_leaf is None else on_leaf:
                return replace(hints, on=hints.on + points), leaf
            return replace(hints, off=hints.off + points), leaf

        self._ask(request)

    def _ask(self, request: _Request) -> None:
        if self.is_available:
            self._waiting.append(request)
            self._advance()
        else:
            self.wanted.emit()

    def _forget(self) -> None:
        self._waiting.clear()
        self._prepared = None
        for purpose in ("prepare", "trace"):
            self._context.jobs.cancel(purpose)

    def _advance(self) -> None:
        loaded, shown, jobs = self._context.pictures.loaded, self._state.shown, self._context.jobs
        if not (loaded and (self._in_hand or self._waiting) and self.is_available):
            return
        if self._prepared is not loaded:
            self._prepared = loaded
            jobs.submit("prepare", partial(_prepare, loaded), lambda _: None, lane=Lane.TRACING)
        if self._waiting and shown.analysis and not shown.to_trace and not jobs.busy("trace"):
            selected = shown.leaf.tissue if shown.leaf else None
            hints, earlier = self._waiting.popleft()(shown.analysis, selected)
            jobs.submit(
                "trace",
                lambda _: traced(required_network(TRACER_MODEL), loaded.picture, hints, earlier),
                self._take,
                lane=Lane.TRACING,
            )

    def _take(self, new: Trace | None) -> None:
        if new:
            self._state.expect_leaf(new.region().inner_point)
            self._state.correct(new)
        else:
            self._context.noticed.emit("The tracer found nothing there.")
        self._advance()


def _prepare(loaded: LoadedPage, task: Task) -> None:
    task.report("Preparing the picture for the tracer", 0, 0)
    required_network(TRACER_MODEL).prepare(loaded.picture)
