"""Edits to a collection, as values. Applying one returns the edit that undoes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from leafgui.storage.collection import Changes, Collection


class Edit(Protocol):
    def apply(self, collection: Collection) -> "Edit": ...


@dataclass(frozen=True)
class Update:
    changes: Changes = field(default_factory=dict)
    leaf_types: Mapping[str, bool | None] = field(default_factory=dict)

    def apply(self, collection: Collection) -> Edit:
        types = collection.leaf_types()
        before = collection.update(self.changes, self.leaf_types)
        return Update(before, {species: types.get(species) for species in self.leaf_types})


@dataclass(frozen=True)
class Rename:
    """To a name that is in use, this merges the two, and that species keeps its leaf type."""

    old: str
    new: str

    def apply(self, collection: Collection) -> Edit:
        types = collection.leaf_types()
        ids = [specimen.id for specimen in collection.specimens() if specimen.species == self.old]
        moved = {self.old: None, self.new: types.get(self.new, types.get(self.old))}
        return Update({number: {"species": self.new} for number in ids}, moved).apply(collection)


@dataclass(frozen=True)
class Delete:
    ids: Sequence[int]

    def apply(self, collection: Collection) -> Edit:
        collection.delete(self.ids)
        return Restore(self.ids)


@dataclass(frozen=True)
class Restore:
    ids: Sequence[int]

    def apply(self, collection: Collection) -> Edit:
        collection.restore(self.ids)
        return Delete(self.ids)
