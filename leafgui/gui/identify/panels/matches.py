"""The selected leaf's ranked species."""

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from leafgui.core.recognition.verdict import Match
from leafgui.core.species import FLORAS
from leafgui.gui.identify.panels.model_offer import AppearanceOffer
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, combo, label, link, row
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.gui.widgets.rows import Index, ListRow, RowList
from leafgui.gui.widgets.thumbnails import Thumbnails
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Reference
from leafgui.workflows.wording import (
    advice,
    counted,
    figure,
    page_doubts,
    remarks,
    verdict_words,
    worth_listing,
)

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
        image = self.thumbnails.get(identifier.references[match.row]) if identifier else None
        said = remarks(match, identifier) if identifier else []
        note = ", ".join(filter(None, (look_up(match.species).common_name, *said)))
        key = str(index.row() + 1)
        return ListRow(
            match.species, note, figure(match), image, True, match.outside_flora, key
        ).data(role)

    def _refresh(self) -> None:
        matches = self._state.listed
        if matches != self.matches:
            self.beginResetModel()
            self.matches = matches
            self.endResetModel()

    def _thumbnail(self, reference: Reference) -> QImage:
        identifier = self._state.identifier
        return cutout_image(reference, _THUMBNAIL_PX, identifier.references if identifier else ())


class MatchesPanel(QWidget):
    match_selected = Signal(object)
    """A match, or None."""

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.subject = label(wrap=False)
        self.flora = combo(
            "Flora",
            [(None, "Everywhere"), *FLORAS.items()],
            "Favour the species that grow here, wild or planted",
        )
        self.flora.setMinimumContentsLength(max(map(len, FLORAS.values())))
        self.flora.activated.connect(lambda: state.set_search(flora=self.flora.currentData()))
        self.headline = label(size=1.15, bold=True)
        self.advice = label()
        self.flags = label(bold=True)
        self.model = Matches(self, state)
        self.list = RowList("Matches", thumbnail_px=30)
        self.list.setModel(self.model)
        self.model.thumbnails.arrived.connect(self.list.viewport().update)
        self.guesses = link("", state.toggle_guesses)
        self.offer = AppearanceOffer(state)
        above = row(self.subject, STRETCH, label("Flora", wrap=False), self.flora)
        answer = self.headline, self.flags, self.advice, self.list, row(self.guesses, STRETCH)
        self.setLayout(column(above, *answer, self.offer, spacing=4))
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
        shown = self._state.shown
        self.subject.setText(
            f"Leaf {shown.selected + 1} of {len(shown.leaves)}" if shown.leaf else ""
        )
        self.flora.setCurrentIndex(max(0, self.flora.findData(self._state.search.flora)))
        self._word_guesses()
        doubts = {
            "outline": "; ".join(shown.leaf.flags) if shown.leaf else "",
            "page": page_doubts(shown.analysis) if shown.analysis else "",
        }
        flags = [f"Check the {what}: {words}." for what, words in doubts.items() if words]
        self.flags.setText("\n".join(flags))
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

    def _word_guesses(self) -> None:
        answer = self._state.shown.answer
        unlikely = len(answer.matches) - len(worth_listing(answer)) if answer else 0
        verb = "Hide" if answer and self._state.listed == answer.matches else "Show"
        self.guesses.setText(f"{verb} {counted(unlikely, 'unlikely guess', 'unlikely guesses')}")
        self.guesses.setVisible(unlikely > 0)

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
        if shown.answer is None or state.identifier is None:
            return ("No answer", state.problem) if state.problem else ("Matching…", "")
        words = verdict_words(shown.answer)
        if len(shown.together) > 1:
            words = f"{len(shown.together)} leaves pooled: {words}"
        return words[0].upper() + words[1:], advice(shown.answer, state.identifier)
