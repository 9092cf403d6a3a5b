"""Dragging the handles of a mark."""

from collections.abc import Callable, Sequence
from math import dist

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from leafgui.core.arrays import Point
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import unzoomed_pen

_GRIP_PX, _LEAST_DRAG_PX = 9, 3


class ClickOrDrag(Tool):
    """A click, unless it drags one of the `handles`, which are the ends of lines, pair by pair."""

    cursor = Qt.CursorShape.ArrowCursor
    drags = False

    def __init__(
        self,
        on_click: Callable[[Point], object],
        handles: Callable[[], Sequence[Point]],
        on_drag: Callable[[int, Point], object],
    ) -> None:
        self._on_click = on_click
        self._handles = handles
        self._on_drag = on_drag
        self._shown: Sequence[Point] = ()
        self._held = 0
        self._pressed_at = self._at = (0.0, 0.0)

    def press(self, point: Point, zoom: float) -> None:
        self._shown, self._pressed_at, self._at = self._handles(), point, point
        gaps = [dist(point, handle) * zoom for handle in self._shown]
        self.drags = min(gaps, default=_GRIP_PX) < _GRIP_PX
        self._held = gaps.index(min(gaps)) if gaps else 0

    def move(self, point: Point, zoom: float) -> None:
        self._at = point

    def release(self, point: Point, zoom: float) -> None:
        dragged = self.drags and dist(point, self._pressed_at) * zoom >= _LEAST_DRAG_PX
        self.reset()
        if not dragged:
            self._on_click(point)
        elif self._handles() == self._shown:  # A key may have chosen another leaf meanwhile.
            self._on_drag(self._held, point)

    def reset(self) -> None:
        self.drags = False

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self.drags:
            painter.setPen(unzoomed_pen(painter, theme.GUIDE, 2))
            painter.drawLine(QPointF(*self._shown[self._held ^ 1]), QPointF(*self._at))
