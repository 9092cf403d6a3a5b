"""Reshaping a line by dragging it, or drawing a new one."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from leafgui.core.arrays import Point, Points
from leafgui.core.herbivory.redrawing import pulled
from leafgui.gui.canvas.bite_marks import open_path
from leafgui.gui.canvas.gestures import Freehand
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import unzoomed_pen

_GRIP_PX, _LEAST_DRAG_PX = 7, 4


class PullOrDraw(Freehand):
    """A drag pulls the line that `line_at` finds within some reach of its start, or else draws one.

    `on_line` is given the new line, and the one that was pulled if there was one.
    """

    def __init__(
        self,
        line_at: Callable[[Point, float], Points | None],
        on_line: Callable[[Points, Points | None], object],
        on_click: Callable[[Point], object],
    ) -> None:
        super().__init__()
        self._line_at = line_at
        self._on_line = on_line
        self._on_click = on_click
        self._held: Points | None = None

    def press(self, point: Point, zoom: float) -> None:
        self._points, self._held = [point], self._line_at(point, _GRIP_PX / zoom)

    def release(self, point: Point, zoom: float) -> None:
        if not self._points:
            return
        self._points.append(point)
        is_drag = np.ptp(self._points, axis=0).max() * zoom >= _LEAST_DRAG_PX
        line, held = self._line(), self._held
        self.reset()
        if is_drag:
            self._on_line(line, held)
        else:
            self._on_click(point)

    def reset(self) -> None:
        self._points, self._held = [], None

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self._points:
            painter.strokePath(open_path([self._line()]), unzoomed_pen(painter, theme.GUIDE, 2))

    def _line(self) -> Points:
        if self._held is None:
            return np.array(self._points)
        return pulled(self._held, self._points[0], self._points[-1])
