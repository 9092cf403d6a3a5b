"""The selected leaf's ranked species."""

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from leafgui.core.recognition.verdict import Match
from leafgui.gui.identify.panels.answer import AnswerPanel
from leafgui.gui.identify.panels.match_list import MatchList
from leafgui.gui.identify.shapes import shape_image
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets.basic import STRETCH, column, link, row
from leafgui.gui.widgets.rows import Index, ListRow
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.answer_words import figure, remarks, worth_listing
from leafgui.workflows.identify.identify import Reference
from leafgui.workflows.wording import counted

_THUMBNAIL_PX = 96


class Matches(QAbstractListModel):
    def __init__(self, parent: QObject, state: IdentifyState) -> None:
        super().__init__(parent)
        self.matches: tuple[Match, ...] = ()
        self._state = state
        self.thumbnails = Thumbnails(self, state.context.jobs, self._thumbnail)
        state.changed.connect(self._refresh)

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.matches)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        match, identifier = self.matches[index.row()], self._state.identifier
        image = self.image(index.row())
        said = remarks(match, identifier) if identifier else []
        note = ", ".join(filter(None, (*said, look_up(match.species).common_name)))
        key = str(index.row() + 1)
        return ListRow(
            match.species, note, figure(match), image, True, match.outside_flora, key
        ).data(role)

    def image(self, row: int) -> QImage | None:
        if not (identifier := self._state.identifier):
            return None
        return self.thumbnails.get(identifier.references[self.matches[row].row])

    def _refresh(self) -> None:
        matches = self._state.listed
        if matches != self.matches:
            self.beginResetModel()
            self.matches = matches
            self.endResetModel()

    def _thumbnail(self, reference: Reference) -> QImage:
        identifier = self._state.identifier
        return shape_image(reference, _THUMBNAIL_PX, identifier.references if identifier else ())


class MatchesPanel(QWidget):
    """Leaves out the best match where `answer` leads with it, and lets its shape select it."""

    match_selected = Signal(object)
    """A match, or None."""

    def __init__(self, state: IdentifyState, answer: AnswerPanel) -> None:
        super().__init__()
        self._state, self._answer = state, answer
        self.model = Matches(self, state)
        self.list = MatchList()
        self.list.setModel(self.model)
        self.model.thumbnails.arrived.connect(self._show_shapes)
        self.guesses = link("", state.toggle_guesses)
        self.setLayout(column(self.list, row(self.guesses, STRETCH), spacing=0))
        self.list.selectionModel().selectionChanged.connect(self._announce)
        self.model.modelReset.connect(self._announce)
        answer.shape.clicked.connect(self._select_best)
        state.changed.connect(self._refresh)
        self._refresh()

    def _select_best(self, selected: bool) -> None:
        flags = QItemSelectionModel.SelectionFlag
        how = flags.ClearAndSelect if selected else flags.Clear
        self.list.selectionModel().select(self.model.index(0), how)

    def _announce(self) -> None:
        rows = [index.row() for index in self.list.selectionModel().selectedIndexes()]
        self._answer.shape.setChecked(rows == [0])
        self.match_selected.emit(self.model.matches[rows[0]] if rows else None)

    def _show_shapes(self) -> None:
        self.list.viewport().update()
        self._answer.show_shape(self.model.image(0) if self.model.matches else None)

    def _refresh(self) -> None:
        self.list.show_rows(with_first=not self._answer.headline.is_best_match)
        self._show_shapes()
        answer = self._state.shown.answer
        unlikely = len(answer.matches) - len(worth_listing(answer)) if answer else 0
        verb = "Hide" if answer and self._state.listed == answer.matches else "Show"
        self.guesses.setText(f"{verb} {counted(unlikely, 'unlikely guess', 'unlikely guesses')}")
        self.guesses.setVisible(unlikely > 0)
        self.setVisible(not (self.list.isHidden() and self.guesses.isHidden()))
