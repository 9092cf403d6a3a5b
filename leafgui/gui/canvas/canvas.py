"""The picture view: zoom, pan, marks and one tool."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from leafgui.core.arrays import Box, Point
from leafgui.core.scale import Scale
from leafgui.gui.canvas.layer import MarkLayer
from leafgui.gui.canvas.marks import Backdrop, Caption, Mark
from leafgui.gui.canvas.painting import View, paint_caption, paint_hatching, paint_marks
from leafgui.gui.canvas.scale_bar import paint_scale_bar
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import to_image

_MOST_ZOOM = 32
_FIT = 0.96
_REST_MS = 150
_INSET_PX = 10
_HOVERED_PX = 2.2


class Canvas(QWidget):
    zoomed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Picture")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.backdrop: Backdrop | None = None
        self.scale: Scale | None = None
        self.hatched: Sequence[Box] = ()
        self.describe: Callable[[Mark], Caption] = lambda mark: Caption(mark.tip)
        """Gives the caption of the mark under the cursor."""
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
        self._layer = MarkLayer()
        self._hovered: Mark | None = None
        self._cursor_at: QPointF | None = None
        self._moving = QTimer(self, singleShot=True, interval=_REST_MS)
        self._moving.timeout.connect(self.update)

    @property
    def marks(self) -> Sequence[Mark]:
        return self._layer.marks

    @property
    def has_marks_on_screen(self) -> bool:
        return bool(self.marks) and self._layer.is_painted

    @property
    def caption(self) -> Caption:
        return self.describe(self._hovered) if self._hovered else Caption()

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
        self._regions = regions
        if marks != self.marks:
            self._layer.show_marks(marks)
            self._hover(self._cursor_at)
        self.update()

    def show_scale(self, scale: Scale | None) -> None:
        self.scale = scale
        self.update()

    def show_hatched(self, boxes: Sequence[Box]) -> None:
        self.hatched = boxes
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
        self._hover(self._cursor_at)
        self.update()

    def fit(self) -> None:
        zoom = self._fitting_zoom()
        spare = self.size().toSizeF() - self._picture_size() * zoom
        self._place(QPointF(spare.width(), spare.height()) / 2, zoom, fitted=True)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        zoom = min(max(self.zoom * factor, self._fitting_zoom() / 2), max(_MOST_ZOOM, self.zoom))
        self._place(about - (about - self._corner) * (zoom / self.zoom), zoom)

    def to_screen(self, point: Point) -> QPointF:
        return self._transform().map(QPointF(*point))

    def to_picture(self, position: QPointF) -> Point:
        point = self._transform().inverted()[0].map(position)
        return point.x(), point.y()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            sight, placing = QRectF(self.rect()), self._transform()
            painter.fillRect(sight, theme.colours().backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.backdrop:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(sight.adjusted(40, 0, -40, 0), flags, self.message)
                return
            self._paint_page(painter)
            if self._shows_marks:
                for x, y, width, height in self.hatched:
                    box = QRectF(x - 0.5, y - 0.5, width, height)
                    paint_hatching(painter, placing.mapRect(box), sight)
                if self._hovered and self._view is View.PICTURE:
                    raised = replace(self._hovered, width_px=_HOVERED_PX)
                    paint_marks(painter, [raised], self._view, placing)
                moving = self._moving.isActive()
                self._layer.paint(
                    painter, self, placing, self._view, badges=self._overlays, moving=moving
                )
            painter.setTransform(placing)
            self._tool.paint(painter, self.zoom)
            painter.resetTransform()
            if self._overlays:
                corner = QPointF(_INSET_PX, _INSET_PX)  # Notices float over the lower edge.
                paint_scale_bar(painter, corner, self.scale, self.zoom)
            if self.caption.text and self._cursor_at is not None:
                paint_caption(painter, self.caption, self._cursor_at, sight)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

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
                self._place(self._corner + moved, self.zoom)
                self._pressed_at = event.position()
        else:
            self._hover(event.position())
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

    @property
    def _shows_marks(self) -> bool:
        return self._overlays or self._view is not View.PICTURE

    def _hover(self, position: QPointF | None) -> None:
        """A tool that draws needs a clear view, so it brings no caption."""
        before, self._cursor_at, self._hovered = self._hovered, position, None
        if position is not None and self._shows_marks and not self._tool.drags:
            self._hovered = self._layer.at(self.to_picture(position))
        if before or self._hovered:
            self.update()

    def _place(self, corner: QPointF, zoom: float, *, fitted: bool = False) -> None:
        self._corner, self.zoom, self._fitted = corner, zoom, fitted
        self._moving.start()
        self._hover(None)
        self.zoomed.emit(zoom)
        self.update()

    def _paint_page(self, painter: QPainter) -> None:
        page = QRectF(self._corner, self._picture_size() * self.zoom)
        if shown := {View.PICTURE: self.backdrop, View.MASK: self._regions}.get(self._view):
            self._paint_backdrop(painter, page, shown)
        else:
            blank = Qt.GlobalColor.black if self._view is View.MASK else Qt.GlobalColor.white
            painter.fillRect(page, blank)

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
