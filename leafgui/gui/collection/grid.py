"""The grid of specimens. Python runs only for the tiles in view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionRange,
    QRect,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from leafgui.gui.jobs import Jobs
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.gui.widgets.rows import Index, ListView, draw_fitted
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.workflows.collection.browse import file_name

_TILE_PX, _PICTURE_PX, _GAP = 144, 108, 6
_THUMBNAIL_PX = 2 * _PICTURE_PX
_ID, _SPECIES = attrgetter("id"), attrgetter("species")


class SpecimenGrid(ListView):
    picked = Signal()
    """Other specimens are selected, or the selected ones have changed."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(uniformItemSizes=True, isWrapping=True)
        self.setAccessibleName("Specimens")
        self.setProperty("role", "bare")
        self.viewport().setAutoFillBackground(False)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        # Tiles share the width, which must not depend on how many rows they make.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.specimens: Sequence[Specimen] = ()
        self.doubts: Mapping[int, str | None] = {}
        self._collection: Collection | None = None
        self._ids: list[int] = []
        # A model written in Python would be called for every row each time the grid is laid out.
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(_Tile(self))
        self.selectionModel().selectionChanged.connect(self.picked)
        self._thumbnails = Thumbnails(self, jobs, lambda key: key.draw())
        self._thumbnails.arrived.connect(self.viewport().update)

    def show_specimens(self, collection: Collection | None, specimens: Sequence[Specimen]) -> None:
        """If they are the ones on show, the selection stays; if some left, the place does."""
        ids, place = list(map(_ID, specimens)), self.currentIndex().row()
        selection = self.selectionModel()
        spans = [(span.top(), span.bottom()) for span in self._spans()] if ids == self._ids else []
        if not spans and place >= 0 and ids:
            place = self._new_place(ids, place)
            spans = [(place, place)] if place >= 0 else []
        scrolled = self.verticalScrollBar().value()
        self._collection, self.specimens, self._ids = collection, specimens, ids
        self._names.setStringList(list(map(_SPECIES, specimens)))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if spans:
            chosen, index = QItemSelection(), self._names.index
            for top, bottom in spans:
                chosen.select(index(top), index(bottom))
            selection.setCurrentIndex(index(place), selection.SelectionFlag.NoUpdate)
            selection.select(chosen, selection.SelectionFlag.Select)
        self.picked.emit()

    def scroll_to_selection(self) -> None:
        if self.currentIndex().isValid():
            self.scrollTo(self.currentIndex())
        else:
            self.scrollToTop()

    def selected(self) -> list[Specimen]:
        chosen: list[Specimen] = []
        for span in self._spans():
            chosen += self.specimens[span.top() : span.bottom() + 1]
        return chosen

    def thumbnail(self, specimen: Specimen) -> QImage | None:
        if self._collection is None:
            return None
        return self._thumbnails.get(_Wanted(specimen.key, self._collection, specimen))

    def _spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(place) for place in range(selection.count())]

    def _new_place(self, ids: list[int], place: int) -> int:
        """That of the current specimen, or of the one after it; -1 if both have gone."""
        return next((ids.index(n) for n in self._ids[place : place + 2] if n in ids), -1)


@dataclass(frozen=True)
class _Wanted:
    """Equal for one crop, whatever is edited about its specimen."""

    key: str
    collection: Collection = field(compare=False)
    specimen: Specimen = field(compare=False)

    def draw(self) -> QImage:
        return cutout_image(self.collection.pressed(self.specimen), _THUMBNAIL_PX)


class _Tile(QStyledItemDelegate):
    def __init__(self, grid: SpecimenGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = self._grid.viewport().width() - _GAP
        width = room // max(1, round(room / _TILE_PX))
        return QSize(width, _PICTURE_PX + 2 * option.fontMetrics.height() + 3 * _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        specimen, doubts = self._grid.specimens[index.row()], self._grid.doubts
        colours, selected = theme.colours(), option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected:
            painter.setPen(colours.accent)
            painter.setBrush(colours.accent_wash)
            tile = QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5)
            painter.drawRoundedRect(tile, theme.RADIUS, theme.RADIUS)
        box = option.rect.adjusted(_GAP, _GAP, -_GAP, 0)
        box.setHeight(_PICTURE_PX)
        draw_mount(painter, box)
        if image := self._grid.thumbnail(specimen):
            draw_fitted(painter, box.adjusted(_GAP, _GAP, -_GAP, -_GAP), image)

        line = QRect(box.left(), box.bottom() + _GAP, box.width(), option.fontMetrics.height())
        painter.setPen(colours.text)
        painter.setFont(theme.styled(option.font, italic=True))
        _draw_centred(painter, line, specimen.species)
        note, colour = file_name(specimen), colours.quiet
        if specimen.id in doubts:
            rather = doubts[specimen.id]
            note, colour = f"{rather}?" if rather else "unlike the others", colours.doubt
        painter.setPen(colour)
        painter.setFont(theme.styled(option.font, size=theme.SMALL))
        _draw_centred(painter, line.translated(0, line.height()), note)
        painter.restore()


def draw_mount(painter: QPainter, box: QRect) -> None:
    """The card that a leaf lies on. It is white in every theme, since silhouettes are dark."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colours().line)
    painter.setBrush(Qt.GlobalColor.white)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), theme.RADIUS, theme.RADIUS)


def _draw_centred(painter: QPainter, line: QRect, text: str) -> None:
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, line.width())
    painter.drawText(line, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, elided)
