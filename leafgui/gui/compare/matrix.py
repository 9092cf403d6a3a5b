"""A confusion matrix whose names stay in view as it scrolls. Only cells in view are painted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from leafgui.core.evaluation.confusion import Confusion, Mistake
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip
from leafgui.plots.confusion import cell_colours

_NAMES_PX, _TOP_PX, _GAP = 170, 110, 5
_READABLE_PX, _LARGEST_PX = 18, 56
_LEAST_NAMED_PX, _LEAST_COUNTED_PX = 8, 14
_STEPS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


@dataclass(frozen=True, eq=False)
class Cells:
    """All that is slow to work out about a confusion, made on a worker."""

    confusion: Confusion
    image: QImage
    mistakes: Sequence[Mistake]

    @classmethod
    def of(cls, confusion: Confusion) -> "Cells":
        colours, side = cell_colours(confusion), len(confusion.counts)
        image = QImage(colours.tobytes(), side, side, QImage.Format.Format_RGBA8888).copy()
        return cls(confusion, image, confusion.mistakes())

    def words(self, truth: int, answer: int, written: Callable[[str], str] = str) -> str:
        """`written` gives each name its markup."""
        names, confusion = self.confusion.leaves.names, self.confusion
        what = "named rightly" if truth == answer else f"taken for {written(names[answer])}"
        count, tests = confusion.counts[truth, answer], confusion.tests[truth]
        return f"{written(names[truth])}, {what} in {count:,} of {tests:,} tests"


class ConfusionMatrix(QAbstractScrollArea):
    chosen = Signal(int, int)
    """The true species and the answer."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusion matrix")
        self.cells: Cells | None = None
        self.current = 0, 0
        self._whole = True
        self._side = 1.0

    def show_cells(self, cells: Cells | None) -> None:
        self.cells, self.current = cells, (0, 0)
        self._lay_out()

    def set_whole(self, whole: bool) -> None:
        self._whole = whole
        self._lay_out()
        self._reveal()

    def choose(self, truth: int, answer: int) -> None:
        if self.cells and 0 <= truth < self._count and 0 <= answer < self._count:
            self.current = truth, answer
            self.setAccessibleDescription(self.cells.words(truth, answer))
            self._reveal()
            self.chosen.emit(truth, answer)

    def box(self, truth: int, answer: int) -> QRectF:
        """Where a cell is in the viewport."""
        left = _NAMES_PX + answer * self._side - self.horizontalScrollBar().value()
        top = _TOP_PX + truth * self._side - self.verticalScrollBar().value()
        return QRectF(left, top, self._side, self._side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position()):
            self.choose(*cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.choose(self.current[0] + step[0], self.current[1] + step[1])
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.cells:
            cell = self._cell_at(QPointF(event.pos()))
            words = self.cells.words(*cell) if cell else ""
            QToolTip.showText(event.globalPos(), plain_tip(words), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cells:
            return
        area, last = self._area(), self._count - 1
        rows = self._in_view(self.verticalScrollBar().value(), area.height())
        columns = self._in_view(self.horizontalScrollBar().value(), area.width())
        grid, current = self.box(0, 0).united(self.box(last, last)), self.box(*self.current)
        ink = theme.colours().text
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme.colours().surface)
            self._paint_names(painter, self.cells.confusion.leaves.names, rows, columns)
            painter.setClipRect(area)
            band = theme.faded(ink, 0.07)
            painter.fillRect(grid, theme.faded(ink, 0.03))
            painter.fillRect(QRectF(grid.left(), current.top(), grid.width(), self._side), band)
            painter.fillRect(QRectF(current.left(), grid.top(), self._side, grid.height()), band)
            painter.drawImage(grid, self.cells.image)
            if self._side >= _LEAST_COUNTED_PX:
                self._paint_counts(painter, self.cells.confusion, rows, columns)
            painter.setPen(QPen(ink, 2))
            painter.drawRect(current)

    @property
    def _count(self) -> int:
        return self.cells.image.width() if self.cells else 1

    def _area(self) -> QRectF:
        return QRectF(self.viewport().rect()).adjusted(_NAMES_PX, _TOP_PX, 0, 0)

    def _lay_out(self) -> None:
        area = self._area()
        fitting = max(1, min(area.width(), area.height()) - _GAP) / self._count
        self._side = min(fitting if self._whole else max(fitting, _READABLE_PX), _LARGEST_PX)
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        for bar, room in zip(bars, (area.width(), area.height()), strict=True):
            bar.setRange(0, max(0, round(self._count * self._side - room)))
            bar.setPageStep(round(room))
            bar.setSingleStep(_READABLE_PX)
        self.viewport().update()

    def _reveal(self) -> None:
        box, area = self.box(*self.current), self._area()
        if not area.contains(box):
            offset = (box.center() - area.center()).toPoint()
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + offset.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + offset.y())
        self.viewport().update()

    def _in_view(self, scrolled: int, room: float) -> range:
        end = min(self._count, int((scrolled + room) / self._side) + 1)
        return range(int(scrolled / self._side), end)

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        offset = (point - self.box(0, 0).topLeft()) / self._side
        cell = int(offset.y()), int(offset.x())
        return cell if self._area().contains(point) and max(cell) < self._count else None

    def _paint_names(
        self, painter: QPainter, names: Sequence[str], rows: range, columns: range
    ) -> None:
        """Where there is no room for all, only the current cell's two are shown."""
        corner = QRectF(_GAP, _GAP, _NAMES_PX - 3 * _GAP, _TOP_PX - 3 * _GAP)
        painter.drawText(corner, Qt.AlignmentFlag.AlignRight, "Taken for →")
        painter.drawText(corner, Qt.AlignmentFlag.AlignBottom, "True species ↓")
        roomy, (truth, answer) = self._side >= _LEAST_NAMED_PX, self.current
        font = theme.styled(self.font(), italic=True)
        if roomy:
            font.setPixelSize(min(self.fontInfo().pixelSize(), round(0.9 * self._side)))

        def write(name: str, line: QRectF, side: Qt.AlignmentFlag, is_current: bool) -> None:
            font.setBold(is_current)
            painter.setFont(font)
            text = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideMiddle, round(line.width())
            )
            flags = side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
            painter.drawText(line.adjusted(0, -_READABLE_PX, 0, _READABLE_PX), flags, text)

        painter.save()
        painter.setClipRect(self._area().adjusted(-_NAMES_PX, -_GAP, 0, 0))
        for row in rows if roomy else [truth]:
            line = QRectF(_GAP, self.box(row, 0).top(), _NAMES_PX - 2 * _GAP, self._side)
            write(names[row], line, Qt.AlignmentFlag.AlignRight, row == truth)
        painter.setClipRect(self._area().adjusted(-_GAP, -_TOP_PX, 0, 0))
        painter.rotate(-90)
        for column in columns if roomy else [answer]:
            line = QRectF(_GAP - _TOP_PX, self.box(0, column).left(), _TOP_PX - _GAP, self._side)
            write(names[column], line, Qt.AlignmentFlag.AlignLeft, column == answer)
        painter.restore()

    def _paint_counts(
        self, painter: QPainter, confusion: Confusion, rows: range, columns: range
    ) -> None:
        size = max(0.8, 0.4 * self._side / self.fontInfo().pixelSize())
        painter.setFont(theme.styled(self.font(), size=size))
        for row in rows:
            for column, count in zip(columns, confusion.counts[row, columns].tolist(), strict=True):
                if count:
                    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
                    painter.drawText(self.box(row, column), flags, str(count))
