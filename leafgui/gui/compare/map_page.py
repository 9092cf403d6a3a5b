"""The map of shapes."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from leafgui.gui.compare.figure_view import FigureView
from leafgui.gui.compare.page import ResultPage
from leafgui.gui.compare.state import CompareState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.plots.canvas import Plot
from leafgui.plots.shape_map import MOST_MARKED, shape_map_plot
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.report import shape_rows

_HOW_TO_READ = (
    "Each dot is a leaf. The axes are the two main ways in which the outlines differ, and the"
    " shapes along them show the mean leaf changing in that way alone."
)


class MapPage(ResultPage):
    stem = "shape-map"

    def __init__(self, state: CompareState) -> None:
        super().__init__(state)
        self.view = FigureView("Map of shapes", state.context.jobs)
        self.species = QListWidget()
        self.species.setAccessibleName("Species to mark")
        self.species.setToolTip("Click a species, or press Space, to mark or unmark it")
        self.species.setProperty("role", "bare")
        self.species.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.species.setSpacing(theme.TIGHT // 2)
        self.species.setUniformItemSizes(True)
        self.species.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.species.setFont(theme.styled(self.font(), italic=True))
        title = label(f"Mark up to {MOST_MARKED} species", role="heading")
        hint = label(
            "Until you do, those that lie farthest apart are marked.",
            role="quiet",
            size=theme.SMALL,
        )
        side = Card(title, hint, self.species)
        side.setFixedWidth(230)
        both = row(side, Card(self.view), spacing=theme.MARGIN)
        note = label(_HOW_TO_READ, role="quiet", size=theme.HEADING)
        self.setLayout(column(both, note, margin=theme.MARGIN))
        self.species.itemSelectionChanged.connect(self._draw)

    def figure(self) -> Plot | None:
        marked = [item.text() for item in self.species.selectedItems()]
        return self.state.comparison and shape_map_plot(self.state.comparison.shape_map, marked)

    def rows(self) -> Iterable[Row] | None:
        return self.state.comparison and shape_rows(self.state.comparison)

    def refresh(self) -> None:
        self.species.clear()
        if comparison := self.state.comparison:
            self.species.addItems(comparison.leaf_set.leaves.names)
        self._draw()

    def _draw(self) -> None:
        if len(marked := self.species.selectedItems()) > MOST_MARKED:
            marked[0].setSelected(False)
        self.view.show_plot(self.figure())
