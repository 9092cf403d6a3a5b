"""The live table, with the choices above it and its totals below."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from leafgui.gui.measure.grid import StudyGrid
from leafgui.gui.measure.outputs import TableOutputs
from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action_button, column, combo, row, search_box, tool_button
from leafgui.gui.widgets.section import ElidedLabel
from leafgui.gui.widgets.switch import SegmentedSwitch
from leafgui.workflows.measure.columns import FLAGS, MM_PER_UNIT
from leafgui.workflows.measure.study import Per
from leafgui.workflows.measure.table import ROW_KINDS

_ROWS = {Per.LEAF: "Leaves", Per.PAGE: "Pages", Per.SAMPLE: "Samples"}


class TablePane(QWidget):
    def __init__(self, state: MeasureState) -> None:
        super().__init__()
        self._state = state
        self.grid = StudyGrid(state)
        self.outputs = TableOutputs(self, state, self.grid)
        self.per = SegmentedSwitch("A row for each", _ROWS.items())
        self.per.chosen.connect(lambda per: state.choose(per=Per(per)))
        self.search = search_box("Filter by file, sample or flag")
        self.search.textChanged.connect(lambda text: state.choose(search=text))
        self.only = combo("Rows", [(None, "All rows"), *((kind, kind) for kind in ROW_KINDS)])
        self.only.activated.connect(lambda _: state.choose(only=self.only.currentData()))
        self.unit = combo("Unit", ((unit, unit) for unit in MM_PER_UNIT), "The unit of sizes")
        self.unit.setMinimumContentsLength(2)
        self.unit.setCurrentText(state.choices.unit)
        self.unit.activated.connect(lambda _: state.choose(unit=self.unit.currentData()))
        self.columns = QMenu("Colu&mns", self, toolTipsVisible=True)
        self.columns.aboutToShow.connect(self._list_columns)
        self.columns.triggered.connect(self._toggle_column)
        chooser = QPushButton("Columns")
        chooser.setMenu(self.columns)
        self.totals = ElidedLabel()
        self.totals.setAccessibleName("Totals")
        self.export = action_button(self.outputs.export, icon="export-variant", primary=True)
        choices = self.per, self.search, self.only, self.unit, chooser
        bar = row(*choices, tool_button(self.outputs.copy), self.export, spacing=theme.TIGHT + 2)
        self.setLayout(column(bar, self.grid, self.totals, margin=theme.GAP, spacing=theme.TIGHT))
        state.table_changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.per.set_value(self._state.choices.per)
        self.totals.setText(self._state.table.totals)

    def _list_columns(self) -> None:
        table = self._state.table
        self.columns.clear()
        for each in table.offered:
            entry = self.columns.addAction(each.title)
            entry.setData(each.key)
            entry.setToolTip(each.tip)
            entry.setCheckable(True)
            entry.setChecked(each in table.columns)
            entry.setEnabled(each.key != FLAGS)
        self.columns.addSeparator()
        self.columns.addAction("All columns").setData([each.key for each in table.offered])
        self.columns.addAction("The usual columns").setData([])

    def _toggle_column(self, entry: QAction) -> None:
        if entry.isCheckable():
            keys = [each.data() for each in self.columns.actions() if each.isChecked()]
        else:
            keys = entry.data()
        self._state.choose(columns=tuple(keys))
