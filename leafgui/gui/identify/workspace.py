"""The Identify workspace."""

from leafgui.core.recognition.verdict import Match
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.correcting.overlay import caption_of
from leafgui.gui.identify.batch import ReviewBatch
from leafgui.gui.identify.outputs import OutputActions
from leafgui.gui.identify.panels.answer import AnswerPanel
from leafgui.gui.identify.panels.details import DetailTabs, leaf_actions
from leafgui.gui.identify.panels.matches import MatchesPanel
from leafgui.gui.identify.panels.measurements import MeasurementsPanel
from leafgui.gui.identify.panels.model_offer import AppearanceOffer, TracerOffer
from leafgui.gui.identify.panels.naming import NamingPanel
from leafgui.gui.identify.panels.reasons import ReasonsPanel
from leafgui.gui.identify.panels.search import SearchPanel
from leafgui.gui.identify.pooling import PoolingTools
from leafgui.gui.identify.review_listing import ReviewListing
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.panels.method import MethodSection
from leafgui.gui.panels.scale import ScalePanel
from leafgui.gui.panels.segmentation import SegmentationPanel
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    column,
    divider,
    holding,
    row,
    separator,
    side_panel,
)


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
        self.batch = ReviewBatch(self.state)
        self.listing = ReviewListing(self.batch, context.pictures)
        self.naming = NamingPanel(self.state)
        self.outputs = OutputActions(self, self.state)
        self.tools = PoolingTools(self.state, self.stage)
        self.answer = AnswerPanel(self.state)
        self.matches = MatchesPanel(self.state, self.answer)
        self.reasons = ReasonsPanel(self.state)
        self.measurements = MeasurementsPanel(self.state)
        self.scale = ScalePanel(
            context, self.stage, lambda: self.state.shown.analysis, [self.measurements.size_line]
        )
        self.tracer_offer = TracerOffer(self.state, self.tools.pointer)
        self.appearance_offer = AppearanceOffer(self.state)
        self.details = DetailTabs(
            {
                "Reasons": self.reasons,
                "Measurements": self.measurements,
                "Correct": leaf_actions(self.tools),
            }
        )
        self.segmentation = SegmentationPanel(context, self.state.edit)
        self.search = SearchPanel(self.state)
        self.method = MethodSection(context.preferences, self.segmentation, self.search)
        self.matches.match_selected.connect(self._explain)
        self.matches.match_selected.connect(self.naming.offer)
        self.matches.list.doubleClicked.connect(self.naming.accept.click)
        self.reasons.marks_changed.connect(self._refresh)
        self.reasons.best_explained.connect(self.answer.show_why)
        self._lay_out()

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
                *self.tools.steps,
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

    def _lay_out(self) -> None:
        """Method and the ways out stand below what scrolls, and so are always one click away."""
        answer = self.answer, self.matches, self.naming, self.scale
        rest = self.tracer_offer, self.appearance_offer, self.details
        self.side = side_panel(
            column(*answer, *rest, STRETCH, margin=theme.MARGIN, spacing=theme.GAP)
        )
        handing = row(
            action_button(self.outputs.add, icon="bookmark-plus-outline"),
            action_button(self.outputs.export, icon="export-variant"),
            margin=theme.TIGHT,
            spacing=theme.GAP,
        )
        foot = column(self.method, handing, spacing=0)
        foot.setContentsMargins(theme.GAP, theme.TIGHT, theme.GAP, theme.TIGHT)
        side = column(self.side, divider(), foot, spacing=0)
        side.setStretch(0, 1)
        layout = row(self.stage, holding(side), spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _explain(self, match: Match | None) -> None:
        self.reasons.explain(match)
        if match:
            self.details.show_page(self.reasons)

    def _refresh(self) -> None:
        overlay = self.state.overlay
        self.stage.canvas.show_marks(
            [
                *overlay.marks(self.state.shown.chosen, self.state.shown.names),
                *self.tools.amending.marks,
                *self.reasons.marks,
            ],
            overlay.regions,
        )
        self.segmentation.show_histogram(overlay.histogram)
        self.details.setVisible(self.state.shown.leaf is not None)
        self.show_status(self.state.status)
