"""A histogram or a scatter plot of the table's rows, on which a click opens one."""

from math import ceil, floor, log10, sqrt

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from leafgui.core.arrays import Array
from leafgui.gui.widgets import theme

_FEWEST_BARS, _MOST_BARS = 16, 40
_DOT_PX, _REACH_PX, _LOWEST_BAR_PX = 6, 10, 3
_CROWD = 2000
_ROOM = 0.05
_LEFT_PX, _FOOT_PX = 48, 20


class TraitPlot(QWidget):
    clicked = Signal(int)
    """The place of a row. Clicking a bar again gives the next of its rows."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Plot")
        self.setMinimumHeight(120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.marked: int | None = None
        self.show_values(np.empty(0), None)

    def show_values(self, across: Array, up: Array | None) -> None:
        """A value for each row, NaN if it has none. Without `up`, they make a histogram."""
        self._places = np.flatnonzero(np.isfinite(across if up is None else across + up))
        self._x, self._counts = across[self._places], None
        if up is None:
            bars = min(max(round(sqrt(len(self._x))), _FEWEST_BARS), _MOST_BARS)
            self._counts, self._edges = np.histogram(self._x, bars)
            self._bars = np.digitize(self._x, self._edges[1:-1])
            self._spans = _span(self._edges), (0.0, (1 + _ROOM) * max(self._counts.max(), 1))
        else:
            self._y = up[self._places]
            self._spans = _span(self._x), _span(self._y)
        self.update()

    def mark(self, place: int | None) -> None:
        if place != self.marked:
            self.marked = place
            self.update()

    def to_screen(self, x: Array | float, y: Array | float) -> tuple[Array, Array]:
        box, ((left, right), (low, high)) = self._box(), self._spans
        return (
            box.left() + (np.asarray(x) - left) / (right - left) * box.width(),
            box.bottom() - (np.asarray(y) - low) / (high - low) * box.height(),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if not len(self._x):
            return
        if self._counts is None:
            xs, ys = self.to_screen(self._x, self._y)
            gaps = np.hypot(xs - at.x(), ys - at.y())
            near = [int(self._places[gaps.argmin()])] if gaps.min() <= _REACH_PX else []
        else:
            bar = np.searchsorted(self.to_screen(self._edges, 0)[0], at.x()) - 1
            within = np.flatnonzero(self._bars == bar)
            oddest_first = np.argsort(-abs(self._x[within] - np.median(self._x)), kind="stable")
            near = self._places[within[oddest_first]].tolist()
        if near:
            after = near.index(self.marked) + 1 if self.marked in near else 0
            self.clicked.emit(near[after % len(near)])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.styled(self.font(), size=theme.SMALL))
            painter.setPen(theme.colours().quiet)
            if not len(self._x):
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Nothing to plot yet")
                return
            self._paint_axes(painter)
            marked = np.flatnonzero(self._places == self.marked)
            if self._counts is None:
                self._paint_dots(painter, marked)
            else:
                self._paint_bars(painter, self._counts, marked)

    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_LEFT_PX, theme.GAP, -theme.MARGIN, -_FOOT_PX)

    def _paint_axes(self, painter: QPainter) -> None:
        box, colours, flags = self._box(), theme.colours(), Qt.AlignmentFlag
        for tick in _ticks(*self._spans[1], least=0 if self._counts is None else 1):
            y = float(self.to_screen(0, tick)[1])
            painter.setPen(colours.line)
            painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
            painter.setPen(colours.quiet)
            beside = QRectF(0, y - _FOOT_PX / 2, _LEFT_PX - theme.TIGHT, _FOOT_PX)
            painter.drawText(beside, flags.AlignRight | flags.AlignVCenter, f"{tick:,.6g}")
        for tick in _ticks(*self._spans[0]):
            x = float(self.to_screen(tick, 0)[0])
            below = QRectF(x - _LEFT_PX, box.bottom(), 2 * _LEFT_PX, _FOOT_PX)
            painter.drawText(below, flags.AlignCenter, f"{tick:,.6g}")

    def _paint_bars(self, painter: QPainter, counts: Array, marked: Array) -> None:
        """A bar of one row among thousands is still high enough to see."""
        (edges, tops), foot = self.to_screen(self._edges, counts), self._box().bottom()
        for bar in np.flatnonzero(counts):
            top = min(tops[bar], foot - _LOWEST_BAR_PX)
            box = QRectF(QPointF(edges[bar], top), QPointF(edges[bar + 1] - 1, foot))
            painter.fillRect(
                box, theme.colours().accent if bar in self._bars[marked] else theme.LEAF
            )

    def _paint_dots(self, painter: QPainter, marked: Array) -> None:
        xs, ys = self.to_screen(self._x, self._y)
        self._paint_spots(painter, xs, ys, theme.LEAF)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colours().accent, 2))
        for at in marked:
            painter.drawEllipse(QPointF(xs[at], ys[at]), _DOT_PX, _DOT_PX)

    def _paint_spots(self, painter: QPainter, xs: Array, ys: Array, colour: QColor) -> None:
        if len(self._x) > _CROWD:  # Small squares, one to a spot, keep a crowd quick to paint.
            spots = 2 * np.unique(np.round(xs / 2) + 1j * np.round(ys / 2))
            painter.setPen(QPen(colour, _DOT_PX / 2))
        else:
            spots = xs + 1j * ys
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = QPen(theme.faded(colour, 0.8), _DOT_PX)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
        painter.drawPoints([QPointF(spot.real, spot.imag) for spot in spots.tolist()])


def _span(values: Array) -> tuple[float, float]:
    low, high = (float(values.min()), float(values.max())) if len(values) else (0, 1)
    room = _ROOM * (high - low or abs(high) or 1)
    return low - room, high + room


def _ticks(low: float, high: float, least: float = 0) -> list[float]:
    """Up to five round values, at least `least` apart."""
    rough = max((high - low) / 5, least)
    power = 10.0 ** floor(log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    return [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
