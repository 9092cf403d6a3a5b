"""The table's rows on screen. Only the cells in view are ever worked out."""

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from leafgui.gui.measure.state import MeasureState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip
from leafgui.gui.widgets.rows import Index
from leafgui.workflows.measure.columns import FLAGS
from leafgui.workflows.measure.measuring import NO_SCALE, WAITING
from leafgui.workflows.measure.study import StudyRow
from leafgui.workflows.measure.table import StudyTable, TableChoices

_Role = Qt.ItemDataRole
_ROWS_TO_FIT = 60
_WIDEST_PX, _PADDING_PX = 220, 34


class StudyModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, table: StudyTable) -> None:
        super().__init__(parent)
        self.table = table

    def show_table(self, table: StudyTable) -> None:
        self.beginResetModel()
        self.table = table
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.table.columns)

    def headerData(self, place: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if way != Qt.Orientation.Horizontal:
            return None
        column = self.table.columns[place]
        if role == _Role.TextAlignmentRole:
            return self._alignment(column.key)
        return {_Role.DisplayRole: column.title, _Role.ToolTipRole: column.tip}.get(_Role(role))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        row, column = self.table.rows[index.row()], self.table.columns[index.column()]
        if role == _Role.DisplayRole:
            return column.text(column.value(row))
        if role == _Role.TextAlignmentRole:
            return self._alignment(column.key)
        if role == _Role.ToolTipRole and column.key not in self.table.numeric:
            return plain_tip(column.text(column.value(row)))
        if role == _Role.ForegroundRole and column.key == FLAGS:
            colours = theme.colours()
            if row.cells.get("error"):
                return colours.failure
            return colours.quiet if row.flags in ((NO_SCALE,), (WAITING,)) else colours.doubt
        return None

    def _alignment(self, key: str) -> int:
        flags = Qt.AlignmentFlag
        side = flags.AlignRight if key in self.table.numeric else flags.AlignLeft
        return int(side | flags.AlignVCenter)


class StudyGrid(QTableView):
    """A row and its leaf select each other."""

    def __init__(self, state: MeasureState) -> None:
        super().__init__()
        self._state, self._model = state, StudyModel(self, state.table)
        self._following = False
        self._focus = state.focus
        self._fitted: object = None
        self.setAccessibleName("Measurements")
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + theme.GAP)
        # With a model of its own, the header need not ask about every row to paint a column.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.selectionModel().currentRowChanged.connect(self._open)
        state.table_changed.connect(self._refresh)
        state.changed.connect(self._follow)

    def chosen_rows(self) -> list[StudyRow]:
        """In the table's order."""
        spans = self.selectionModel().selection().toList()
        places = {at for span in spans for at in range(span.top(), span.bottom() + 1)}
        return [self._model.table.rows[at] for at in sorted(places)]

    def _sort(self, place: int, order: Qt.SortOrder) -> None:
        if not self._following:
            key = self._model.table.columns[place].key if place >= 0 else None
            self._state.choose(sort_by=key, descending=order == Qt.SortOrder.DescendingOrder)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self._state.open_row(self._model.table.rows[index.row()])

    def _refresh(self) -> None:
        table, earlier = self._state.table, self._model.table
        scrolled, was_away = self.verticalScrollBar().value(), self._is_scrolled_away()
        self._following = True
        self._model.show_table(table)
        keys, choices = [column.key for column in table.columns], table.choices
        order = Qt.SortOrder.DescendingOrder if choices.descending else Qt.SortOrder.AscendingOrder
        place = keys.index(choices.sort_by) if choices.sort_by in keys else -1
        self.horizontalHeader().setSortIndicator(place, order)
        self._fit_columns(table)
        self._following = False
        self._select_focus()
        # The selected row has come into view. But a new order starts from its top, and new
        # results must not move what the user is reading elsewhere.
        if choices.per is earlier.choices.per:
            if _order(choices) != _order(earlier.choices):
                self.verticalScrollBar().setValue(0)
            elif was_away:
                self.verticalScrollBar().setValue(scrolled)

    def _is_scrolled_away(self) -> bool:
        """From the selected row."""
        if not self.currentIndex().isValid():
            return False
        top = self.rowViewportPosition(self.currentIndex().row())
        return not 0 <= top <= self.viewport().height() - self.rowHeight(0)

    def _fit_columns(self, table: StudyTable) -> None:
        """Only as the columns change, so that a width which the user has dragged stays."""
        if (fitted := (table.columns, table.numeric)) == self._fitted:
            return
        self._fitted, width = fitted, self.fontMetrics().horizontalAdvance
        rows = table.rows[:: 1 + len(table.rows) // _ROWS_TO_FIT]
        for place, column in enumerate(table.columns[:-1]):
            cells = [width(column.text(column.value(row))) + theme.WIDE for row in rows]
            widest = min(max(cells, default=0), _WIDEST_PX)
            self.setColumnWidth(place, max(widest, width(column.title) + _PADDING_PX))

    def _follow(self) -> None:
        if self._state.focus != self._focus:
            self._select_focus()

    def _select_focus(self) -> None:
        self._focus = page, number = self._state.focus
        place = self._model.table.place_of(page, number) if page else None
        if place != self.currentIndex().row():
            self._following = True
            across = self.horizontalScrollBar().value()
            self.setCurrentIndex(QModelIndex())
            if place is not None:
                flags = QItemSelectionModel.SelectionFlag
                chosen = flags.ClearAndSelect | flags.Rows
                self.selectionModel().setCurrentIndex(self._model.index(place, 0), chosen)
            self.horizontalScrollBar().setValue(across)
            self._following = False


def _order(choices: TableChoices) -> object:
    return choices.search, choices.only, choices.sort_by, choices.descending
