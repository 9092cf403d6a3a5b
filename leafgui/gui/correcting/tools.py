"""What the correction tools do to the recipe."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from leafgui.core.arrays import Box, Point
from leafgui.core.corrections.drawing import Brush, Cut, Erase
from leafgui.core.corrections.finding import Grab, Grow
from leafgui.core.corrections.lasso import Lasso, LassoAway
from leafgui.core.corrections.picking import Join, Remove, Split, TakeIn
from leafgui.core.corrections.traced import Trace
from leafgui.core.geometry.region import Region, region_at
from leafgui.core.work.recipe import METHODS, StalkChoice
from leafgui.gui.canvas.gestures import BoxAndStrokes, Clicks, Loop, Polyline, Stroke
from leafgui.gui.canvas.handles import ClickOrDrag
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.canvas.tool import Click, Tool, is_adding
from leafgui.gui.correcting.amending import Amending
from leafgui.gui.correcting.ignoring import Ignoring
from leafgui.gui.correcting.pointer import Pointer
from leafgui.gui.correcting.restoring import Restoring
from leafgui.gui.correcting.state import PageState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action, separator

_BRUSH_PX = 10
_BRUSH_STEP = 1.3
# Each tool's key, icon and hint.
_TOOLS = {
    "Select": (
        "V",
        "cursor-default-outline",
        "Click a leaf or a grey object, or drag the axis’s dots",
    ),
    "Brush": ("B", "brush", "Paint to add to a leaf; [ and ] change the size"),
    "Eraser": ("E", "eraser", "Paint to take from a leaf; [ and ] change the size"),
    "Lasso": ("F", "lasso", "Draw round a leaf, or a part to add; with Shift, to take it away"),
    "Cut": ("C", "content-cut", "Draw a line right across, to part touching leaves"),
    "Join": ("J", "link-variant", "Click two pieces of one leaf"),
    "Stalk": ("K", "leaf", "Click where the stalk should be cut off"),
    "Margin": (
        "M",
        "vector-curve",
        "Draw across a bite, or drag its dashed line; click in a gap that is no bite",
    ),
    "Trace": (
        "O",
        "auto-fix",
        "Click a leaf on any background; Shift-click to add to it or take from it",
    ),
    "Box": (
        "G",
        "selection-drag",
        "Drag round a leaf; then stroke what is missing, or with Shift what is extra",
    ),
    "Grow": (
        "S",
        "format-color-fill",
        "Click a missed leaf, and an outline spreads over its colour",
    ),
    "Remove": ("X", "close-circle-outline", "Click what is not a leaf"),
    "Ignore": (
        "I",
        "texture-box",
        "Drag over a region to ignore on every open page; click one to remove it",
    ),
}


class OutlineTools(QObject):
    """The tools that serve any object. A subclass adds its own, and lays them out."""

    hints: ClassVar[Mapping[str, str]] = {}
    """For the tools that do more in one workspace than in another."""

    def __init__(self, state: PageState, stage: Stage) -> None:
        super().__init__(stage)
        self._state, self._stage = state, stage
        self._canvas = stage.canvas
        self.pointer = Pointer(state)
        self._brushes = (
            Stroke(lambda *s: self._state.correct(Brush(*s)), theme.LEAF, _BRUSH_PX),
            Stroke(lambda *s: self._state.correct(Erase(*s)), theme.STALK, _BRUSH_PX),
        )
        self.ignoring = Ignoring(state.context, self)
        self.actions: list[QAction] = [
            *self.ignoring.actions,
            separator(self),
            action(self, "Smaller brush", lambda: self._resize(1 / _BRUSH_STEP), ["["]),
            action(self, "Larger brush", lambda: self._resize(_BRUSH_STEP), ["]"]),
        ]

    def _lay_out(self, select: Tool, **beside_join: Tool) -> None:
        stage, (brush, eraser) = self._stage, self._brushes
        cut = Stroke(lambda points, _: self._state.correct(Cut(points)), theme.GUIDE)
        box = BoxAndStrokes(self._box, self._enclose, self._hint)
        in_groups: list[dict[str, Tool]] = [
            {"Select": select},
            {"Brush": brush, "Eraser": eraser, "Lasso": Loop(self._lasso)},
            {"Cut": cut, "Join": Clicks(2, self._join, self._anchor), **beside_join},
            {"Trace": Click(self._trace), "Box": box, "Grow": Click(self._grow)},
            {"Remove": self._patient(self._remove), "Ignore": self.ignoring.tool},
        ]
        made: dict[str, QAction] = {}
        for group in in_groups:
            if made:
                stage.start_tool_group()
            for title, tool in group.items():
                key, icon, hint = _TOOLS[title]
                made[title] = stage.add_tool(
                    title, key, self.hints.get(title, hint), tool, icon=icon
                )
        tracing = made["Trace"], made["Box"]
        stage.tools.triggered.connect(lambda chosen: self.pointer.set_in_hand(chosen in tracing))

    def _tissues(self) -> list[Region]:
        return [leaf.tissue for leaf in self._state.shown.leaves]

    def _anchor(self, point: Point) -> Point:
        tissue = region_at(self._tissues(), point)
        return tissue.inner_point if tissue else point

    def _patient(self, act: Callable[[Point], object]) -> Click:
        """A click on a leaf, which may come while only its outline is there."""
        return Click(lambda point: self._state.once_found(partial(act, point)))

    def _select(self, point: Point) -> None:
        self._state.once_found(partial(self._pick, point, is_adding()))

    def _pick(self, point: Point, adding: bool) -> None:
        if not (analysis := self._state.shown.analysis):
            return
        rejects = [reject.region for reject in analysis.segmentation.rejects]
        if (number := analysis.number_at(point)) is not None:
            self._choose(number, adding)
        elif reject := region_at(rejects, point):
            self._state.expect_leaf(reject.inner_point)
            self._state.correct(TakeIn(reject.inner_point))

    def _choose(self, number: int, adding: bool) -> None:
        self._state.select(number)

    def _lasso(self, points: Polyline, adding: bool) -> None:
        self._state.correct(Lasso(points) if adding else LassoAway(points))

    def _join(self, points: Polyline) -> None:
        self._state.correct(Join(*points))

    def _remove(self, point: Point) -> None:
        if tissue := region_at(self._tissues(), point):
            self._state.correct(Remove(tissue.inner_point))

    def _grow(self, point: Point) -> None:
        recipe = self._state.recipe
        self._state.expect_leaf(point)
        if METHODS[recipe.method].takes_seeds:
            self._state.edit("starting point", replace(recipe, seeds=(*recipe.seeds, point)))
        else:
            self._state.correct(Grow(point))

    def _trace(self, point: Point) -> None:
        if is_adding():
            self.pointer.amend([point])
        else:
            self.pointer.click(point)

    def _enclose(self, box: Box) -> None:
        if self.pointer.is_available:
            self.pointer.box(box)
        else:
            self._state.correct(Grab(box))

    def _last_grab(self) -> Grab | Trace | None:
        last = self._state.recipe.corrections[-1:]
        return last[0] if last and isinstance(last[0], Grab | Trace) else None

    def _box(self) -> Box | None:
        grab = self._last_grab()
        return grab.box if grab else None

    def _hint(self, points: Polyline, on_leaf: bool) -> None:
        if isinstance(grab := self._last_grab(), Trace):
            self.pointer.amend(points, on_leaf)
        elif grab:
            if on_leaf:
                grab = replace(grab, on_leaf=(*grab.on_leaf, points))
            else:
                grab = replace(grab, off_leaf=(*grab.off_leaf, points))
            recipe = self._state.recipe
            self._state.edit(
                "stroke", replace(recipe, corrections=(*recipe.corrections[:-1], grab))
            )

    def _resize(self, factor: float) -> None:
        for brush in self._brushes:
            brush.resize(factor)
        self._canvas.update()


class CorrectionTools(OutlineTools):
    """Adds what only a leaf has: a stalk, an axis, leaflets and bites."""

    def __init__(self, state: PageState, stage: Stage) -> None:
        super().__init__(state, stage)
        self.amending = Amending(state, stage)
        self.restoring = Restoring(state, self)
        select = ClickOrDrag(self._select, self.amending.handles, self.amending.drag)
        self._lay_out(select, Stalk=self._patient(self._cut_stalk), Margin=self.restoring.tool)
        self.split = action(
            self,
            "Split into &leaflets",
            self._split,
            ["L"],
            "Make a leaf of each leaflet, or of each leaf on a shoot",
        )
        self.keep_stalk = action(
            self, "&Keep the stalk", self._keep_stalk, ["Shift+K"], "Describe this leaf whole"
        )
        self.keep_stalk.setCheckable(True)
        self.actions = [
            self.split,
            self.keep_stalk,
            *self.amending.actions,
            *self.restoring.actions,
            action(self, "Remove the selected leaf", self._remove_selected, ["Del"]),
            separator(self),
            *self.actions,
        ]
        self.steps = [
            action(self, "Previous leaf", lambda: state.step(-1), ["Shift+A", ","]),
            action(self, "Next leaf", lambda: state.step(1), ["Shift+D", "."]),
        ]
        state.changed.connect(self._refresh)

    def _refresh(self) -> None:
        leaf, choices = self._state.shown.leaf, self._stalk_choices()
        self.split.setEnabled(leaf is not None)
        self.keep_stalk.setEnabled(leaf is not None)
        self.keep_stalk.setChecked(bool(choices) and choices[-1].cut is None)

    def _split(self) -> None:
        if leaf := self._state.shown.leaf:
            self._state.correct(Split(leaf.tissue.inner_point))

    def _stalk_choices(self) -> list[StalkChoice]:
        leaf = self._state.shown.leaf
        return [c for c in self._state.recipe.stalks if leaf and leaf.tissue.contains(c.leaf)]

    def _cut_stalk(self, point: Point) -> None:
        """A stalk is too thin to hit, so a near miss means the selected leaf's."""
        selected = self._state.shown.leaf.tissue if self._state.shown.leaf else None
        if tissue := region_at(self._tissues(), point) or selected:
            recipe = self._state.recipe
            stalks = (*recipe.stalks, StalkChoice(tissue.inner_point, point))
            self._state.edit("stalk", replace(recipe, stalks=stalks))

    def _keep_stalk(self) -> None:
        if leaf := self._state.shown.leaf:
            recipe, earlier = self._state.recipe, self._stalk_choices()
            stalks = [choice for choice in recipe.stalks if choice not in earlier]
            if self.keep_stalk.isChecked():
                stalks.append(StalkChoice(leaf.tissue.inner_point, None))
            self._state.edit("stalk", replace(recipe, stalks=tuple(stalks)))

    def _remove_selected(self) -> None:
        if leaf := self._state.shown.leaf:
            self._remove(leaf.tissue.inner_point)
