"""The map of the open leaves' shapes, and the export of their coefficients and outlines."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from leafgui.gui.jobs import Lane
from leafgui.gui.measure.outputs import TableOutputs
from leafgui.gui.measure.shape_plot import ShapePlot
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action, column, combo, label, row
from leafgui.gui.widgets.menu_button import menu_button
from leafgui.plots.canvas import shortened
from leafgui.workflows.measure.shapes import ShapeFields
from leafgui.workflows.measure.study_map import StudyMap

_GROUPS = ("sample", "Colour by sample"), ("confirmed_name", "Colour by name")
_EXPORTS = {ShapeFields.FOURIER: "Fourier coefficients", ShapeFields.OUTLINE: "aligned outlines"}
_LONGEST_NAME = 20


class ShapesPanel(QWidget):
    """It makes the map only while it shows."""

    def __init__(self, state: MeasureState, outputs: TableOutputs) -> None:
        super().__init__()
        self._state = state
        self.map: StudyMap | None = None
        self.group_by = combo("Colour by", _GROUPS, "Names are those that you gave in Identify")
        self.plot = ShapePlot()
        self.plot.setToolTip("Leaves of like shape lie together. Click one to open it.")
        self.legend = label(size=theme.SMALL)
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.axes = label(role="quiet", size=theme.SMALL)
        self.exports = [
            action(self, f"Export {words}…", partial(outputs.ask_shapes, kind, words))
            for kind, words in _EXPORTS.items()
        ]
        top = row(self.group_by, menu_button("Export", "export-variant", self.exports))
        top.setStretch(0, 1)
        parts = top, self.plot, self.axes, self.legend
        self.setLayout(column(*parts, margin=theme.GAP, spacing=theme.TIGHT))
        self.plot.clicked.connect(self._open)
        self.group_by.activated.connect(self._refresh)
        state.table_changed.connect(self._refresh)
        state.changed.connect(self._mark)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        table, group_by = self._state.table, self.group_by.currentData()
        for each in self.exports:
            each.setEnabled(bool(table.study.pages))
        if self.isVisible():
            self._state.context.jobs.submit(
                "map shapes", lambda _: StudyMap.of(table, group_by), self._show, lane=Lane.POOLING
            )

    def _show(self, found: StudyMap | None) -> None:
        self.map = found
        self.plot.show_map(found)
        words = "The map needs two or more leaves."
        if found:
            across, up = found.shapes.shares
            words = f"Variation in shape: {across:.0%} across, and {up:.0%} up."
        self.axes.setText(words)
        self._mark()

    def _mark(self) -> None:
        self.plot.mark(self.map.places.get(self._state.focus) if self.map else None)
        style = "italic" if self.group_by.currentData() == "confirmed_name" else "normal"
        entries = (
            f'<span style="color: {colour.name()}">●</span>&nbsp;<span style="font-style: {style}">'
            f"{escape(shortened(name, _LONGEST_NAME)).replace(' ', '&nbsp;')}</span>"
            for name, colour in self.plot.colours.items()
        )
        self.legend.setText("&nbsp; ".join(entries))

    def _open(self, place: int) -> None:
        if self.map:
            self._state.open_row(self.map.rows[place])
