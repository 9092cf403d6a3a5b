"""A collection as it is browsed: read once, then searched and narrowed to a species."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from leafgui.core.cached import cached_property
from leafgui.core.ordering import natural_key
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.species.tables import look_up


@dataclass(frozen=True, eq=False)
class Contents:
    """`last_id` is the highest in use, deleted specimens included."""

    collection: Collection
    specimens: Sequence[Specimen]
    counts: Mapping[str, int]
    leaf_types: Mapping[str, bool]
    deleted: Sequence[int]
    credit: str
    last_id: int
    modified: int | None

    @classmethod
    def read(cls, folder: Path) -> "Contents":
        collection = Collection(folder)
        modified = collection.modified()
        specimens, deleted = collection.specimens(), collection.deleted()
        counts = Counter(specimen.species for specimen in specimens)
        in_order = sorted(counts, key=lambda species: natural_key(_plain(species)))
        return cls(
            collection,
            specimens,
            {species: counts[species] for species in in_order},
            collection.leaf_types(),
            deleted,
            collection.credit,
            max([specimens[-1].id if specimens else 0, *deleted]),
            modified,
        )

    def is_stale(self) -> bool:
        return self.collection.modified() != self.modified

    def search(self, text: str) -> Sequence[Specimen]:
        """By species: those with every word in their names, their details or their file's name."""
        found = self._by_species
        for word in _plain(text).split():
            found = [specimen for specimen in found if word in self._texts[specimen.id]]
        return found

    @cached_property
    def _by_species(self) -> Sequence[Specimen]:
        places = {species: place for place, species in enumerate(self.counts)}
        return sorted(self.specimens, key=lambda specimen: places[specimen.species])

    @cached_property
    def _texts(self) -> dict[int, str]:
        known = {name: look_up(name) for name in self.counts}
        names = {n: f"{n} {s.name} {s.common_name} {s.family}" for n, s in known.items()}
        return {
            s.id: _plain(
                f"{names[s.species]} {file_name(s)} {s.plant} {s.collector} {s.date} {s.place}"
                f" {s.notes}"
            )
            for s in self.specimens
        }


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The specimens on show, and how many of each species the search found."""

    specimens: Sequence[Specimen] = ()
    counts: Sequence[tuple[str, int]] = ()

    @classmethod
    def of(
        cls, contents: Contents, search: str, species: str | None, only: Sequence[int] | None
    ) -> "SearchResult":
        """`only` gives the ids to choose from, in their order."""
        found = contents.search(search)
        counts = Counter(specimen.species for specimen in found)
        if species is not None:
            found = [specimen for specimen in found if specimen.species == species]
        if only is not None:
            by_id = {specimen.id: specimen for specimen in found}
            found = [by_id[number] for number in only if number in by_id]
        return cls(found, list(counts.items()))


def file_name(specimen: Specimen) -> str:
    """Its source may have been written on another kind of system."""
    return specimen.source.replace("\\", "/").rpartition("/")[2]


def _plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
