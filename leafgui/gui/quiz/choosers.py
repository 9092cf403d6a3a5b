"""Lists to tick: the species to ask, and the machines to play against."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from leafgui.core.quiz.contest import Rules
from leafgui.core.quiz.strengths import LADDER, STRENGTHS
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, column, row, search_box
from leafgui.gui.widgets.theme import styled
from leafgui.storage.models import is_installed
from leafgui.storage.species.search import matches_search

_KEY = Qt.ItemDataRole.UserRole


class MachineChooser(QListWidget):
    """The ladder, and below it every other descriptor."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Machines to play against")
        self.setToolTip("Tick one, or several to play them all at once")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._titles = {each.key: f"{level}: {each.title}" for level, each in LADDER.items()}
        laddered = {each.descriptor.key for each in LADDER.values()}
        self._titles |= {
            key: each.title
            for key, each in STRENGTHS.items()
            if each.descriptor.key not in laddered
        }
        for key, title in self._titles.items():
            item = QListWidgetItem(title, self)
            item.setData(_KEY, key)
        self.tick(*Rules.machines)

    def tick(self, *keys: str) -> None:
        for item in _items(self):
            ticked = item.data(_KEY) in keys
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        return tuple(item.data(_KEY) for item in _items(self) if _is_ticked(item))

    def offer(self, in_colour: bool) -> None:
        """A machine that cannot play says what it lacks."""
        for item in _items(self):
            strength, lacks = STRENGTHS[item.data(_KEY)], ""
            if strength.needs_colour and not in_colour:
                lacks = "\nNeeds leaves in colour"
            elif strength.model and not is_installed(strength.model):
                lacks = "\nNeeds its model: see Collection, Models…"
            item.setText(self._titles[strength.key] + lacks)
            _make_room(item, self)
            enabled = Qt.ItemFlag.ItemIsEnabled
            item.setFlags(item.flags() & ~enabled if lacks else item.flags() | enabled)
            if lacks:
                item.setCheckState(Qt.CheckState.Unchecked)


class SpeciesChooser(QWidget):
    """Ticked species. None and All act on those that the search shows."""

    def __init__(self) -> None:
        super().__init__()
        self.list = QListWidget()
        self.list.setAccessibleName("Species to ask")
        self.list.setFont(styled(self.font(), italic=True))
        self.search = search_box("Search the species…")
        self.search.textChanged.connect(self._filter)
        every = button("All", lambda: self.tick(Qt.CheckState.Checked), "Tick those listed")
        none = button("None", lambda: self.tick(Qt.CheckState.Unchecked), "Untick those listed")
        self.setLayout(column(row(self.search, every, none), self.list))

    def offer(self, names: list[str]) -> None:
        unticked = {item.text() for item in _items(self.list)} - set(self.ticked())
        self.list.clear()
        for name in names:
            state = Qt.CheckState.Unchecked if name in unticked else Qt.CheckState.Checked
            item = QListWidgetItem(name)
            item.setCheckState(state)
            _make_room(item, self.list)  # First, since each change to a listed item is announced.
            self.list.addItem(item)
        self._filter()

    def ticked(self) -> tuple[str, ...]:
        return tuple(item.text() for item in _items(self.list) if _is_ticked(item))

    def tick(self, state: Qt.CheckState) -> None:
        for item in _items(self.list):
            if not item.isHidden():
                item.setCheckState(state)

    def _filter(self) -> None:
        for item in _items(self.list):
            item.setHidden(not matches_search(item.text(), self.search.text()))


def _items(listed: QListWidget) -> list[QListWidgetItem]:
    return [listed.item(place) for place in range(listed.count())]


def _make_room(item: QListWidgetItem, listed: QListWidget) -> None:
    """A row only as high as its text would cut off its box."""
    text = listed.fontMetrics().size(0, item.text())
    item.setSizeHint(QSize(0, text.height() + theme.GAP))


def _is_ticked(item: QListWidgetItem) -> bool:
    return item.checkState() == Qt.CheckState.Checked
