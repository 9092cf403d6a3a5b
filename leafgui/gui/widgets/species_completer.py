"""Completing a species' name from whatever the user calls it."""

from PySide6.QtCore import QObject, QStringListModel, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QLineEdit

from leafgui.gui.widgets.theme import styled
from leafgui.storage.species.search import search_species
from leafgui.storage.species.tables import look_up

_NAME = Qt.ItemDataRole.UserRole
_MOST_OFFERED = 50


class SpeciesCompleter(QCompleter):
    """Lists the `known` names that fit, best first and with their English names."""

    def __init__(self, known: QStringListModel, parent: QObject) -> None:
        super().__init__(parent)
        self._known, self._found = known, QStandardItemModel(self)
        self.setModel(self._found)
        self.setCompletionRole(_NAME)

    def splitPath(self, path: str) -> list[str]:
        """Qt asks what to look for. Search here instead, and leave it nothing to filter by."""
        self._found.clear()
        for name in search_species(self._known.stringList(), path)[:_MOST_OFFERED]:
            english = look_up(name).common_name
            item = QStandardItem(f"{name} ({english})" if english else name)
            item.setData(name, _NAME)
            self._found.appendRow(item)
        return [""]


def species_field(name: str, known: QStringListModel) -> QLineEdit:
    """A line in italics, which offers the known names that fit what is typed."""
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setFont(styled(field.font(), italic=True))
    completer = SpeciesCompleter(known, field)
    field.setCompleter(completer)
    if popup := completer.popup():
        popup.setParent(field, popup.windowFlags())  # For the window's style sheet.
        popup.setFont(field.font())
    return field
