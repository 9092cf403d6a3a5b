"""A collection: a folder with an SQLite catalogue, and each specimen's crop and mask."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from leafgui import LeafguiError
from leafgui.core.collection.footprint import Footprint
from leafgui.core.leaf import Leaf
from leafgui.core.pressed import Pressed
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection import catalogue, inserting
from leafgui.storage.collection.amended import with_amendments
from leafgui.storage.collection.catalogue import (
    DELETED,
    MIGRATIONS,
    PURGED,
    SCHEMA,
    SUPERSEDED,
    VERSION,
    is_collection,
)
from leafgui.storage.collection.crops import Crops
from leafgui.storage.collection.placing import Offer, Placement, StoredPage, place
from leafgui.storage.collection.specimens import (
    DETAILS,
    EDITABLE,
    Changes,
    Determination,
    Origin,
    Provenance,
    Specimen,
)
from leafgui.storage.database import Migration, transaction, version_of
from leafgui.storage.signatures import CATALOGUE

_SPECIMENS = f"""
SELECT id, key, species, coalesce(nullif(plant, ''), substr(sha256, 1, 16) || '-' || page),
       source, page, mm_per_px, diameter_mm, {", ".join(DETAILS)}
FROM kept ORDER BY id"""


class Collection:
    """Holds no connection between calls, so any thread or process may use one at any time.

    Each method that writes does all of its work or none.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.crops = Crops(folder)
        with self.reading():
            pass

    @classmethod
    def open_or_create(cls, folder: Path) -> "Collection":
        if not is_collection(folder):
            if Crops(folder).exist() and not is_collection(folder):  # It may have been made since.
                raise _lost_catalogue(folder, "missing")
            with transaction(folder / CATALOGUE, SCHEMA, VERSION):
                pass
        return cls(folder)

    def specimens(self) -> list[Specimen]:
        """All but the deleted, in the order in which they were added."""
        with self.reading() as db:
            return [Specimen(*row) for row in db.execute(_SPECIMENS)]

    def record(self, specimen: Specimen) -> Provenance:
        return self.records([specimen])[0]

    def records(self, specimens: Iterable[Specimen]) -> list[Provenance]:
        query = "SELECT sha256, bbox, recipe, added, occurrence, taken FROM every WHERE id = ?"
        with self.reading() as db:
            rows = [self._row(db, query, specimen.id) for specimen in specimens]
        return [
            Provenance(sha256, tuple(json.loads(bbox)), json.loads(recipe), *rest)
            for sha256, bbox, recipe, *rest in rows
        ]

    def history(self, specimen: Specimen) -> list[Determination]:
        """Every name that it has had, the first first."""
        query = "SELECT species, given FROM names WHERE specimen = ? ORDER BY rowid"
        with self.reading() as db:
            return [Determination(*row) for row in db.execute(query, (specimen.id,))]

    def pressed(self, specimen: Specimen) -> Pressed:
        leaf = self.crops.pressed(specimen.key, specimen.mm_per_px, specimen.id)
        with self.reading() as db:
            return with_amendments(db, specimen.id, leaf)

    def holding(self, origin: Origin) -> StoredPage:
        with self.reading() as db:
            return StoredPage.read(db, origin)

    def without_pixels(self, origin: Origin) -> list[tuple[str, str, str]]:
        """The file's hash, a recipe and its mask's hash, for each older page from this path."""
        query = (
            "SELECT sha256, recipe, mask_sha256 FROM every"
            " WHERE pixels IS NULL AND source = ? AND page = ? GROUP BY sha256"
        )
        with self.reading() as db:
            return db.execute(query, (origin.source, origin.page)).fetchall()

    def add(
        self, origin: Origin, species: str, plant: str, leaves: Sequence[Leaf], recipe: Recipe
    ) -> None:
        """Add the leaves of a page under one name. `plant` may be empty."""
        unnamed = [None] * len(leaves)
        self.place(Offer(origin, recipe, leaves, unnamed, species=species, plant=plant))

    def place(self, offer: Offer) -> Counter[Placement]:
        """Add a page's leaves, or update the specimens in their places."""
        for name in filter(None, (offer.species, *offer.names)):
            _name(name)
        with self.writing() as db:
            return place(db, self.crops, offer)

    def places(self, ids: Iterable[int]) -> dict[int, tuple[Origin, Footprint]]:
        """Where each specimen's leaf lay."""
        query = "SELECT source, sha256, page, bbox, footprint FROM every WHERE id = ?"
        with self.reading() as db:
            db.row_factory = sqlite3.Row
            rows = ((number, row) for number in ids for row in db.execute(query, (number,)))
            return {n: (Origin(*row[:3]), inserting.footprint_of(row)) for n, row in rows}

    def overrule(self, names: Mapping[int, str]) -> None:
        """Record the window's names for specimens as older than what the collection says."""
        with self.writing() as db:
            for number, name in names.items():
                inserting.update(db, number, {"confirmed": name})

    def origins(self) -> list[Origin]:
        """The pages that its specimens came from."""
        query = (
            "SELECT source, sha256, page, pixels FROM every WHERE NOT deleted"
            " GROUP BY sha256, page ORDER BY min(id)"
        )
        with self.reading() as db:
            return [Origin(*row) for row in db.execute(query)]

    def copy_page(self, source: "Collection", origin: Origin, even_deleted: bool = False) -> int:
        """Add another collection's specimens of one page. Returns how many were not yet here."""
        with self.writing() as db, source.reading() as theirs:
            return inserting.copy_page(theirs, source.crops, db, self.crops, origin, even_deleted)

    def update(
        self, changes: Changes, leaf_types: Mapping[str, bool | None] = {}, exactly: bool = False
    ) -> Changes:
        """Change fields, and with them any leaf types. Returns the changes that undo the first.

        A species takes the spelling that is in use, unless it is wanted `exactly`, as by an undo.
        """
        before = {}
        with self.writing() as db:
            spelling = inserting.spellings(db, {n for n in changes if "species" in changes[n]})
            for number, fields in changes.items():
                if unknown := set(fields) - set(EDITABLE):
                    raise LeafguiError(f"A specimen has no field called {min(unknown)}.")
                if not fields:
                    continue
                query = f"SELECT {', '.join(fields)} FROM specimens WHERE id = ?"
                old, new = dict(zip(fields, self._row(db, query, number), strict=True)), {**fields}
                if "species" in new and not exactly:
                    new["species"] = spelling.of(_name(new["species"]))
                if new != old:
                    before[number] = old
                    inserting.update(db, number, new)
            for species, compound in leaf_types.items():
                db.execute("DELETE FROM leaf_types WHERE species = ?", (species,))
                if compound is not None:
                    db.execute("INSERT INTO leaf_types VALUES (?, ?)", (species, compound))
        return before

    def delete(self, ids: Iterable[int]) -> None:
        """Hide the specimens. They keep their files, and can be restored until they are purged."""
        with self.writing() as db:
            db.executemany(
                "UPDATE specimens SET deleted = ? WHERE id = ? AND NOT deleted",
                ((DELETED, number) for number in ids),
            )

    def restore(self, ids: Iterable[int]) -> None:
        """Bring deleted specimens back, except any whose leaf has been added again since."""
        with self.writing() as db:
            inserting.restore(db, ids)

    def deleted(self) -> list[int]:
        with self.reading() as db:
            query = "SELECT id FROM specimens WHERE deleted IN (?, ?)"
            return [number for (number,) in db.execute(query, (DELETED, SUPERSEDED))]

    def last_id(self) -> int:
        """The highest that it has given out."""
        with self.reading() as db:
            return int(
                db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0]
            )

    def purge(self) -> None:
        """Remove deleted specimens for good, and any file that belongs to no specimen."""
        with self.writing() as db:
            inserting.purge(db)
        with self.writing() as db:  # Under the lock, no one else is between a file and its row.
            keys = db.execute("SELECT key FROM specimens WHERE deleted != ?", (PURGED,))
            self.crops.keep_only({key for (key,) in keys})

    def leaf_types(self) -> dict[str, bool]:
        """Whether each species is compound, where the user has said."""
        with self.reading() as db:
            return {name: bool(is_so) for name, is_so in db.execute("SELECT * FROM leaf_types")}

    @property
    def credit(self) -> str:
        """Who made the pictures, and under what licence."""
        with self.reading() as db:
            row = db.execute("SELECT text FROM about WHERE key = 'credit'").fetchone()
        return row[0] if row else ""

    @credit.setter
    def credit(self, text: str) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO about VALUES ('credit', ?)", (text,))

    def modified(self) -> int | None:
        """When the catalogue was last written, in nanoseconds; None if it is out of reach."""
        try:
            return (self.folder / CATALOGUE).stat().st_mtime_ns
        except OSError:
            return None

    def faults(self) -> list[str]:
        """What SQLite finds wrong with the catalogue."""
        with self.reading() as db:
            return [fault for (fault,) in db.execute("PRAGMA integrity_check") if fault != "ok"]

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The catalogue, left in its version. Its view `every` has all of today's columns."""
        with self._opened({}) as db:
            catalogue.show_as_current(db)
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The catalogue, with every other writer kept waiting."""
        with self._opened(MIGRATIONS) as db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _opened(
        self, migrations: Mapping[int, Migration]
    ) -> AbstractContextManager[sqlite3.Connection]:
        def refuse_if_emptied(db: sqlite3.Connection) -> None:
            if self.crops.exist() and not version_of(db):  # It may have been made since.
                raise _lost_catalogue(self.folder, "empty")

        if not is_collection(self.folder):
            raise LeafguiError(f"{self.folder} is not a Leafgui collection.")
        return transaction(self.folder / CATALOGUE, SCHEMA, VERSION, migrations, refuse_if_emptied)

    def _row(self, db: sqlite3.Connection, query: str, number: int) -> tuple[Any, ...]:
        if row := db.execute(query, (number,)).fetchone():
            return tuple(row)
        raise LeafguiError(f"There is no specimen {number} in {self.folder}.")


def _lost_catalogue(folder: Path, how: str) -> LeafguiError:
    return LeafguiError(
        f"The catalogue of {folder} is {how}, though its crops are there."
        f" Restore {CATALOGUE} from a backup. Nothing was changed."
    )


def _name(species: str) -> str:
    if not species.strip():
        raise LeafguiError("A specimen needs a species name.")
    return species
