"""The selected leaf's ranked species."""

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from leafgui.core.recognition.verdict import Match
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, label
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.gui.widgets.rows import Index, ListRow, RowList
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Reference
from leafgui.workflows.wording import advice, figure, verdict_words

_THUMBNAIL_PX = 96


class Matches(QAbstractListModel):
    def __init__(self, parent: QObject, state: IdentifyState) -> None:
        super().__init__(parent)
        self.matches: tuple[Match, ...] = ()
        self._state = state
        self.thumbnails = Thumbnails(self, state.context.jobs, _thumbnail)
        state.changed.connect(self._refresh)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.matches)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        match, identifier = self.matches[index.row()], self._state.identifier
        image = self.thumbnails.get(identifier.references[match.row]) if identifier else None
        common_name = look_up(match.species).common_name
        key = str(index.row() + 1)
        return ListRow(match.species, common_name, figure(match), image, True, key=key).data(role)

    def _refresh(self) -> None:
        matches = self._state.shown.answer.matches if self._state.shown.answer else ()
        if matches != self.matches:
            self.beginResetModel()
            self.matches = matches
            self.endResetModel()


class MatchesPanel(QWidget):
    match_selected = Signal(object)
    """A match, or None."""

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.headline = label(size=1.15, bold=True)
        self.advice = label()
        self.flags = label(bold=True)
        self.model = Matches(self, state)
        self.list = RowList("Matches", thumbnail_px=30)
        self.list.setModel(self.model)
        self.model.thumbnails.arrived.connect(self.list.viewport().update)
        self.setLayout(column(self.headline, self.flags, self.advice, self.list, spacing=4))
        self.headline.setContentsMargins(0, 4, 0, 0)
        self.list.selectionModel().selectionChanged.connect(self._announce)
        self.model.modelReset.connect(self._announce)
        state.changed.connect(self._refresh)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._refresh()

    def _announce(self) -> None:
        rows = self.list.selectedIndexes()
        self.match_selected.emit(self.model.matches[rows[0].row()] if rows else None)

    def _refresh(self) -> None:
        for widget, text in zip((self.headline, self.advice), self._words(), strict=True):
            widget.setText(text)
        flags = self._state.shown.leaf.flags if self._state.shown.leaf else ()
        self.flags.setText(f"Check the outline: {'; '.join(flags)}.")
        colours = self.palette()
        colours.setColor(self.flags.foregroundRole(), theme.warning(colours))
        self.flags.setPalette(colours)
        self.flags.setVisible(bool(flags))
        rows = self.model.rowCount()
        self.list.setVisible(rows > 0)
        if rows:
            self.list.setFixedHeight(
                rows * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth()
            )

    def _words(self) -> tuple[str, str]:
        state, shown = self._state, self._state.shown
        if state.page is None:
            return "No picture yet", "Open one, and its likeliest species appear here."
        if error := state.context.pictures.errors.get(state.page):
            return "This picture failed", error
        if shown.analysis is None:
            return "Looking for leaves…", ""
        if shown.leaf is None:
            return "No leaf found", "If there is one, click it if it is grey, or use the Box tool."
        if shown.to_gather:
            return "Pooling…", ""
        count = len(shown.together)
        leaf = f"{count} leaves pooled" if count > 1 else f"Leaf {shown.selected + 1}"
        if shown.answer is None or state.identifier is None:
            return leaf, state.problem or "Matching…"
        return f"{leaf}: {verdict_words(shown.answer)}", advice(shown.answer, state.identifier)


def _thumbnail(reference: Reference) -> QImage:
    return cutout_image(reference.cutout(), _THUMBNAIL_PX)
