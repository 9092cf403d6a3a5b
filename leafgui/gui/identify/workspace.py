"""The Identify workspace."""

from PySide6.QtWidgets import QTabWidget

from leafgui.core.recognition.verdict import Match
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.identify.batch import Batch
from leafgui.gui.identify.outputs import OutputActions
from leafgui.gui.identify.overlay import caption_of
from leafgui.gui.identify.panels.matches import MatchesPanel
from leafgui.gui.identify.panels.measurements import MeasurementsPanel
from leafgui.gui.identify.panels.model_offer import TracerOffer
from leafgui.gui.identify.panels.naming import NamingPanel
from leafgui.gui.identify.panels.reasons import ReasonsPanel
from leafgui.gui.identify.panels.scale import ScalePanel
from leafgui.gui.identify.panels.search import SearchPanel
from leafgui.gui.identify.panels.segmentation import SegmentationPanel
from leafgui.gui.identify.review_listing import ReviewListing
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.identify.tools import CorrectionTools
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    column,
    holding,
    row,
    separator,
    side_panel,
    tool_button,
)
from leafgui.workflows.wording import counted


class IdentifyWorkspace(Workspace):
    manual_page = "identifying.md"

    def __init__(self, context: AppContext, opener: Opener) -> None:
        super().__init__(context)
        self.stage = Stage(
            context,
            opener,
            "leaf",
            "Drop a scan or a photo of leaves here",
            "Lay the leaves flat and apart, on a plain background.",
        )
        self.state = IdentifyState(self, context)
        self.stage.canvas.describe = lambda mark: caption_of(mark, self.state.shown)
        self.batch = Batch(self.state)
        self.listing = ReviewListing(self.batch, context.pictures)
        self.naming = NamingPanel(self.state)
        self.outputs = OutputActions(self, self.state)
        self.tools = CorrectionTools(self.state, self.stage)
        self.segmentation = SegmentationPanel(self.state)
        self.tracer_offer = TracerOffer(self.state, self.tools.pointer)
        self.scale = ScalePanel(self.state, self.stage)
        self.search = SearchPanel(self.state)
        self.matches = MatchesPanel(self.state)
        self.reasons = ReasonsPanel(self.state)
        self.measurements = MeasurementsPanel(self.state)
        leaf_actions = row(
            tool_button(self.tools.keep_stalk), tool_button(self.tools.split), STRETCH
        )
        amending = row(*map(tool_button, self.tools.amending.at_hand), STRETCH)
        self._leaf_details = QTabWidget()
        self._leaf_details.tabBar().setAccessibleName("Details of the leaf")
        self._leaf_details.addTab(self.reasons, "Reasons")
        self._leaf_details.addTab(
            holding(column(self.measurements, leaf_actions, amending, spacing=0)), "Measurements"
        )
        self.matches.match_selected.connect(self._explain)
        self.matches.match_selected.connect(self.naming.offer)
        self.matches.list.doubleClicked.connect(self.naming.accept.click)
        self.reasons.marks_changed.connect(self._refresh)
        panels = (
            self.segmentation,
            self.tracer_offer,
            self.scale,
            self.search,
            self.matches,
            self.naming,
            self._leaf_details,
        )
        handing = row(*map(action_button, (self.outputs.add, self.outputs.export)), margin=6)
        side = holding(
            column(side_panel(column(*panels, STRETCH, margin=6, spacing=4)), handing, spacing=0)
        )
        layout = row(self.stage, side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self.explain = action(
            self,
            "Explain this leaf",
            lambda: context.workspace_wanted.emit("Explain"),
            ["Shift+E"],
            "Each step from the picture to a name",
        )
        self.menu_actions = {
            "File": [self.outputs.export, self.outputs.add],
            "Edit": self.naming.menu_actions,
            "View": [
                action(self, "Previous leaf", lambda: self.state.step(-1), ["Shift+A", ","]),
                action(self, "Next leaf", lambda: self.state.step(1), ["Shift+D", "."]),
                separator(self),
                self.explain,
                *self.stage.view_actions,
            ],
            "Tools": [
                *self.stage.tools.actions(),
                separator(self),
                *self.tools.actions,
                separator(self),
                self.scale.menu.menuAction(),
            ],
        }
        self.state.changed.connect(self._refresh)
        self._refresh()

    def take_focus(self) -> None:
        self.stage.take_focus()

    def _explain(self, match: Match | None) -> None:
        self.reasons.explain(match)
        if match:
            self._leaf_details.setCurrentWidget(self.reasons)

    def _refresh(self) -> None:
        overlay, analysis = self.state.overlay, self.state.shown.analysis
        self.stage.canvas.show_marks(
            [
                *overlay.marks(self.state.shown.chosen, self.state.shown.names),
                *self.tools.amending.marks,
                *self.reasons.marks,
            ],
            overlay.regions,
        )
        self._leaf_details.setVisible(self.state.shown.leaf is not None)
        status = ""
        if analysis:
            scale = analysis.scale.source if analysis.scale else "No scale"
            status = f"{scale}, {counted(len(analysis.leaves), 'leaf', 'leaves')}"
        self.show_status(status)
