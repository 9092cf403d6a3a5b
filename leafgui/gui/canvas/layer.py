"""The marks over a picture, painted once and kept, since a page may hold thousands."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from leafgui.core.arrays import Point
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.canvas.painting import CROWD, View, paint_badges, paint_marks

_BADGE_REACH_PX = 100
_LEAST_DETAIL_PX = 28


class MarkLayer:
    def __init__(self, marks: Sequence[Mark] = ()) -> None:
        self.marks = marks
        corners = np.array([mark.corners for mark in marks]).reshape(-1, 4)
        self._starts, self._stops = corners[:, :2], corners[:, 2:]
        self._pixmap = QPixmap()
        self._placing = QTransform()
        self._painted_for: object = None
        self._crowded = False

    def at(self, point: Point) -> Mark | None:
        """The topmost mark under a point that has something to tell."""
        near = self._meeting(QRectF(*point, 0, 0))
        telling = (mark for mark in reversed(near) if mark.tip or mark.number is not None)
        return next((mark for mark in telling if mark.path.contains(QPointF(*point))), None)

    def paint(
        self,
        painter: QPainter,
        widget: QWidget,
        placing: QTransform,
        view: View,
        *,
        badges: bool,
        moving: bool,
    ) -> None:
        """While the view is `moving`, a crowd is only shifted and stretched along with it."""
        wanted = widget.size(), widget.devicePixelRatioF(), view, badges
        is_stale = placing != self._placing and not (moving and self._crowded)
        if is_stale or wanted != self._painted_for:
            self._painted_for, self._placing = wanted, placing
            self._repaint(widget, view, badges)
        painter.save()
        if placing != self._placing:
            painter.setTransform(self._placing.inverted()[0] * placing)
        painter.drawPixmap(0, 0, self._pixmap)
        painter.restore()

    def _repaint(self, widget: QWidget, view: View, badges: bool) -> None:
        reach, zoom = _BADGE_REACH_PX, self._placing.m11()
        around = QRectF(widget.rect()).adjusted(-reach, -reach, reach, reach)
        marks = [
            mark
            for mark in self._meeting(self._placing.inverted()[0].mapRect(around))
            if not mark.detail or mark.span_px * zoom >= _LEAST_DETAIL_PX
        ]
        self._crowded = len(marks) > CROWD
        self._pixmap = QPixmap(widget.size() * widget.devicePixelRatioF())
        self._pixmap.setDevicePixelRatio(widget.devicePixelRatioF())
        self._pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(self._pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(widget.font())
            paint_marks(painter, marks, view, self._placing)
            if badges:
                paint_badges(painter, marks, self._placing)

    def _meeting(self, box: QRectF) -> list[Mark]:
        start, stop = (box.left(), box.top()), (box.right(), box.bottom())
        meets = ((self._starts <= stop) & (self._stops >= start)).all(axis=1)
        return [self.marks[place] for place in np.flatnonzero(meets).tolist()]
