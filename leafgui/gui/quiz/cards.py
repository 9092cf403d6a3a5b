"""Leaves on white: one large, and the references to choose among."""

import re

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.deal import MOST_REFERENCES
from leafgui.gui.collection.grid import draw_mount
from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip
from leafgui.gui.widgets.rows import Index, draw_fitted
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.species.tables import look_up

_PICTURES = Qt.ItemDataRole.UserRole
_REFERENCE_PX = 80
_TILE, _TILE_TYPE = QSize(76, 92), 0.8
_FEW_SPECIES, _ZOOM_FOR_FEW = 12, 1.5  # So many larger tiles still fit, and read on a projector.
_GAP = 6
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 0}


def thumbnail(picture: bytes) -> QImage:
    side = 2 * _REFERENCE_PX  # Sharp on a dense screen.
    return QImage.fromData(picture).scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)


class CardView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)
        self._image, self.caption = QImage(), ""

    def show_card(self, picture: bytes, species: str = "") -> None:
        self._image, self.caption = QImage.fromData(picture), species
        self.setAccessibleDescription(species)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_mount(painter, self.rect())
            draw_fitted(painter, self.rect().adjusted(_GAP, _GAP, -_GAP, -_GAP), self._image)
            painter.setPen(theme.LIGHT.text)
            painter.setFont(theme.styled(self.font(), bold=True, italic=True))
            corner = QRect(2 * _GAP, 2 * _GAP, self.width() // 3, self.height())
            painter.drawText(corner, Qt.TextFlag.TextWordWrap, self.caption)


class OptionList(QListView):
    """A row for each species on offer, with its references; or, if `compact`, a tile with one."""

    enlarged = Signal(str, object)
    """A species, and the reference of it that was double-clicked or reached with the keys."""

    def __init__(self, jobs: Jobs, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setProperty("role", "bare")
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        thumbnails = Thumbnails(self, jobs, thumbnail)
        thumbnails.arrived.connect(self.viewport().update)
        self.setItemDelegate(_OptionDelegate(self, thumbnails))
        self._options = _Options(self)
        self.setModel(self._options)
        self.compact = False
        self.marks: dict[int, bool] = {}
        """After an answer: the right species, and the one that was wrongly given."""
        self._looking = -1, -1
        """The row and the place of the reference that the keys last enlarged."""

    @property
    def species(self) -> list[int]:
        return self._options.species

    @property
    def tile_zoom(self) -> float:
        quiz = self._options.quiz
        return _ZOOM_FOR_FEW if quiz and len(quiz.species) <= _FEW_SPECIES else 1

    def offer(self, quiz: Quiz, species: list[int]) -> None:
        self._options.beginResetModel()
        self._options.quiz, self._options.species = quiz, species
        self._options.endResetModel()
        self._looking = -1, -1
        self.scrollToTop()

    def set_compact(self, compact: bool) -> None:
        self.compact = compact
        self.setFlow(QListView.Flow.LeftToRight if compact else QListView.Flow.TopToBottom)
        self.setWrapping(compact)

    def chosen(self) -> int | None:
        return next((self.species[index.row()] for index in self.selectedIndexes()), None)

    def choose(self, species: int) -> None:
        self.setCurrentIndex(self._options.index(self.species.index(species)))

    def enter(self) -> None:
        """Take the focus, with the first species picked unless one already is."""
        self.setFocus()
        if self.species and self.chosen() is None:
            self.choose(self.species[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ARROWS:
            super().keyPressEvent(event)
        elif self.chosen() is None:
            self.enter()
        elif not self.compact and (step := _ARROWS[event.key()]):
            index, (row, place) = self.currentIndex(), self._looking
            pictures = index.data(_PICTURES)
            place = (place + step) % len(pictures) if row == index.row() else 0
            self._looking = index.row(), place
            self.enlarged.emit(index.data(), pictures[place])
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if self.compact and index.isValid():
            self.enlarged.emit(index.data(), index.data(_PICTURES)[0])
            return
        for place, picture in _laid_out(self.visualRect(index), index):
            if place.contains(point):
                self.enlarged.emit(index.data(), picture)


class _Options(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.quiz: Quiz | None = None
        self.species: list[int] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.species)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        assert self.quiz
        species = self.species[index.row()]
        if role == _PICTURES:
            return self.quiz.references[species]
        if role == Qt.ItemDataRole.ToolTipRole:
            name = self.quiz.species[species]
            return plain_tip(f"{name}\n{look_up(name).common_name}".strip())
        return self.quiz.species[species] if role == Qt.ItemDataRole.DisplayRole else None


class _OptionDelegate(QStyledItemDelegate):
    def __init__(self, view: OptionList, thumbnails: Thumbnails) -> None:
        super().__init__(view)
        self._view = view
        self._thumbnails = thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if self._view.compact:
            return _TILE * self._view.tile_zoom
        return QSize(_REFERENCE_PX, row_height(option.fontMetrics.height()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark = self._view.marks.get(self._view.species[index.row()])
        chosen = bool(option.state & QStyle.StateFlag.State_Selected) and not self._view.marks
        edge = theme.colours().failure if mark is False else theme.colours().accent
        painter.setPen(QPen(edge, 3) if chosen or mark is not None else theme.colours().line)
        painter.setBrush(Qt.GlobalColor.white)
        inset = 2 if self._view.compact else 3
        box = option.rect.adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)
        painter.setPen(theme.LIGHT.accent if chosen else theme.LIGHT.text)
        painter.setFont(option.font)
        if self._view.compact:
            self._paint_tile(painter, box, index)
        else:
            self._paint_row(painter, box, option.rect, index)
        if mark is not None:
            words = "✓ The right answer" if mark else "✗ Your answer"
            _paint_badge(painter, box, words, theme.LIGHT.fill if mark else theme.LIGHT.failure)
        painter.restore()

    def _paint_tile(self, painter: QPainter, box: QRect, index: Index) -> None:
        size = _TILE_TYPE * self._view.tile_zoom
        painter.setFont(theme.styled(painter.font(), size=size, italic=True))
        metrics = painter.fontMetrics()
        lines = [
            metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width() - 2)
            for words in _unnumbered(index.data()).split(maxsplit=1)
        ]
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(box.adjusted(0, 0, 0, -2), flags, "\n".join(lines))
        if image := self._thumbnails.get(index.data(_PICTURES)[0]):
            draw_fitted(painter, box.adjusted(3, 3, -3, -2 * metrics.height() - 2), image)

    def _paint_row(self, painter: QPainter, box: QRect, cell: QRect, index: Index) -> None:
        name, font, line = index.data(), painter.font(), box.adjusted(2 * _GAP, _GAP, -_GAP, 0)
        painter.setFont(theme.styled(font, size=theme.HEADING, bold=True, italic=True))
        written = painter.drawText(line, Qt.TextFlag.TextSingleLine, name)
        painter.setFont(theme.styled(font, size=theme.HEADING))
        line.setLeft(written.right() + 2 * _GAP)
        painter.drawText(line, Qt.TextFlag.TextSingleLine, look_up(name).common_name)
        for place, picture in _laid_out(cell, index):
            if image := self._thumbnails.get(picture):
                draw_fitted(painter, place, image)


def row_height(line_px: int) -> int:
    return _REFERENCE_PX + line_px + 4 * _GAP


def _unnumbered(name: str) -> str:
    """A folder's number would take one of a tile's two lines."""
    return re.sub(r"^\d+\.\s+(?=\S)", "", name)


def _paint_badge(painter: QPainter, box: QRect, words: str, ground: QColor) -> None:
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    size = painter.fontMetrics().size(0, words) + QSize(4 * _GAP, _GAP)
    badge = QRect(box.right() + 1 - size.width(), box.top(), size.width(), size.height())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(badge, theme.RADIUS, theme.RADIUS)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, words)


def _laid_out(cell: QRect, index: Index) -> list[tuple[QRect, bytes]]:
    width = min(_REFERENCE_PX + _GAP, (cell.width() - 3 * _GAP) // MOST_REFERENCES)
    left, top = cell.left() + 3 * _GAP // 2, cell.bottom() - _REFERENCE_PX - _GAP
    return [
        (QRect(left + number * width, top, width, _REFERENCE_PX), picture)
        for number, picture in enumerate(index.data(_PICTURES) or ())
    ]
