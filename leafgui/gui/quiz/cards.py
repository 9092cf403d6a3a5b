"""Leaves on white: one large, and the references to choose among."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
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
from leafgui.gui.widgets.rows import Index, draw_fitted
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.species.tables import look_up

_PICTURES = Qt.ItemDataRole.UserRole
_REFERENCE_PX = 88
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
    """A row for each species on offer: its names, and its references."""

    enlarged = Signal(str, object)
    """A species, and the reference of it that was double-clicked or reached with the keys."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName("Species to choose among")
        self.setProperty("role", "bare")
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        thumbnails = Thumbnails(self, jobs, thumbnail)
        thumbnails.arrived.connect(self.viewport().update)
        self.setItemDelegate(_OptionDelegate(self, thumbnails))
        self._options = _Options(self)
        self.setModel(self._options)
        self.mistaken: int | None = None
        """The species that the player wrongly gave."""
        self._looking = -1, -1
        """The row and the place of the reference that the keys last enlarged."""

    @property
    def species(self) -> list[int]:
        return self._options.species

    def offer(self, quiz: Quiz, species: list[int]) -> None:
        self._options.beginResetModel()
        self._options.quiz, self._options.species = quiz, species
        self._options.endResetModel()
        self._looking = -1, -1
        self.scrollToTop()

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
        elif step := _ARROWS[event.key()]:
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
        return self.quiz.species[species] if role == Qt.ItemDataRole.DisplayRole else None


class _OptionDelegate(QStyledItemDelegate):
    def __init__(self, view: OptionList, thumbnails: Thumbnails) -> None:
        super().__init__(view)
        self._view = view
        self._thumbnails = thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_REFERENCE_PX, _REFERENCE_PX + option.fontMetrics.height() + 4 * _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        name, box = index.data(), option.rect.adjusted(3, 3, -3, -3)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = option.state & QStyle.StateFlag.State_Selected
        mistaken = self._view.species[index.row()] == self._view.mistaken
        edge = theme.colours().failure if mistaken else theme.colours().accent
        painter.setPen(QPen(edge, 3) if chosen or mistaken else theme.colours().line)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)

        line = box.adjusted(2 * _GAP, _GAP, -_GAP, 0)
        painter.setPen(theme.LIGHT.accent if chosen and not mistaken else theme.LIGHT.text)
        painter.setFont(theme.styled(option.font, size=theme.HEADING, bold=True, italic=True))
        written = painter.drawText(line, Qt.TextFlag.TextSingleLine, name)
        painter.setFont(theme.styled(option.font, size=theme.HEADING))
        line.setLeft(written.right() + 2 * _GAP)
        painter.drawText(line, Qt.TextFlag.TextSingleLine, look_up(name).common_name)
        if mistaken:
            painter.setPen(theme.LIGHT.failure)
            corner = box.adjusted(0, 0, -2 * _GAP, -_GAP)
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(corner, flags, "✗ Your answer")

        for place, picture in _laid_out(option.rect, index):
            if image := self._thumbnails.get(picture):
                draw_fitted(painter, place, image)
        painter.restore()


def _laid_out(cell: QRect, index: Index) -> list[tuple[QRect, bytes]]:
    width = min(_REFERENCE_PX + _GAP, (cell.width() - 3 * _GAP) // MOST_REFERENCES)
    left, top = cell.left() + 3 * _GAP // 2, cell.bottom() - _REFERENCE_PX - _GAP
    return [
        (QRect(left + number * width, top, width, _REFERENCE_PX), picture)
        for number, picture in enumerate(index.data(_PICTURES) or ())
    ]
