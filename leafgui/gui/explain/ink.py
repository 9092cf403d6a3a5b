"""Drawing on a slide, in units that grow with the screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from leafgui.core.arrays import Point, Points, Vector
from leafgui.gui.explain.trial import Knob
from leafgui.gui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
MIDDLE = Qt.AlignmentFlag.AlignCenter
LINE = 28
"""The height of a line of small text."""

_GAP = 24
_THIN_BAR = 5
_SMALLEST_TYPE = 9
_LAMP_RADIUS = 14


@dataclass(frozen=True)
class Handle:
    """A part of a slide that turns a knob, to the `value` of the path that the mouse has taken.

    The path is in shares of the box. A `pen` shows its path, and turns the knob when it is lifted.
    """

    box: QRectF
    knob: Knob
    value: Callable[[Sequence[Point]], object]
    cursor: Qt.CursorShape = Qt.CursorShape.PointingHandCursor
    pen: bool = False

    def share(self, place: QPointF) -> Point:
        offset = place - self.box.topLeft()
        x, y = offset.x() / self.box.width(), offset.y() / self.box.height()
        return min(max(x, 0), 1), min(max(y, 0), 1)


class Ink:
    """A painter with the theme's colours: `accent` and `second` stand out on the slide."""

    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        self.handles: list[Handle] = []
        self.plain = theme.colours().text
        self.faint = theme.faded(self.plain, 0.3)
        self.accent = theme.colours().accent
        self.second = theme.LEAF if theme.colours() is theme.DARK else theme.DEEP_BLUE

    def signed(self, value: float) -> QColor:
        return self.accent if value >= 0 else self.second

    def button(self, box: QRectF, knob: Knob, value: object) -> None:
        """A click in the box turns a knob to this value."""
        self.handles.append(Handle(box, knob, lambda _: value))

    def text(
        self,
        box: QRectF,
        words: str,
        size: int = 17,
        align: Qt.AlignmentFlag = MIDDLE,
        colour: QColor | None = None,
        *,
        bold: bool = False,
        italic: bool = False,
    ) -> None:
        """Wrapped, and in smaller type if it would not fit."""
        font, flags = self.painter.font(), align.value | Qt.TextFlag.TextWordWrap.value
        font.setBold(bold)
        font.setItalic(italic)
        for tried in range(size, _SMALLEST_TYPE - 1, -1):
            font.setPixelSize(tried)
            self.painter.setFont(font)
            needed = self.painter.boundingRect(box, flags, words)
            if needed.height() <= box.height() and needed.width() <= box.width():
                break
        self.painter.setPen(colour or self.plain)
        self.painter.drawText(box, flags, words)

    def captioned(self, box: QRectF, words: str, colour: QColor | None = None) -> QRectF:
        """Write along the foot of a box, and return the rest of it."""
        self.text(QRectF(box.x(), box.bottom() - LINE, box.width(), LINE), words, colour=colour)
        return box.adjusted(0, 0, 0, -LINE - 2)

    def image(self, box: QRectF, image: QImage) -> QRectF:
        """As large as fits, in a thin frame; returns where it went."""
        target = fitted(box, image.size().toSizeF())
        self.painter.drawImage(target, image)
        self.frame(target, self.faint, 1)
        return target

    def frame(self, box: QRectF, colour: QColor, width: float) -> None:
        self._use(colour, width)
        self.painter.drawRect(box)

    def ring(self, box: QRectF) -> None:
        self._use(self.faint, 2)
        self.painter.drawEllipse(box)

    def line(self, points: QPolygonF, colour: QColor, width: float = 3) -> None:
        self._use(colour, width)
        # Qt strokes a long, wide, smooth polyline far more slowly than its pieces.
        corners = points.toList()
        for start in range(0, len(corners) - 1, 16):
            self.painter.drawPolyline(corners[start : start + 17])

    def rule(self, start: QPointF, end: QPointF, colour: QColor, width: float = 1) -> None:
        self._use(colour, width)
        self.painter.drawLine(start, end)

    def fill(self, points: QPolygonF, colour: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        self.painter.drawPolygon(points)

    def dot(self, centre: QPointF, colour: QColor, radius: float = 7) -> None:
        self._use(QColor("white"), radius / 4)
        self.painter.setBrush(colour)
        self.painter.drawEllipse(centre, radius, radius)

    def lamp(self, centre: QPointF, value: float) -> None:
        """Unlit at 0, and brightest at 1 or −1."""
        self._use(theme.colours().quiet, 1.5)
        for colour in (theme.colours().surface, theme.faded(self.signed(value), abs(value))):
            self.painter.setBrush(colour)
            self.painter.drawEllipse(centre, _LAMP_RADIUS, _LAMP_RADIUS)

    def bars(
        self, box: QRectF, values: Vector, dots: Vector | None = None
    ) -> Callable[[float], float]:
        """Heights are square roots, or a few values would dwarf the rest. Returns a value's y."""
        heights = np.sqrt(values)
        top = 1.06 * max(heights.max(), 1e-9, 0 if dots is None else np.sqrt(dots).max())
        pitch, unit, zero = box.width() / len(values), box.height() / top, box.bottom()
        # Thin bars overlap, since gaps under a pixel wide show as stripes.
        width = 0.8 * pitch if pitch > _THIN_BAR else pitch + 1
        for place, height in enumerate(heights.tolist()):
            bar = QRectF(box.x() + (place + 0.1) * pitch, zero, width, -height * unit)
            self.painter.fillRect(bar.normalized(), self.accent)
        self.rule(QPointF(box.left(), zero), QPointF(box.right(), zero), self.plain)
        if dots is not None:
            for place, height in enumerate(np.sqrt(dots).tolist()):
                centre = QPointF(box.x() + (place + 0.5) * pitch, zero - height * unit)
                self.dot(centre, self.second, min(max(0.42 * pitch, 2), 7))
        return lambda value: float(zero - np.sqrt(value) * unit)

    def _use(self, colour: QColor, width: float) -> None:
        pen = QPen(colour, width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)


def columns(box: QRectF, shares: Sequence[float] = (1, 1)) -> list[QRectF]:
    unit, left, boxes = (box.width() - _GAP * (len(shares) - 1)) / sum(shares), box.x(), []
    for share in shares:
        boxes.append(QRectF(left, box.y(), share * unit, box.height()))
        left += share * unit + _GAP
    return boxes


def fitted(box: QRectF, size: QSizeF) -> QRectF:
    target = QRectF(QPointF(), size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    target.moveCenter(box.center())
    return target


def placing(source: QRectF, box: QRectF) -> QTransform:
    """Carries `source` to the middle of a box, as large as fits."""
    zoom = fitted(box, source.size()).width() / source.width()
    moved = QTransform.fromTranslate(box.center().x(), box.center().y()).scale(zoom, zoom)
    return moved.translate(-source.center().x(), -source.center().y())


def polygon(points: Points, *, closed: bool = True) -> QPolygonF:
    corners = [QPointF(x, y) for x, y in points.tolist()]
    return QPolygonF(corners + corners[:1] if closed else corners)
