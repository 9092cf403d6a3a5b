"""The list of open pictures."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from leafgui.gui.pictures.page_row import PageDelegate
from leafgui.gui.pictures.pictures import Pictures
from leafgui.gui.widgets.rows import RowList


class PictureList(RowList):
    def __init__(self, pictures: Pictures) -> None:
        super().__init__("Pictures", thumbnail_px=48)
        self._pictures = pictures
        self.setItemDelegate(PageDelegate(self))
        self.setModel(pictures)
        self.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.selectionModel().currentChanged.connect(self._show)
        self.selectionModel().selectionChanged.connect(self._select)
        pictures.current_changed.connect(self._follow)
        pictures.notes_changed.connect(self.viewport().update)
        pictures.layoutChanged.connect(self._follow)
        self._follow()

    def step(self, rows: int) -> None:
        index = self.model().index(self.currentIndex().row() + rows, 0)
        if index.isValid():
            self.setCurrentIndex(index)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # A list would jump to its first row when a filter has hidden the current one.
        QWidget.focusInEvent(self, event)

    def _select(self) -> None:
        self._pictures.selected = [self._pictures.shown[i.row()] for i in self.selectedIndexes()]

    def _show(self, index: QModelIndex) -> None:
        if index.isValid() and self._pictures.shown[index.row()] != self._pictures.current:
            self._pictures.show(self._pictures.shown[index.row()])

    def _follow(self) -> None:
        page, shown = self._pictures.current, self._pictures.shown
        self.when_empty = (
            "No picture fits the filter." if page else "Open pictures are listed here."
        )
        index = self._pictures.index(shown.index(page) if page in shown else -1)
        if index != self.currentIndex():
            self.setCurrentIndex(index)
        self._select()
