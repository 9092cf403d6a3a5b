"""The actions that change specimens and species."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QWidget

from leafgui.gui.collection.state import CollectionState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import action, combo
from leafgui.gui.widgets.dialogs import ask
from leafgui.gui.widgets.species_completer import species_field
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.species.tables import look_up
from leafgui.workflows.collection.edit import Delete, Rename, Restore, Update
from leafgui.workflows.wording import counted

_TYPE_WORDS = {None: "Not known", False: "Simple", True: "Compound"}


class EditActions:
    def __init__(
        self, parent: QWidget, state: CollectionState, selected: Callable[[], list[Specimen]]
    ) -> None:
        self._parent, self._state, self._selected = parent, state, selected
        self.rename = action(
            parent, "Re&name or merge…", self._choose_name, ["F2"], "Rename the chosen species"
        )
        self.move = action(
            parent,
            "&Move to species…",
            self._choose_species,
            ["Ctrl+M"],
            "Give the selected specimens another name",
            icon="folder-move-outline",
        )
        self.delete = action(
            parent,
            "&Delete",
            self._delete,
            ["Del"],
            "Delete the selected specimens",
            icon="trash-can-outline",
        )
        self.restore = action(parent, "Re&store deleted specimens", self._restore)
        self.purge = action(parent, "Remove deleted specimens for &good…", self._purge)
        self.leaf_type = combo("Leaf type", _TYPE_WORDS.items(), "Used by Identify’s filter.")
        self.leaf_type.activated.connect(self._set_leaf_type)

    def refresh(self, any_selected: bool) -> None:
        contents, species = self._state.contents, self._state.species
        for each in (self.move, self.delete):
            each.setEnabled(any_selected)
        for each in (self.restore, self.purge):
            each.setEnabled(bool(contents and contents.deleted))
        self.rename.setEnabled(species is not None)
        self.leaf_type.setEnabled(species is not None)
        known = None if species is None else look_up(species).compound
        self.leaf_type.setItemText(
            0, _TYPE_WORDS[None] if known is None else f"{_TYPE_WORDS[known]} (built in)"
        )
        own = contents.leaf_types.get(species) if contents and species is not None else None
        self.leaf_type.setCurrentIndex(list(_TYPE_WORDS).index(own))

    def rename_to(self, name: str) -> None:
        state, old = self._state, self._state.species
        if state.contents and old is not None and name != old:
            rename = Rename(old, name)
            result = rename.result_among(state.contents.counts)
            state.edit("Rename a species", rename, lambda: state.show_species(result))

    def move_to(self, name: str) -> None:
        chosen = self._selected()
        self._state.edit_each(
            f"Move {counted(len(chosen), 'specimen')}",
            chosen,
            lambda ids: Update({number: {"species": name} for number in ids}),
        )

    def _choose_name(self) -> None:
        advice = "Give it the name of another species to merge the two."
        if name := self._ask_name("Rename or merge", self._state.species or "", advice):
            self.rename_to(name)

    def _choose_species(self) -> None:
        if name := self._ask_name("Move to species", "", "Type a name in use, or a new one."):
            self.move_to(name)

    def _ask_name(self, title: str, name: str, advice: str) -> str:
        contents = self._state.contents
        names = QStringListModel(list(contents.counts) if contents else [])
        field = species_field("Species", names)
        field.setText(name)
        field.selectAll()
        return field.text().strip() if ask(self._parent, title, field, advice=advice) else ""

    def _set_leaf_type(self, place: int) -> None:
        if (species := self._state.species) is not None:
            self._state.edit("Set a leaf type", Update({}, {species: list(_TYPE_WORDS)[place]}))

    def _delete(self) -> None:
        chosen = self._selected()
        self._state.edit_each(
            f"Delete {counted(len(chosen), 'specimen')}", chosen, Delete, "Deleted"
        )

    def _restore(self) -> None:
        if contents := self._state.contents:
            self._state.edit("Restore deleted specimens", Restore(contents.deleted))

    def _purge(self) -> None:
        state = self._state
        if not (contents := state.contents):
            return
        advice = f"This removes {counted(len(contents.deleted), 'specimen')} and cannot be undone."
        if ask(self._parent, "Remove deleted specimens for good?", advice=advice, verb="Remove"):
            state.history.clear()
            state.context.jobs.write(
                lambda _: contents.collection.purge(), lambda _: state.reload(), Lane.SAVING
            )
