"""The correction tools and the choice of segmentation, as they are for objects."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from PySide6.QtCore import Qt

from leafgui.core.arrays import Point
from leafgui.core.geometry.region import region_at
from leafgui.core.parameters import Parameter
from leafgui.core.segmentation.automatic import AUTOMATIC
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.core.segmentation.threshold import THRESHOLD
from leafgui.core.work.recipe import Recipe
from leafgui.gui.annotate.state import AnnotateState
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.canvas.tool import Click, is_adding
from leafgui.gui.correcting.tools import OutlineTools
from leafgui.gui.panels.segmentation import SegmentationPanel

_SUMMARIES = {
    AUTOMATIC.key: "Finds every object on a plain or grained ground.",
    THRESHOLD.key: "Parts dark from light. After Suk, Flusser and Novotný.",
    REGION_GROWING.key: (
        "Grows the ground from the corners, or objects from the seeds that you click."
        " After Oujoura, Minaoui and Fakir."
    ),
}


class ObjectTools(OutlineTools):
    hints: ClassVar[Mapping[str, str]] = {
        "Select": "Click an object; Shift-click to select more",
        "Brush": "Paint to add to an object; [ and ] change the size",
        "Eraser": "Paint to take from an object; [ and ] change the size",
        "Lasso": "Draw round an object, or a part to add; with Shift, to take it away",
        "Cut": "Draw a line right across, to part touching objects",
        "Join": "Click two pieces of one object",
        "Trace": "Click an object on any background; Shift-click to add to it or take from it",
        "Box": "Drag round an object; then stroke what is missing, or with Shift what is extra",
        "Grow": "Click a missed object, and an outline spreads over its colour",
        "Remove": "Click what should not be a region",
    }
    _state: AnnotateState

    def __init__(self, state: AnnotateState, stage: Stage) -> None:
        super().__init__(state, stage)
        self._lay_out(Click(self._select, Qt.CursorShape.ArrowCursor))

    def _select(self, point: Point) -> None:
        state = self._state
        if region := region_at(state.regions, point):
            hit = {state.regions.index(region)}
            state.choose(hit ^ set(state.selected) if is_adding() else hit)
        elif not is_adding():
            state.choose(())
            if not state.finds_leaves:
                super()._select(point)  # Which takes in what was left out.


class ObjectSegmentationPanel(SegmentationPanel):
    def __init__(self, state: AnnotateState) -> None:
        self._state = state
        super().__init__(state.context, state.edit)
        state.vocabulary_changed.connect(self._refresh)

    def _described(self, recipe: Recipe) -> tuple[str, tuple[Parameter, ...]]:
        summary, parameters = super()._described(recipe)
        if not self._state.finds_leaves:
            summary = _SUMMARIES[recipe.method]
            parameters = () if recipe.method == AUTOMATIC.key else parameters
        return summary, tuple(
            replace(each, title=each.title.replace("Leaves", "Objects")) for each in parameters
        )
