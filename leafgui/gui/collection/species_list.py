"""The species of the collection, each with the number of specimens that the search found."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from leafgui.gui.collection.state import CollectionState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import plain_tip

_ALL, _MISNAMED, _FIRST_SPECIES = range(3)
_MISNAMED_TIP = "Specimens whose outline is unlike the others of their species"


class SpeciesList(QTreeWidget):
    def __init__(self, state: CollectionState) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self._state = state
        self.setAccessibleName("Species")
        self.setProperty("role", "bare")
        self.viewport().setAutoFillBackground(False)
        self.setUniformRowHeights(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance("0000,000"))
        self.currentItemChanged.connect(self._choose)
        state.changed.connect(self._refresh)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        place = self.indexOfTopLevelItem(item) if item else _ALL
        if place == _MISNAMED:
            self._state.show_misnamed()
        else:
            self._state.show_species(item.text(0) if item and place >= _FIRST_SPECIES else None)

    def _refresh(self) -> None:
        state, counts = self._state, dict(self._state.shown.counts)
        if state.species is not None:
            counts.setdefault(state.species, 0)
        rows = [
            ("All specimens", f"{sum(counts.values()):,}"),
            ("Possibly misnamed", "" if state.misnamed is None else f"{len(state.misnamed):,}"),
            *((species, f"{count:,}") for species, count in counts.items()),
        ]
        current = _MISNAMED if state.only_misnamed else _ALL
        if state.species is not None:
            current = _FIRST_SPECIES + list(counts).index(state.species)
        with QSignalBlocker(self):
            # Items are reused, so that the list keeps its scroll position.
            while self.topLevelItemCount() > len(rows):
                self.takeTopLevelItem(len(rows))
            for place, (title, count) in enumerate(rows):
                item = self.topLevelItem(place) or self._new_item(place >= _FIRST_SPECIES)
                item.setText(0, title)
                item.setText(1, count)
                item.setToolTip(0, _MISNAMED_TIP if place == _MISNAMED else plain_tip(title))
            self.setCurrentIndex(self.model().index(current, 0))

    def _new_item(self, is_species: bool) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self)
        item.setFont(0, theme.styled(self.font(), italic=is_species, bold=not is_species))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        item.setSizeHint(0, QSize(0, self.fontMetrics().height() + theme.MARGIN))
        return item
