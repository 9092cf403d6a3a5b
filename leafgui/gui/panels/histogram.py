"""The grey-level histogram, with a handle on the threshold."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from leafgui.core.segmentation.method import Histogram
from leafgui.gui.widgets import theme

_RAMP_PX = 6


class HistogramView(QWidget):
    dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(56)
        self.setAccessibleName("Grey-level histogram")
        self.setToolTip("How many pixels have each grey level. Drag to move the threshold.")
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._histogram: Histogram | None = None

    def show_histogram(self, histogram: Histogram | None) -> None:
        self._histogram = histogram
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged.emit(int(np.clip(event.position().x() / self.width() * 256, 0, 255)))

    def paintEvent(self, event: QPaintEvent) -> None:
        floor, step = self.height() - _RAMP_PX, self.width() / 256
        ramp = QLinearGradient(0, 0, self.width(), 0)
        ramp.setStops([(0, QColor("black")), (1, QColor("white"))])
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            painter.fillRect(0, floor, self.width(), _RAMP_PX, ramp)
            if not self._histogram:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # Roots, or the paper's peak would flatten the leaves'.
            heights = np.sqrt(self._histogram.counts / self._histogram.counts.max()) * (floor - 4)
            tops = [QPointF((i + 0.5) * step, floor - h) for i, h in enumerate(heights.tolist())]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(self.palette().text().color(), 0.45))
            painter.drawPolygon([QPointF(0, floor), *tops, QPointF(self.width(), floor)])
            x = (self._histogram.level + 1) * step
            painter.setPen(QPen(theme.colours().accent, 2))
            painter.setBrush(theme.colours().accent)
            painter.drawLine(QPointF(x, 0), QPointF(x, self.height()))
            painter.drawRoundedRect(QRectF(x - 4, floor / 2 - 9, 8, 18), 3, 3)
