"""A page in the list: its thumbnail and name, a note, and a line of signs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip
from leafgui.gui.widgets.icons import draw_icon
from leafgui.gui.widgets.rows import ROW, Index, ListRow, draw_fitted, draw_row_ground
from leafgui.gui.widgets.theme import Tone
from leafgui.workflows.wording import counted

_LINES = 3


@dataclass(frozen=True)
class Sign:
    """An icon and a word or a number. `meaning` says it in full, on hover and to a reader."""

    icon: str
    text: str
    meaning: str
    tone: Tone = Tone.PLAIN


def finding_signs(leaves: int, scaled: bool, flagged: bool, remarks: str = "") -> Iterator[Sign]:
    """Only a flag is amber: were every photo without a scale amber too, none would stand out."""
    if not leaves:
        yield Sign("flag", "No leaf", f"No leaf was found{remarks}", Tone.DOUBT)
        return
    yield Sign("leaf", f"{leaves:,}", counted(leaves, "leaf", "leaves") + remarks)
    if scaled:
        yield Sign("ruler", "mm", "Has a scale")
    else:
        yield Sign("", "no scale", "No scale: sizes are in pixels")
    if flagged:
        yield Sign("flag", "", "Flagged: the page or an outline needs a look", Tone.DOUBT)


@dataclass(frozen=True)
class PageRow(ListRow):
    """Here `latin` and `warning` are about the note."""

    signs: Sequence[Sign] = ()

    def data(self, role: int) -> object:
        if role == ROW:
            return self
        lines = filter(None, (self.title, self.note, *(sign.meaning for sign in self.signs)))
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip("\n".join(lines))
        return ", ".join(lines) if role == Qt.ItemDataRole.AccessibleTextRole else None


class PageDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        side = _LINES * option.fontMetrics.height() + 2 * theme.TIGHT + theme.TIGHT
        return QSize(side, side)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        page: PageRow = index.data(ROW)
        colours, line_px = theme.colours(), option.fontMetrics.height()
        painter.save()
        draw_row_ground(painter, option)
        inner = option.rect.adjusted(theme.GAP, theme.GAP - 2, -theme.GAP, 2 - theme.GAP)
        box = QRect(inner.left(), inner.top(), inner.height() - theme.GAP, inner.height())
        if page.image:
            draw_fitted(painter, box, page.image)
        else:
            draw_icon(painter, box.adjusted(10, 0, -10, 0), "image-outline", colours.disabled)

        line = inner.adjusted(box.width() + theme.GAP, 0, 0, 0)
        line.setHeight(line_px)
        line.translate(0, (_LINES - 1 - bool(page.note) - bool(page.signs)) * line_px // 2)
        painter.setPen(colours.text)
        _write(painter, line, page.title, Qt.TextElideMode.ElideMiddle)
        if page.note:
            line.translate(0, line_px)
            painter.setFont(theme.styled(option.font, size=theme.SMALL, italic=page.latin))
            painter.setPen(colours.failure if page.warning else colours.quiet)
            _write(painter, line, page.note)
        painter.setFont(theme.styled(option.font, size=theme.SMALL))
        _draw_signs(painter, line.translated(0, line_px), page.signs)
        painter.restore()


def _draw_signs(painter: QPainter, line: QRect, signs: Sequence[Sign]) -> None:
    icon_px = line.height() - 2
    for sign in signs:
        ink = theme.colours().ink(sign.tone)
        if sign.icon:
            draw_icon(painter, QRect(line.left(), line.top() + 1, icon_px, icon_px), sign.icon, ink)
            line.adjust(icon_px + 1, 0, 0, 0)
        painter.setPen(ink)
        _write(painter, line, sign.text)
        gap = theme.GAP if sign.text else 2
        line.adjust(painter.fontMetrics().horizontalAdvance(sign.text) + gap, 0, 0, 0)


def _write(
    painter: QPainter, line: QRect, text: str, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight
) -> None:
    flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
    painter.drawText(line, flags, painter.fontMetrics().elidedText(text, cut, line.width()))
