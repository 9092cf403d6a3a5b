"""Tools that collect a gesture and hand it over. They know nothing of leaves."""

from collections.abc import Callable, Sequence
from math import dist

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPolygonF

from leafgui.core.arrays import Box, Point
from leafgui.core.geometry.outline import area
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import unzoomed_pen

Polyline = tuple[Point, ...]

_STEP_PX = 2
_SMALLEST_BOX_PX = 8
_RADII_PX = 2, 80


class Freehand(Tool):
    """Follows a drag, with a point for every few pixels on the screen."""

    def __init__(self) -> None:
        self._points: list[Point] = []

    def move(self, point: Point, zoom: float) -> None:
        if self._points and dist(point, self._points[-1]) * zoom >= _STEP_PX:
            self._points.append(point)


class Stroke(Freehand):
    """A freehand line. Its radius is fixed on the screen, so zooming in makes it finer."""

    def __init__(
        self, on_stroke: Callable[[Polyline, float], object], colour: QColor, radius_px: float = 1
    ) -> None:
        super().__init__()
        self.radius_px = radius_px
        self._on_stroke = on_stroke
        self._colour = colour
        self._cursor_at: Point | None = None

    def resize(self, factor: float) -> None:
        self.radius_px = min(max(self.radius_px * factor, _RADII_PX[0]), _RADII_PX[1])

    def press(self, point: Point, zoom: float) -> None:
        self._points = [point]

    def move(self, point: Point, zoom: float) -> None:
        self._cursor_at = point
        super().move(point, zoom)

    def release(self, point: Point, zoom: float) -> None:
        points, self._points = self._points, []
        if points:
            self._on_stroke(_rounded([*points, point]), round(self.radius_px / zoom, 1))

    def reset(self) -> None:
        self._points, self._cursor_at = [], None

    def paint(self, painter: QPainter, zoom: float) -> None:
        _draw_path(painter, self._points, theme.faded(self._colour), 2 * self.radius_px)
        if self._cursor_at:
            _take_pen(painter, self._colour, 1)
            radius = self.radius_px / zoom
            painter.drawEllipse(QPointF(*self._cursor_at), radius, radius)


class _Drag(Tool):
    """Follows the two ends of a drag."""

    def __init__(self) -> None:
        self._ends: list[Point] = []

    def press(self, point: Point, zoom: float) -> None:
        self._ends = [point, point]

    def move(self, point: Point, zoom: float) -> None:
        if self._ends:
            self._ends[1] = point


class Line(_Drag):
    def __init__(self, on_line: Callable[[Point, Point], object]) -> None:
        self._on_line = on_line
        super().__init__()

    def release(self, point: Point, zoom: float) -> None:
        if self._ends:
            start, end = _rounded([self._ends[0], point])
            self._on_line(start, end)
        self.reset()

    def reset(self) -> None:
        self._ends = []

    def paint(self, painter: QPainter, zoom: float) -> None:
        _draw_path(painter, self._ends, theme.GUIDE, 2)


class Loop(Freehand):
    """A freehand line that closes itself. With Shift it is a negative one."""

    def __init__(self, on_loop: Callable[[Polyline, bool], object]) -> None:
        super().__init__()
        self._on_loop = on_loop
        self._positive = True

    def press(self, point: Point, zoom: float) -> None:
        self._points, self._positive = [point], not _is_shifted()

    def release(self, point: Point, zoom: float) -> None:
        points, self._points = [*self._points, point], []
        if len(points) > 2 and abs(area(np.array(points))) * zoom**2 >= _SMALLEST_BOX_PX**2:
            self._on_loop(_rounded(points), self._positive)

    def reset(self) -> None:
        self._points = []

    def paint(self, painter: QPainter, zoom: float) -> None:
        colour = theme.SELECTED if self._positive else theme.STALK
        _draw_shape(painter, QPolygonF([QPointF(*point) for point in self._points]), colour)


class BoxOrClick(_Drag):
    """A drag makes a box. One that is too small for that is a click."""

    def __init__(
        self, on_box: Callable[[Box], object], on_click: Callable[[Point], object]
    ) -> None:
        self._on_box = on_box
        self._on_click = on_click
        super().__init__()

    def release(self, point: Point, zoom: float) -> None:
        ends, self._ends = self._ends, []
        if ends and dist(ends[0], point) * zoom < _SMALLEST_BOX_PX:
            self._on_click(point)
        elif ends:
            box = _spanned([ends[0], point]).toRect()
            self._on_box((box.x(), box.y(), box.width(), box.height()))

    def reset(self) -> None:
        self._ends = []

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self._ends:
            _draw_shape(painter, QPolygonF(_spanned(self._ends)), theme.REJECTED)


class Clicks(Tool):
    """A fixed number of points, each of which `snap` may move."""

    drags = False

    def __init__(
        self,
        count: int,
        on_clicks: Callable[[Polyline], object],
        snap: Callable[[Point], Point] = lambda point: point,
    ) -> None:
        self._count = count
        self._on_clicks = on_clicks
        self._snap = snap
        self._points: list[Point] = []

    def release(self, point: Point, zoom: float) -> None:
        self._points.append(self._snap(point))
        if len(self._points) == self._count:
            self._on_clicks(_rounded(self._points))
            self.reset()

    def reset(self) -> None:
        self._points = []

    def paint(self, painter: QPainter, zoom: float) -> None:
        _draw_path(painter, self._points, theme.GUIDE, 1)
        for point in self._points:
            _draw_path(painter, [point], theme.GUIDE, 9)


class BoxAndStrokes(Tool):
    """A drag makes a box. One that starts in `box()` is a stroke, and with Shift a negative one."""

    def __init__(
        self,
        box: Callable[[], Box | None],
        on_box: Callable[[Box], object],
        on_stroke: Callable[[Polyline, bool], object],
    ) -> None:
        self._box = box
        self._on_box = on_box
        self._on_stroke = on_stroke
        self._points: list[Point] = []
        self._boxing = self._positive = True

    def press(self, point: Point, zoom: float) -> None:
        box = self._box()
        self._boxing = box is None or not QRectF(*box).contains(*point)
        self._positive = not _is_shifted()
        self._points = [point]

    def move(self, point: Point, zoom: float) -> None:
        if self._points:
            self._points.append(point)

    def release(self, point: Point, zoom: float) -> None:
        if self._points:
            self._points.append(point)
            box = _spanned(self._points).toRect()
            if not self._boxing:
                self._on_stroke(_rounded(self._points), self._positive)
            elif min(box.width(), box.height()) * zoom >= _SMALLEST_BOX_PX:
                self._on_box((box.x(), box.y(), box.width(), box.height()))
        self.reset()

    def reset(self) -> None:
        self._points = []

    def paint(self, painter: QPainter, zoom: float) -> None:
        _take_pen(painter, theme.GUIDE, 2)
        if self._points and self._boxing:
            painter.drawRect(_spanned(self._points))
        elif box := self._box():
            painter.drawRect(QRectF(*box))
            _draw_path(painter, self._points, theme.LEAF if self._positive else theme.STALK, 5)


def _is_shifted() -> bool:
    return bool(QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)


def _spanned(points: Sequence[Point]) -> QRectF:
    return QRectF(QPointF(*points[0]), QPointF(*points[-1])).normalized()


def _rounded(points: Sequence[Point]) -> Polyline:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def _take_pen(painter: QPainter, colour: QColor, width_px: float) -> None:
    pen = unzoomed_pen(painter, colour, width_px)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)


def _draw_shape(painter: QPainter, shape: QPolygonF, colour: QColor) -> None:
    for ink, width_px in (theme.CASING, 3), (colour, 1.5):
        _take_pen(painter, ink, width_px)
        painter.drawPolygon(shape)


def _draw_path(painter: QPainter, points: Sequence[Point], colour: QColor, width_px: float) -> None:
    _take_pen(painter, colour, width_px)
    if len(points) == 1:
        painter.drawPoint(QPointF(*points[0]))
    elif points:
        painter.drawPolyline([QPointF(*point) for point in points])
