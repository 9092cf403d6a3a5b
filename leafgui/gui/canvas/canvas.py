"""The picture view: zoom, pan, marks and one tool."""

import math
from collections.abc import Sequence
from enum import Enum

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from leafgui.core.arrays import Point
from leafgui.gui.canvas.marks import Backdrop, Mark
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip
from leafgui.gui.widgets.bridge import to_image, unzoomed_pen

_LABEL_REACH = 100
_HANDLE_PX = 4.5
_MOST_LABELS = 200
_MOST_ZOOM = 32
_FIT = 0.97


class View(Enum):
    PICTURE = "Picture"
    MASK = "Mask"
    OUTLINE = "Outline"


class Canvas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Picture")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.backdrop: Backdrop | None = None
        self.marks: Sequence[Mark] = ()
        self.message = ""
        self.zoom = 1.0
        self._regions: Backdrop | None = None
        self._view = View.PICTURE
        self._overlays = True
        self._tool = Tool()
        self._corner = QPointF()
        self._fitted = True
        self._space_held = False
        self._pressed_at: QPointF | None = None
        self._panning = False

    def show_picture(self, backdrop: Backdrop | None, message: str = "") -> None:
        """A picture, or a message in its place."""
        self.message = message
        if backdrop is not self.backdrop:
            self.backdrop = backdrop
            self._pressed_at = None
            self._tool.reset()
            self.fit()
        self.update()

    def show_marks(self, marks: Sequence[Mark], regions: Backdrop | None = None) -> None:
        """`regions` shows every region in a colour of its own, behind the mask."""
        self.marks, self._regions = marks, regions
        self.update()

    def set_view(self, view: View) -> None:
        self._view = view
        self.update()

    def set_overlays(self, shown: bool) -> None:
        self._overlays = shown
        self.update()

    def set_tool(self, tool: Tool) -> None:
        self._tool.reset()
        self._tool = tool
        self.setCursor(tool.cursor)
        self.update()

    def fit(self) -> None:
        self._fitted = True
        self.zoom = self._fitting_zoom()
        spare = self.size().toSizeF() - self._picture_size() * self.zoom
        self._corner = QPointF(spare.width(), spare.height()) / 2
        self.update()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        zoom = min(max(self.zoom * factor, self._fitting_zoom() / 2), max(_MOST_ZOOM, self.zoom))
        self._corner = about - (about - self._corner) * (zoom / self.zoom)
        self.zoom, self._fitted = zoom, False
        self.update()

    def to_screen(self, point: Point) -> QPointF:
        return self._transform().map(QPointF(*point))

    def to_picture(self, position: QPointF) -> Point:
        point = self._transform().inverted()[0].map(position)
        return point.x(), point.y()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().window().color().darker(112))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.backdrop:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.message)
                return
            page = QRectF(self._corner, self._picture_size() * self.zoom)
            if shown := {View.PICTURE: self.backdrop, View.MASK: self._regions}.get(self._view):
                self._paint_backdrop(painter, page, shown)
            else:
                painter.fillRect(page, QColor("black" if self._view is View.MASK else "white"))
            marks = self.marks if self._overlays or self._view is not View.PICTURE else ()
            marks = self._in_sight(marks)
            painter.setTransform(self._transform())
            for mark in marks:
                self._paint_mark(painter, mark)
            self._tool.paint(painter, self.zoom)
            painter.resetTransform()
            for mark in _labelled(marks) if self._overlays else ():
                self._paint_label(painter, mark)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            point = QPointF(*self.to_picture(QPointF(event.pos())))
            tips = (mark.tip for mark in self.marks if mark.tip and mark.path.contains(point))
            QToolTip.showText(event.globalPos(), plain_tip(next(tips, "")), self)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.backdrop:
            self._pressed_at = event.position()
            self._panning = self._space_held or event.button() != Qt.MouseButton.LeftButton
            if not self._panning:
                self._tool.press(self.to_picture(event.position()), self.zoom)
                self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None:
            moved = event.position() - self._pressed_at
            dragged = moved.manhattanLength() >= QApplication.startDragDistance()
            self._panning |= dragged and not self._tool.drags
            if self._panning:
                self._corner += moved
                self._pressed_at, self._fitted = event.position(), False
        if self._tool.drags or self._panning:
            self._tool.move(self.to_picture(event.position()), self.zoom)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        used = self._pressed_at is not None and not self._panning
        self._pressed_at, self._panning = None, False
        if used:
            self._tool.release(self.to_picture(event.position()), self.zoom)
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._hold_space(True)
        elif event.key() == Qt.Key.Key_Escape:
            self.set_tool(self._tool)
            event.ignore()
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hold_space(False)

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self.setCursor(Qt.CursorShape.OpenHandCursor if held else self._tool.cursor)

    def _picture_size(self) -> QSizeF:
        return QSizeF(*self.backdrop.levels[0].shape[1::-1]) if self.backdrop else QSizeF(1, 1)

    def _fitting_zoom(self) -> float:
        size = self._picture_size()
        return _FIT * min(
            max(self.width(), 1) / size.width(), max(self.height(), 1) / size.height()
        )

    def _transform(self) -> QTransform:
        placed = QTransform.fromTranslate(self._corner.x(), self._corner.y())
        return placed.scale(self.zoom, self.zoom).translate(0.5, 0.5)

    def _in_sight(self, marks: Sequence[Mark]) -> list[Mark]:
        around = QRectF(self.rect()).adjusted(*(_LABEL_REACH * side for side in (-1, -1, 1, 1)))
        sight = self._transform().inverted()[0].mapRect(around)
        # Qt holds that a box with no width, as of an upright line, meets nothing.
        return [m for m in marks if sight.intersects(m.path.boundingRect().adjusted(0, 0, 1, 1))]

    def _paint_backdrop(self, painter: QPainter, page: QRectF, backdrop: Backdrop) -> None:
        level = backdrop.at_least(page.width() * self.devicePixelRatioF())
        across, down = page.width() / level.shape[1], page.height() / level.shape[0]
        seen = page.intersected(QRectF(self.rect())).translated(-page.topLeft())
        if seen.isEmpty():
            return
        left, top = int(seen.left() / across), int(seen.top() / down)
        part = level[top : math.ceil(seen.bottom() / down), left : math.ceil(seen.right() / across)]
        target = QRectF(left * across, top * down, part.shape[1] * across, part.shape[0] * down)
        # Close up, sharp pixels show where an edge really lies.
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, across < 4)
        painter.drawImage(target.translated(page.topLeft()), to_image(part))

    def _paint_mark(self, painter: QPainter, mark: Mark) -> None:
        colour = mark.colour.darker(170) if self._view is View.OUTLINE else mark.colour
        pen = unzoomed_pen(painter, colour, mark.width_px)
        pen.setStyle(Qt.PenStyle.DotLine if mark.dashed else Qt.PenStyle.SolidLine)
        if mark.tint and mark.edge and self._view is View.MASK:
            painter.fillPath(mark.path, QColor("#444" if mark.dashed else "white"))
        elif self._view is View.PICTURE or not mark.edge:
            painter.fillPath(mark.path, theme.faded(colour, mark.tint))
        if mark.edge:
            painter.strokePath(mark.path, pen)
        for handle in mark.handles:
            painter.setPen(unzoomed_pen(painter, QColor("black"), 1))
            painter.setBrush(mark.colour)
            painter.drawEllipse(QPointF(*handle), _HANDLE_PX / self.zoom, _HANDLE_PX / self.zoom)
            painter.setBrush(Qt.BrushStyle.NoBrush)

    def _paint_label(self, painter: QPainter, mark: Mark) -> None:
        painter.setFont(theme.styled(self.font(), bold=not mark.dashed))
        metrics, room = painter.fontMetrics(), self._transform().mapRect(mark.path.boundingRect())
        text = mark.label
        while ", " in text and metrics.horizontalAdvance(text) > room.width():
            text = text.rpartition(", ")[0]
        size = metrics.size(0, text)
        box = QRectF(0, 0, max(size.width() + 10, size.height() + 2), size.height() + 2)
        box.moveCenter(self.to_screen(mark.anchor))
        if max(room.width(), room.height()) < 3 * box.height():  # It would hide a small object.
            box.moveTop(room.bottom())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(mark.colour.lighter(115), 0.9))
        painter.drawRoundedRect(box, 9, 9)
        painter.setPen(QColor("black"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _labelled(marks: Sequence[Mark]) -> list[Mark]:
    """Labels would hide a crowded page, so plain numbers give way to those that say more."""
    marks = [mark for mark in marks if mark.label]
    if len(marks) <= _MOST_LABELS:
        return marks
    telling = [mark for mark in marks if not mark.label.isdigit() or mark.colour == theme.SELECTED]
    return sorted(telling, key=lambda mark: mark.colour != theme.SELECTED)[:_MOST_LABELS]
