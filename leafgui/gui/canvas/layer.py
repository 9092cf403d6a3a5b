"""The marks over a picture, painted once and kept, since a page may hold thousands."""

import time
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from leafgui.core.arrays import Point
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.canvas.painting import CROWD, View, paint_badges, paint_handles, paint_marks

_BADGE_REACH_PX = 100
_LEAST_DETAIL_PX = 28
_CROWD_A_STEP = 16
_SLICE_S = 0.015


class MarkLayer:
    """Many marks are painted over several frames. Until they are done, the last ones stand in."""

    def __init__(self) -> None:
        self._pixmap, self._placing = QPixmap(), QTransform()
        """What was last painted whole, and how the picture lay then."""
        self._painting: Iterator[None] = iter(())
        self._painting_at = QTransform()
        self._crowded = False
        self.show_marks(())

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks, self.is_painted = marks, False
        corners = np.array([mark.corners for mark in marks]).reshape(-1, 4)
        self._starts, self._stops = corners[:, :2], corners[:, 2:]
        self._painted_for: object = None
        if not marks:
            self._pixmap = QPixmap()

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
        is_stale = placing != self._painting_at and not (moving and self._crowded)
        if is_stale or wanted != self._painted_for:
            self._painted_for, self._painting_at = wanted, placing
            self._painting = self._repaint(widget, placing, view, badges)
        end = time.thread_time() + _SLICE_S
        self.is_painted = not any(time.thread_time() > end for _ in self._painting)
        if not self.is_painted:
            QTimer.singleShot(0, widget, widget.update)
        painter.save()
        if placing != self._placing:
            painter.setTransform(self._placing.inverted()[0] * placing)
        painter.drawPixmap(0, 0, self._pixmap)
        painter.restore()

    def _repaint(
        self, widget: QWidget, placing: QTransform, view: View, badges: bool
    ) -> Iterator[None]:
        """It yields where it may be broken off."""
        reach, zoom = _BADGE_REACH_PX, placing.m11()
        around = QRectF(widget.rect()).adjusted(-reach, -reach, reach, reach)
        marks = [
            mark
            for mark in self._meeting(placing.inverted()[0].mapRect(around))
            if not mark.detail or mark.span_px * zoom >= _LEAST_DETAIL_PX
        ]
        self._crowded = len(marks) > CROWD
        pixmap = QPixmap(widget.size() * widget.devicePixelRatioF())
        pixmap.setDevicePixelRatio(widget.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        at_once = _CROWD_A_STEP if self._crowded else 1
        for start in range(0, len(marks), at_once):
            if start:
                yield
            with _smooth_painter(pixmap) as painter:
                step = marks[start : start + at_once]
                paint_marks(painter, step, view, placing, self._crowded)
        with _smooth_painter(pixmap) as painter:
            painter.setFont(widget.font())
            paint_handles(painter, marks, placing)
            if badges:
                paint_badges(painter, marks, placing)
        self._pixmap, self._placing = pixmap, placing

    def _meeting(self, box: QRectF) -> list[Mark]:
        start, stop = (box.left(), box.top()), (box.right(), box.bottom())
        meets = ((self._starts <= stop) & (self._stops >= start)).all(axis=1)
        return [self.marks[place] for place in np.flatnonzero(meets).tolist()]


def _smooth_painter(pixmap: QPixmap) -> QPainter:
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter
