"""How marks, their badges and captions look."""

from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPainterPath,
    QPen,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTransform,
)

from leafgui.gui.canvas.marks import Caption, Mark
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import unzoomed_pen

CROWD = 200
"""With more marks than this in sight, the small ones are drawn more simply."""

_SMALL_PX = 60
_CASING_PX = 1.6
_HANDLE_PX = 2.5, 4.5
_HATCH_PX = 9
_CORNER_PX = 5
_CAPTION_PX, _PADDING_PX, _CURSOR_PX = 320, 7, 16


class View(Enum):
    PICTURE = "Picture"
    MASK = "Mask"
    OUTLINE = "Outline"


def paint_marks(
    painter: QPainter, marks: Sequence[Mark], view: View, placing: QTransform, crowded: bool = False
) -> None:
    """`placing` carries the picture's pixels to the screen's."""
    zoom = placing.m11()
    painter.save()
    painter.setTransform(placing)
    for mark in marks:
        _fill(painter, mark, view)
        if mark.edge:
            is_small = mark.span_px * zoom < _SMALL_PX
            _outline(painter, mark, view, hairline=is_small and crowded)
    painter.restore()


def paint_handles(painter: QPainter, marks: Sequence[Mark], placing: QTransform) -> None:
    zoom = placing.m11()
    painter.save()
    painter.setPen(QPen(theme.CASING, 1.2))
    for mark in marks:
        for handle in mark.handles:
            radius = min(max(mark.span_px * zoom / 20, _HANDLE_PX[0]), _HANDLE_PX[1])
            painter.setBrush(mark.colour)
            painter.drawEllipse(placing.map(QPointF(*handle)), radius, radius)
    painter.restore()


def paint_badges(painter: QPainter, marks: Sequence[Mark], placing: QTransform) -> None:
    """Badges would hide a crowded page, so plain numbers give way to those that say more."""
    marks = [mark for mark in marks if mark.label]
    if len(marks) > CROWD:
        marks = [mark for mark in marks if mark.is_selected or not mark.label.isdigit()]
    painter.save()
    painter.setFont(theme.styled(painter.font(), size=0.88, bold=True))
    for mark in sorted(marks, key=lambda mark: mark.is_selected)[-CROWD:]:
        _badge(painter, mark, placing)
    painter.restore()


def paint_hatching(painter: QPainter, box: QRectF, sight: QRectF) -> None:
    """Both are on the screen. Qt's own hatching is coarse at double density."""
    seen, lines = box.intersected(sight), QPainterPath()
    first = seen.left() - (seen.left() + seen.top() - box.left() - box.top()) % _HATCH_PX
    for step in range(int((seen.width() + seen.height()) / _HATCH_PX) + 2):
        lines.moveTo(first + step * _HATCH_PX, seen.top())
        lines.lineTo(first + step * _HATCH_PX - seen.height(), seen.bottom())
    painter.save()
    painter.setClipRect(seen)
    painter.fillRect(seen, theme.faded(theme.ON_PLATE, 0.35))
    painter.setPen(QPen(theme.faded(theme.CASING, 0.45), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(lines)
    painter.setClipping(False)
    painter.setPen(QPen(theme.CASING, 1))
    painter.drawRect(box)
    painter.restore()


def paint_caption(painter: QPainter, caption: Caption, cursor: QPointF, sight: QRectF) -> None:
    """Beside the cursor, on whichever side has room."""
    words = _typeset(caption, painter.font())
    plate = QRectF(0, 0, words.idealWidth(), words.size().height())
    plate.moveTopLeft(cursor + QPointF(_CURSOR_PX, _CURSOR_PX))
    plate.moveLeft(max(0, min(plate.left(), sight.right() - plate.width())))
    if plate.bottom() > sight.bottom():
        plate.moveBottom(cursor.y() - _CURSOR_PX)
    paint_plate(painter, plate, theme.PLATE)
    painter.save()
    painter.translate(plate.topLeft())
    words.drawContents(painter)
    painter.restore()


def paint_plate(painter: QPainter, box: QRectF, colour: QColor, radius: float = _CORNER_PX) -> None:
    """A ground for text, with a rim that parts it from a picture of its own colour."""
    painter.setPen(QPen(theme.faded(theme.ON_PLATE, 0.45), 1))
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def _typeset(caption: Caption, font: QFont) -> QTextDocument:
    words, style = QTextDocument(), QTextCharFormat()
    words.setDefaultFont(font)
    words.setDocumentMargin(_PADDING_PX)
    words.setTextWidth(_CAPTION_PX)
    style.setForeground(theme.ON_PLATE)
    end = QTextCursor(words)
    parts = caption.text.partition(caption.latin) if caption.latin else (caption.text,)
    for part in parts:
        style.setFontItalic(part == caption.latin)
        end.insertText(part, style)
    return words


def _fill(painter: QPainter, mark: Mark, view: View) -> None:
    if view is View.MASK and mark.solid:
        painter.fillPath(mark.path, theme.MASKED_OUT if mark.dashed else Qt.GlobalColor.white)
    elif mark.tint and (view is View.PICTURE or not mark.edge):
        painter.fillPath(mark.path, theme.faded(mark.colour, mark.tint))


def _outline(painter: QPainter, mark: Mark, view: View, *, hairline: bool) -> None:
    """A bright line in a dark casing shows on any ground."""
    path = mark.path_at(painter.deviceTransform().m11())
    colour = mark.colour.darker(170) if view is View.OUTLINE else mark.colour
    pen = _pen(painter, colour, 0 if hairline else mark.width_px)
    if mark.dashed:
        pen.setDashPattern([2, 2.5])
    if hairline:  # Three of these, side by side, are many times quicker than one wide line.
        placing = painter.transform()
        for shift, each in (0.8, QPen(theme.CASING, 0)), (-0.3, pen), (0.2, pen):
            painter.setTransform(placing * QTransform.fromTranslate(shift, shift))
            painter.strokePath(path, each)
        painter.setTransform(placing)
        return
    if view is View.PICTURE:
        casing = theme.faded(theme.CASING, 0.22) if mark.dashed or mark.detail else theme.CASING
        painter.strokePath(path, _pen(painter, casing, mark.width_px + _CASING_PX))
    painter.strokePath(path, pen)


def _pen(painter: QPainter, colour: QColor, width_px: float) -> QPen:
    pen = unzoomed_pen(painter, colour, width_px)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


def _badge(painter: QPainter, mark: Mark, placing: QTransform) -> None:
    metrics, room, text = painter.fontMetrics(), placing.mapRect(mark.bounds), mark.label
    while ", " in text and metrics.horizontalAdvance(text) > room.width():
        text = text.rpartition(", ")[0]
    size = metrics.size(0, text)
    box = QRectF(0, 0, max(size.width() + 11, size.height() + 4), size.height() + 4)
    box.moveCenter(placing.map(QPointF(*mark.anchor)))
    if max(room.width(), room.height()) < 3 * box.height():  # It would hide a small object.
        box.moveTop(room.bottom() + 2)
    if mark.doubtful:
        ground, ink = theme.DOUBTFUL, theme.ON_BRIGHT
    elif mark.is_selected:
        ground, ink = mark.colour, theme.ON_BRIGHT
    else:
        ground, ink = theme.PLATE, theme.ON_PLATE
    paint_plate(painter, box, ground, box.height() / 2)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
