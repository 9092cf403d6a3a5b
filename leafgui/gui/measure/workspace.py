"""The Measure workspace."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QSplitter, QTabWidget

from leafgui.gui.canvas.stage import Stage
from leafgui.gui.context import AppContext, Workspace
from leafgui.gui.correcting.overlay import caption_of
from leafgui.gui.correcting.pointer import NO_TRACER
from leafgui.gui.correcting.tools import CorrectionTools
from leafgui.gui.measure.lesions import Teaching
from leafgui.gui.measure.listing import MeasureListing
from leafgui.gui.measure.plot_panel import PlotPanel
from leafgui.gui.measure.samples_panel import TABLE_SUFFIXES, SamplesPanel
from leafgui.gui.measure.shapes_panel import ShapesPanel
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.measure.table_pane import TablePane
from leafgui.gui.panels.method import MethodSection
from leafgui.gui.panels.scale import ScalePanel
from leafgui.gui.panels.segmentation import SegmentationPanel
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    column,
    divider,
    holding,
    row,
    separator,
    side_panel,
)


class MeasureWorkspace(Workspace):
    manual_page = "measuring.md"
    has_page_state = True

    def __init__(self, context: AppContext, opener: Opener) -> None:
        super().__init__(context)
        self.stage = Stage(
            context,
            opener,
            "ruler-square",
            "Drop a folder of scans or photos here",
            "Every leaf is measured into one table. Add dry masses for specific leaf area.",
        )
        self.state = state = MeasureState(self, context)
        self.stage.canvas.describe = lambda mark: caption_of(mark, state.shown, state.numbers)
        self.listing = MeasureListing(state)
        self.tools = CorrectionTools(state, self.stage)
        self.tools.pointer.wanted.connect(lambda: context.noticed.emit(NO_TRACER))
        self.teaching = Teaching(state, self.stage)
        self.scale = ScalePanel(context, self.stage, lambda: state.shown.analysis)
        self.samples = SamplesPanel(state)
        self.segmentation = SegmentationPanel(context, state.edit)
        self.method = MethodSection(context.preferences, self.segmentation)
        self.plots = PlotPanel(state)
        self.table = TablePane(state)
        self.shapes = ShapesPanel(state, self.table.outputs)
        self._lay_out()
        self.menu_actions = {
            "File": [self.samples.add_masses, self.table.outputs.export, *self.shapes.exports],
            "Edit": [self.table.outputs.copy],
            "View": [
                *self.tools.steps,
                separator(self),
                self.table.columns.menuAction(),
                *self.stage.view_actions,
            ],
            "Tools": [
                *self.stage.tools.actions(),
                separator(self),
                *self.tools.actions,
                separator(self),
                *self.teaching.actions,
                separator(self),
                self.scale.menu.menuAction(),
            ],
        }
        state.changed.connect(self._refresh)

    def set_current(self, current: bool) -> None:
        self.state.set_resting(not current)

    def take_focus(self) -> None:
        self.stage.take_focus()

    def take_drop(self, data: QMimeData) -> bool:
        paths = [Path(url.toLocalFile()) for url in data.urls()]
        if is_table := len(paths) == 1 and paths[0].suffix.lower() in TABLE_SUFFIXES:
            self.samples.load_masses(paths[0])
        return is_table

    def _lay_out(self) -> None:
        parts = self.scale, divider(), self.samples, STRETCH, self.method
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Side panel")
        self.tabs.addTab(
            side_panel(column(*parts, margin=theme.MARGIN, spacing=theme.GAP)), "Study"
        )
        self.tabs.addTab(self.plots, "Plot")
        self.tabs.addTab(self.shapes, "Shapes")
        above = row(self.stage, self.tabs, spacing=0)
        above.setStretch(0, 1)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(holding(above))
        splitter.addWidget(self.table)
        splitter.setSizes([600, 400])
        self.setLayout(column(splitter))

    def _refresh(self) -> None:
        overlay, shown = self.state.overlay, self.state.shown
        marks = [*overlay.marks(shown.chosen, shown.names), *self.tools.amending.marks]
        self.stage.canvas.show_marks(marks, overlay.regions)
        self.segmentation.show_histogram(overlay.histogram)
        for part in (self.tabs, self.table):
            part.setVisible(self.state.page is not None)
        self.show_status(self.state.status)
