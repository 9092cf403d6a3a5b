"""A list of matches, each on one line, which is as tall as its rows."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.rows import ROW, Index, ListRow, ListView, draw_fitted, draw_row_ground

_SHAPE_PX = 24
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class MatchList(ListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Matches")
        self.setProperty("role", "card")
        self.setItemDelegate(_MatchDelegate(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, *, with_first: bool) -> None:
        rows = self.model().rowCount() - (not with_first)
        self.setRowHidden(0, not with_first)
        self.setVisible(rows > 0)
        if rows > 0:
            self.ensurePolished()  # The style sheet sets the width of the frame.
            self.setFixedHeight(rows * self.sizeHintForRow(0) + 2 * self.frameWidth())


class _MatchDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_SHAPE_PX, max(_SHAPE_PX, option.fontMetrics.height()) + theme.TIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        match: ListRow = index.data(ROW)
        colours = theme.colours()
        painter.save()
        draw_row_ground(painter, option)
        line = option.rect.adjusted(theme.GAP, 0, -theme.GAP, 0)
        painter.setPen(colours.text)
        painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, match.figure)
        line.adjust(0, 0, -option.fontMetrics.horizontalAdvance(match.figure) - theme.GAP, 0)
        painter.setPen(colours.quiet)
        _write(painter, line, match.key)
        if match.image:
            top = line.top() + (line.height() - _SHAPE_PX) // 2
            draw_fitted(painter, QRect(line.left(), top, _SHAPE_PX, _SHAPE_PX), match.image)
        line.adjust(_SHAPE_PX + theme.GAP, 0, 0, 0)
        painter.setPen(colours.text)
        painter.setFont(theme.styled(option.font, italic=True))
        _write(painter, line, match.title)
        painter.setPen(colours.doubt if match.warning else colours.quiet)
        painter.setFont(theme.styled(option.font, size=theme.SMALL))
        _write(painter, line, match.note)
        painter.restore()


def _write(painter: QPainter, line: QRect, text: str) -> None:
    """As much as fits at the left of `line`, which then starts after it."""
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
    painter.drawText(line, _MIDDLE | Qt.TextFlag.TextSingleLine, text)
    line.adjust(painter.fontMetrics().horizontalAdvance(text) + theme.GAP, 0, 0, 0)
