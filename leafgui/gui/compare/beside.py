"""The user's own table beside a paper's, in type that grows with the window."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import label, plain_tip, row
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.table import ReadOnlyTable

_FIGURES = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_ROWS_IN_VIEW = 12
_LEAST_TYPE_PX = 13
# In multiples of the type's size.
_ROW_HEIGHT, _WIDTH_OF_BOTH = 1.65, 70


@dataclass(frozen=True)
class Entry:
    """A cell's text, whether it is the best of its kind, and what pointing at it says."""

    text: str
    best: bool = False
    tip: str = ""
    italic: bool = False


class TitledTable(Card):
    """Names in the first column, and figures in the others."""

    def __init__(self, title: str) -> None:
        self.title, self.line = label(title, role="title"), label(role="quiet", size=theme.HEADING)
        self.table = ReadOnlyTable(title)
        self.table.setProperty("role", "bare")
        self.table.horizontalHeader().setStretchLastSection(False)
        super().__init__(self.title, self.line, self.table)
        self.body.setSpacing(0)
        self.body.setStretch(2, 1)

    def fill(self, header: Sequence[str], rows: Sequence[Sequence[Entry]]) -> None:
        table = self.table
        table.show_rows(header, [[entry.text for entry in entries] for entries in rows])
        for line, entries in enumerate(rows):
            for place, entry in enumerate(entries):
                item, font = table.item(line, place), QFont()
                assert item
                font.setBold(entry.best)
                font.setItalic(entry.italic)
                item.setFont(font)
                item.setToolTip(plain_tip(entry.tip))
                if place:
                    item.setTextAlignment(_FIGURES)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._space_figures()
        for heading in filter(None, map(table.horizontalHeaderItem, range(1, len(header)))):
            heading.setTextAlignment(_FIGURES)

    def set_type(self, size_px: int, row_px: int) -> None:
        font = self.table.font()
        font.setPixelSize(size_px)
        self.table.setFont(font)
        font.setPixelSize(round(theme.SMALL * size_px))
        self.table.horizontalHeader().setFont(font)
        self.table.verticalHeader().setMinimumSectionSize(row_px)
        self.table.verticalHeader().setDefaultSectionSize(row_px)
        self._space_figures()

    def _space_figures(self) -> None:
        for place in range(1, self.table.columnCount()):
            self.table.resizeColumnToContents(place)
            self.table.setColumnWidth(place, self.table.columnWidth(place) + theme.GAP)


class Beside(QWidget):
    """The rows of the two tables are of one height, so that they can be read across."""

    def __init__(self, paper: str, rows_in_view: int = _MOST_ROWS_IN_VIEW) -> None:
        super().__init__()
        self.own, self.published = TitledTable("Your collection"), TitledTable(paper)
        self._rows_in_view = rows_in_view
        for card in (self.own, self.published):
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(row(self.own, self.published, spacing=theme.MARGIN))

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        row_px = int(self.published.table.height() / (self._rows_in_view + 1.7))
        size_px = max(int(min(row_px / _ROW_HEIGHT, self.width() / _WIDTH_OF_BOTH)), _LEAST_TYPE_PX)
        for card in (self.own, self.published):
            card.set_type(size_px, max(row_px, int(size_px * _ROW_HEIGHT)))
