"""Confirming names, and moving on to the next leaf."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QWidget

from leafgui.core.ordering import natural_key
from leafgui.core.recognition.verdict import Match
from leafgui.core.species import Spellings
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets.basic import action, button, row, separator
from leafgui.gui.widgets.species_completer import species_field

_KEYS = 5
_REMEMBERED = 500


class NamingPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self._is_ahead = False
        """Whether the user began to type while the page's leaves were being looked for."""
        self._last = ""
        self._offered = QStringListModel(self)
        self._match: Match | None = None
        self.name = species_field("Name", self._offered)
        self.name.textEdited.connect(self._offer_names)
        self.name.returnPressed.connect(self._take_typed)
        self._by_number = [
            action(
                self, f"Accept match {place + 1}", partial(self._accept, place), [str(place + 1)]
            )
            for place in range(_KEYS)
        ]
        self.menu_actions = [
            *self._by_number,
            separator(self),
            action(self, "&Type a name", self._start_typing, ["N"]),
            action(self, "Give the last name a&gain", self._repeat, ["6"]),
            action(self, "&Forget the name", lambda: state.name(None), ["0"]),
        ]
        tip = "Confirm the name that you typed, or else the selected match, or else the first"
        self.accept = button("Accept", self._accept_shown, tip, icon="check", primary=True)
        self.setLayout(row(self.name, self.accept))
        state.changed.connect(self._refresh)
        self._refresh()

    def offer(self, match: Match | None) -> None:
        """Say which match is selected."""
        self._match = match

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._shown, self._is_ahead = None, False
            self._refresh()
        event.ignore()

    def moveEvent(self, event: QMoveEvent) -> None:
        """An answer that arrives pushes the field down, and its list of names must follow."""
        completer = self.name.completer()
        if (popup := completer.popup()) and popup.isVisible():
            completer.complete()

    def _refresh(self) -> None:
        state = self._state
        self._is_ahead &= self.window().focusWidget() is self.name
        self.setVisible(state.shown.leaf is not None or (self._is_ahead and state.is_searching))
        for place, accept in enumerate(self._by_number):
            accept.setEnabled(bool(state.shown.leaf) and place < len(state.listed))
        keys = min(len(state.listed), _KEYS)
        by_key = {0: "", 1: "1, or ", 2: "1 or 2, or "}.get(keys, f"1 to {keys}, or ")
        self.name.setPlaceholderText(f"Name: press {by_key}N to type")
        name = state.shown.names[state.shown.selected] if state.shown.leaf else None
        # Only on a real change, since answers may arrive while the user types.
        if self._shown != (state.shown.leaf, name):
            self._shown = state.shown.leaf, name
            if not (self._is_ahead and self.name.text()):
                self.name.setText(name or "")

    def _searched(self) -> set[str]:
        return self._state.identifier.species if self._state.identifier else set()

    def _remembered(self) -> list[str]:
        return self._state.context.recall("names").splitlines()

    def _offer_names(self) -> None:
        names = sorted({*self._remembered(), *self._searched()}, key=natural_key)
        if names != self._offered.stringList():
            self._offered.setStringList(names)

    def _start_typing(self) -> None:
        self._is_ahead = self._state.is_searching
        if self._is_ahead or self._state.shown.leaf:
            self.show()
            self.name.setFocus()
            self.name.selectAll()

    def _accept(self, place: int) -> None:
        if place < len(self._state.listed):
            self._confirm(self._state.listed[place].species)

    def _accept_shown(self) -> None:
        if self._match and not self.name.isModified():
            self._confirm(self._match.species)
        elif self.name.text().strip():
            self._take_typed()
        else:
            self._accept(0)

    def _repeat(self) -> None:
        if self._last:
            self._confirm(self._last)

    def _take_typed(self) -> None:
        typed, context = " ".join(self.name.text().split()), self._state.context
        self.name.clearFocus()
        if not typed:
            self._state.name(None)
            return
        given = [*self._remembered(), *filter(None, self._state.shown.names)]
        name = Spellings(self._searched()).of(Spellings(given).of(typed))
        recent = dict.fromkeys([name, *self._remembered()])
        context.preferences.setValue("names", "\n".join([*recent][:_REMEMBERED]))
        self._state.once_found(partial(self._confirm, name))

    def _confirm(self, species: str) -> None:
        """Name the leaf, and go to the next without a name, here or in the next picture."""
        state, pictures = self._state, self._state.context.pictures
        if not state.shown.leaf:
            return
        place = pictures.shown.index(state.page) if state.page in pictures.shown else -1
        pooled = state.shown.pool.others if state.shown.pool else ()
        following = next((p for p in pictures.shown[place + 1 :] if p not in pooled), None)
        self._last = species
        state.name(species)
        if (unnamed := state.shown.next_unnamed) is not None:
            state.select(unnamed)
        elif following:
            pictures.show(following)
