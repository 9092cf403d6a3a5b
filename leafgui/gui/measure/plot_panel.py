"""Choosing what to plot."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from leafgui.core.arrays import Array
from leafgui.core.task import Task
from leafgui.gui.jobs import Lane
from leafgui.gui.measure.plot import TraitPlot
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, combo, label, row

_PLACES = frozenset({"page", "number", "leaf", "parent", *"xywh"})  # Numbers, but no traits.


class PlotPanel(QWidget):
    """It plots the rows that the table's filter lets through, and only while it shows."""

    def __init__(self, state: MeasureState) -> None:
        super().__init__()
        self._state, self._table = state, state.table
        self._options: Sequence[tuple[str, str]] = ()
        self.up = combo("Up", (), "Count gives a histogram, and anything else a scatter plot")
        self.across = combo("Across", ())
        self.plot = TraitPlot()
        self.plot.clicked.connect(lambda place: state.open_row(self._table.rows[place]))
        choices = row(self.up, label("by", wrap=False), self.across)
        for place, box in ((0, self.up), (2, self.across)):
            choices.setStretch(place, 1)
            box.activated.connect(self._refresh)
        self.setLayout(column(choices, self.plot, margin=theme.GAP))
        state.table_changed.connect(self._refresh)
        state.changed.connect(self._mark)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        table = self._state.table
        plotted = table.numeric - _PLACES
        columns = {each.key: each for each in table.offered if each.key in plotted}
        if (options := [(key, each.title) for key, each in columns.items()]) != self._options:
            self._options = options
            _refill(self.up, [("", "Count"), *options], "")
            _refill(self.across, options, "area")
        across, up = columns.get(self.across.currentData()), columns.get(self.up.currentData())

        def work(_: Task) -> tuple[Array, Array | None]:
            return table.values(across), table.values(up) if up else None

        def take(values: tuple[Array, Array | None]) -> None:
            self._table = table
            self.plot.show_values(*values)
            self._mark()

        self._state.context.jobs.submit("plot", work, take, lane=Lane.POOLING)

    def _mark(self) -> None:
        page, number = self._state.focus
        self.plot.mark(self._table.place_of(page, number) if page else None)


def _refill(box: QComboBox, options: Sequence[tuple[str, str]], usual: str) -> None:
    """With what was chosen, if that is still among the options."""
    wanted = box.currentData(), usual
    box.clear()
    box.setMaxVisibleItems(len(options))  # The list has no scroll bar to show that there are more.
    for key, title in options:
        box.addItem(title, key)
    box.setCurrentIndex(next((at for at in map(box.findData, wanted) if at >= 0), 0))
