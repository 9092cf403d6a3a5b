"""Confirming names, and moving on to the next leaf."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from leafgui.core.recognition.verdict import Match
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets.basic import action, button, row, separator, species_field

_KEYS = 5
_REMEMBERED = 500


class NamingPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self._last = ""
        self._offered = QStringListModel(self)
        self._match: Match | None = None
        self.name = species_field("Name", self._offered)
        self.name.setPlaceholderText("Name: press 1 to 5, or N to type")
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
        self.accept = button("Accept", self._accept_shown, tip)
        self.setLayout(row(self.name, self.accept))
        state.changed.connect(self._refresh)
        self._refresh()

    def offer(self, match: Match | None) -> None:
        """Say which match is selected."""
        self._match = match

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._shown = None
            self._refresh()
        event.ignore()

    def _refresh(self) -> None:
        state = self._state
        self.setVisible(state.leaf is not None)
        for place, accept in enumerate(self._by_number):
            accept.setEnabled(state.answer is not None and place < len(state.answer.matches))
        name = state.names[state.selected] if state.leaf else None
        # Only on a real change, since answers may arrive while the user types.
        if self._shown != (state.leaf, name):
            self._shown = state.leaf, name
            self.name.setText(name or "")

    def _known_names(self) -> list[str]:
        searched = self._state.identifier.species if self._state.identifier else set()
        return sorted({*self._state.context.recall("names").splitlines(), *searched})

    def _offer_names(self) -> None:
        if (names := self._known_names()) != self._offered.stringList():
            self._offered.setStringList(names)

    def _start_typing(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _accept(self, place: int) -> None:
        if answer := self._state.answer:
            self._confirm(answer.matches[place].species)

    def _accept_shown(self) -> None:
        answer = self._state.answer
        if self._match and not self.name.isModified():
            self._confirm(self._match.species)
        elif self.name.text().strip():
            self._take_typed()
        elif answer and answer.matches:
            self._accept(0)

    def _repeat(self) -> None:
        if self._last and self._state.leaf:
            self._confirm(self._last)

    def _take_typed(self) -> None:
        typed, context = " ".join(self.name.text().split()), self._state.context
        self.name.clearFocus()
        if not typed:
            self._state.name(None)
            return
        # Another letter case must not make another species.
        name = next((n for n in self._known_names() if n.casefold() == typed.casefold()), typed)
        recent = dict.fromkeys([name, *context.recall("names").splitlines()])
        context.preferences.setValue("names", "\n".join([*recent][:_REMEMBERED]))
        self._confirm(name)

    def _confirm(self, species: str) -> None:
        """Name the leaf, and go to the next without a name, here or in the next picture."""
        state, pictures = self._state, self._state.context.pictures
        place = pictures.shown.index(state.page) if state.page in pictures.shown else -1
        following = pictures.shown[place + 1 : place + 2]
        self._last = species
        state.name(species)
        unnamed = [number for number, name in enumerate(state.names) if name is None]
        if unnamed:
            state.select(next((n for n in unnamed if n > state.selected), unnamed[0]))
        elif following:
            pictures.show(following[0])
