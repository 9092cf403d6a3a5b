"""Edits to a collection, as values. Applying one returns the edit that undoes it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn, Protocol

from leafgui import LeafguiError
from leafgui.core.species import Spellings
from leafgui.core.work.work import texts_of
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Changes
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.keys import PageKey
from leafgui.storage.work.store import read_work


class Edit(Protocol):
    def apply(self, collection: Collection) -> "Edit": ...


@dataclass(frozen=True)
class Update:
    """Its fields are as for `Collection.update`."""

    changes: Changes = field(default_factory=dict)
    leaf_types: Mapping[str, bool | None] = field(default_factory=dict)
    exactly: bool = False

    def apply(self, collection: Collection) -> Edit:
        types = collection.leaf_types()
        before = collection.update(self.changes, self.leaf_types, self.exactly)
        overrule_window(collection, (n for n, fields in before.items() if "species" in fields))
        return Update(
            before, {species: types.get(species) for species in self.leaf_types}, exactly=True
        )


@dataclass(frozen=True)
class Rename:
    """To a name that is in use, this merges the two, and that species keeps its leaf type."""

    old: str
    new: str

    def result_among(self, species: Iterable[str]) -> str:
        """The name that its specimens end up with, in a collection of these species."""
        return Spellings(name for name in species if name != self.old).of(self.new)

    def apply(self, collection: Collection) -> Edit:
        types, specimens = collection.leaf_types(), collection.specimens()
        new = self.result_among(specimen.species for specimen in specimens)
        ids = [specimen.id for specimen in specimens if specimen.species == self.old]
        moved = {self.old: None, new: types.get(new, types.get(self.old))}
        return Update({number: {"species": new} for number in ids}, moved).apply(collection)


@dataclass(frozen=True)
class Delete:
    ids: Sequence[int]

    def apply(self, collection: Collection) -> Edit:
        collection.delete(self.ids)
        overrule_window(collection, self.ids)
        return Restore(self.ids)


@dataclass(frozen=True)
class Restore:
    ids: Sequence[int]

    def apply(self, collection: Collection) -> Edit:
        collection.restore(self.ids)
        return Delete(self.ids)


def overrule_window(collection: Collection, ids: Iterable[int]) -> None:
    """The names that these leaves have in the window are now the older decision."""
    names = {}
    for number, (origin, footprint) in collection.places(ids).items():
        key = PageKey(origin.sha256, origin.page, PictureFile(Path(origin.source)))
        with suppress(LeafguiError):
            labels = read_work(key, _never_decode).names
            if labels and (name := texts_of([footprint.region()], labels)[0]):
                names[number] = name
    if names:
        collection.overrule(names)


def _never_decode() -> NoReturn:
    """An edit must be quick, and a page that was opened here is known without its file."""
    raise LeafguiError("This page has not been opened.")
