"""The list row that pictures, matches and species share: a thumbnail and two lines."""

from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip

Index = QModelIndex | QPersistentModelIndex
ROW = Qt.ItemDataRole.UserRole
_GAP = 4


@dataclass(frozen=True)
class ListRow:
    title: str
    note: str = ""
    figure: str = ""
    image: QImage | None = None
    latin: bool = False
    warning: bool = False
    key: str = ""
    """The key that chooses it, shown in front."""

    def data(self, role: int) -> object:
        """What a model returns for this row."""
        lines = [text for text in (self.title, self.note, self.figure) if text]
        return {
            ROW: self,
            Qt.ItemDataRole.AccessibleTextRole: ", ".join(lines),
            Qt.ItemDataRole.ToolTipRole: plain_tip("\n".join(lines)),
        }.get(Qt.ItemDataRole(role))


class ListView(QListView):
    """Says why it is empty, and shows where the keyboard is, which its delegates leave out."""

    when_empty = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            ink = theme.faded(self.palette().text().color())
            if not self.model().rowCount():
                margin = self.viewport().width() // 10
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.setPen(ink)
                box = self.viewport().rect().adjusted(margin, 0, -margin, 0)
                painter.drawText(box, flags, self.when_empty)
            elif self.hasFocus():
                painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -2, -2))


class RowList(ListView):
    def __init__(self, name: str, thumbnail_px: int) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setItemDelegate(_RowDelegate(self, thumbnail_px))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)


def draw_fitted(painter: QPainter, box: QRect, image: QImage) -> None:
    """The image as large as fits, in the middle of the box."""
    size = image.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio)
    target = QRectF(0, 0, size.width(), size.height())
    target.moveCenter(QRectF(box).center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def draw_row_ground(painter: QPainter, option: QStyleOptionViewItem) -> None:
    """A wash under a row that is selected, or under the cursor."""
    selected = option.state & QStyle.StateFlag.State_Selected
    if selected or option.state & QStyle.StateFlag.State_MouseOver:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colours().accent_wash if selected else theme.colours().hover)
        ground = option.rect.adjusted(theme.TIGHT, 1, -theme.TIGHT, -1)
        painter.drawRoundedRect(ground, theme.RADIUS, theme.RADIUS)


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, thumbnail_px: int) -> None:
        super().__init__(view)
        self._side = thumbnail_px

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._side, max(self._side, 2 * option.fontMetrics.height()) + 2 * _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: ListRow = index.data(ROW)
        ink = theme.colours().text
        painter.save()
        draw_row_ground(painter, option)
        inner = option.rect.adjusted(2 * _GAP, _GAP, -3 * _GAP, -_GAP)
        box = QRect(inner.left(), inner.top(), self._side, inner.height())
        if row.image:
            draw_fitted(painter, box.adjusted(2, 2, -2, -2), row.image)

        painter.setPen(theme.colours().quiet)
        painter.setFont(theme.styled(option.font, size=theme.SMALL))
        painter.drawText(
            inner, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, row.figure
        )
        figure_px = option.fontMetrics.horizontalAdvance(f" {row.figure}") if row.figure else 0
        line_px = option.fontMetrics.height()
        line = inner.adjusted(self._side + 2 * _GAP, 0, -figure_px, 0)
        line.setTop(inner.center().y() - (line_px if row.note else line_px // 2))
        painter.setPen(ink)
        painter.setFont(theme.styled(option.font, italic=row.latin))
        _draw_elided(painter, line, row.title, Qt.TextElideMode.ElideMiddle)
        painter.setFont(theme.styled(option.font, size=theme.SMALL))
        painter.setPen(theme.colours().quiet)
        _draw_elided(
            painter, line.translated(0, line_px + 1), row.note, Qt.TextElideMode.ElideRight
        )
        painter.restore()


def _draw_elided(painter: QPainter, line: QRect, text: str, mode: Qt.TextElideMode) -> None:
    elided = painter.fontMetrics().elidedText(text, mode, line.width())
    painter.drawText(line, Qt.TextFlag.TextSingleLine, elided)
