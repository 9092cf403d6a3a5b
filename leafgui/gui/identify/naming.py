"""Confirming names, and moving on to the next leaf."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from leafgui.gui import theme
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import action, action_button, captioned

_KEYS = 5
_REMEMBERED = 500


class NamingPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._shown: object = None
        self._last = ""
        self.name = QLineEdit(placeholderText="1 to 5, or type")
        self.name.setAccessibleName("Name")
        self.name.setFont(theme.styled(self.font(), italic=True))
        self._offered = QStringListModel(self)
        completer = QCompleter(self._offered, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.name.setCompleter(completer)
        self.name.textEdited.connect(self._offer_names)
        self.name.returnPressed.connect(self._take_typed)
        self.accept = [
            action(
                self, f"Accept match {place + 1}", partial(self._accept, place), [str(place + 1)]
            )
            for place in range(_KEYS)
        ]
        self.menu_actions = [
            *self.accept,
            action(self, "&Type a name", self._start_typing, ["N"]),
            action(self, "Give the last name a&gain", self._repeat, ["6"]),
            action(self, "&Forget the name", lambda: state.name(None), ["0"]),
        ]
        first = action_button(self.accept[0])
        first.setText("Accept")
        self.setLayout(captioned(self.name, first))
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        self.setVisible(state.leaf is not None)
        for place, accept in enumerate(self.accept):
            accept.setEnabled(state.answer is not None and place < len(state.answer.matches))
        name = state.names[state.selected] if state.leaf else None
        # Only on a real change, since answers may arrive while the user types.
        if self._shown != (state.leaf, name):
            self._shown = state.leaf, name
            self.name.setText(name or "")

    def _known_names(self) -> list[str]:
        searched = self._state.identifier.species if self._state.identifier else set()
        return sorted({*self._state.desk.recall("names").splitlines(), *searched})

    def _offer_names(self) -> None:
        if (names := self._known_names()) != self._offered.stringList():
            self._offered.setStringList(names)

    def _start_typing(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _accept(self, place: int) -> None:
        if answer := self._state.answer:
            self._confirm(answer.matches[place].species)

    def _repeat(self) -> None:
        if self._last and self._state.leaf:
            self._confirm(self._last)

    def _take_typed(self) -> None:
        typed, desk = " ".join(self.name.text().split()), self._state.desk
        self.name.clearFocus()
        if not typed:
            self._state.name(None)
            return
        # Another letter case must not make another species.
        name = next((n for n in self._known_names() if n.casefold() == typed.casefold()), typed)
        recent = dict.fromkeys([name, *desk.recall("names").splitlines()])
        desk.preferences.setValue("names", "\n".join([*recent][:_REMEMBERED]))
        self._confirm(name)

    def _confirm(self, species: str) -> None:
        """Name the leaf, and go to the next without a name, here or in the next picture."""
        state, pictures = self._state, self._state.desk.pictures
        place = pictures.shown.index(state.page) if state.page in pictures.shown else -1
        following = pictures.shown[place + 1 : place + 2]
        self._last = species
        state.name(species)
        unnamed = [number for number, name in enumerate(state.names) if name is None]
        if unnamed:
            state.select(next((n for n in unnamed if n > state.selected), unnamed[0]))
        elif following:
            pictures.show(following[0])
