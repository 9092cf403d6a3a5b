"""The Identify workspace."""

from dataclasses import replace

from PySide6.QtCore import Qt

from leafgui.core.arrays import Point
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.canvas.tool import Click
from leafgui.gui.desk import Desk, Workspace
from leafgui.gui.identify.matches_panel import MatchesPanel
from leafgui.gui.identify.search_panel import SearchPanel
from leafgui.gui.identify.segmentation_panel import SegmentationPanel
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.opening import Opener
from leafgui.gui.widgets import STRETCH, column, row, side_panel
from leafgui.workflows.wording import counted


class IdentifyWorkspace(Workspace):
    title = "Identify"

    def __init__(self, desk: Desk, opener: Opener) -> None:
        super().__init__(desk)
        self.stage = Stage(desk.pictures, opener)
        self.state = IdentifyState(self, desk)
        self.segmentation = SegmentationPanel(self.state)
        self.search = SearchPanel(self.state)
        self.matches = MatchesPanel(self.state)
        panels = column(self.segmentation, self.search, self.matches, STRETCH, margin=8)
        layout = row(self.stage, side_panel(panels), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        select = Click(self._select, Qt.CursorShape.ArrowCursor)
        self.stage.add_tool("Select", "V", "Click a leaf; drag to pan", select)
        self.stage.add_tool("Seed", "S", "Click a leaf to grow it", Click(self._seed))
        self.menu_actions = {"View": [*self.stage.view_actions, *self.stage.tools.actions()]}
        self.state.changed.connect(self._refresh)

    def _refresh(self) -> None:
        overlay, analysis = self.state.overlay, self.state.analysis
        self.stage.canvas.show_marks(overlay.marks(self.state.selected), overlay.regions)
        status = ""
        if analysis:
            scale = analysis.scale.source if analysis.scale else "No scale"
            status = f"{scale}, {counted(len(analysis.leaves), 'leaf', 'leaves')}"
        self.status_changed.emit(status)

    def _select(self, point: Point) -> None:
        for number, leaf in enumerate(self.state.analysis.leaves if self.state.analysis else ()):
            if leaf.tissue.contains(point):
                self.state.select(number)

    def _seed(self, point: Point) -> None:
        recipe = self.state.recipe
        if recipe.method != REGION_GROWING.key:
            recipe = recipe.with_method(REGION_GROWING.key)
        self.state.edit("seed", replace(recipe, seeds=(*recipe.seeds, point)))
