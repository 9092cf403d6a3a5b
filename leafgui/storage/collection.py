"""A collection: a folder with an SQLite catalogue, and each specimen's crop and mask."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from leafgui.core.errors import LeafguiError
from leafgui.core.leaf import Leaf
from leafgui.core.pressed import Pressed
from leafgui.core.recipe import Recipe
from leafgui.storage import accession
from leafgui.storage.catalogue import CATALOGUE, SCHEMA, VERSION
from leafgui.storage.crops import Crops
from leafgui.storage.database import transaction
from leafgui.storage.images import PictureError, decode
from leafgui.storage.specimens import DETAILS, EDITABLE, Changes, Naming, Origin, Record, Specimen

__all__ = [
    "DETAILS", "EDITABLE", "VERSION", "Changes", "Collection", "Naming", "Origin", "Record",
    "Specimen", "is_collection", "records_plants",
]  # fmt: skip

_SPECIMENS = f"""
SELECT id, key, species, coalesce(nullif(plant, ''), substr(sha256, 1, 16) || '-' || page),
       source, page, mm_per_px, diameter_mm, {", ".join(DETAILS)}
FROM kept ORDER BY id"""


def is_collection(folder: Path) -> bool:
    return (folder / CATALOGUE).is_file()


def records_plants(specimens: Iterable[Specimen]) -> bool:
    """Whether any group is a plant, typed in or taken from a file name, and not just a page."""
    return any(specimen.plant for specimen in specimens)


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
            with transaction(folder / CATALOGUE, SCHEMA, VERSION):
                pass
        return cls(folder)

    def specimens(self) -> list[Specimen]:
        """All but the deleted, in the order in which they were added."""
        with self.reading() as db:
            return [Specimen(*row) for row in db.execute(_SPECIMENS)]

    def record(self, specimen: Specimen) -> Record:
        return self.records([specimen])[0]

    def records(self, specimens: Iterable[Specimen]) -> list[Record]:
        query = "SELECT sha256, bbox, recipe, added FROM specimens WHERE id = ?"
        with self.reading() as db:
            rows = [self._row(db, query, specimen.id) for specimen in specimens]
        return [
            Record(sha256, tuple(json.loads(bbox)), json.loads(recipe), added)
            for sha256, bbox, recipe, added in rows
        ]

    def history(self, specimen: Specimen) -> list[Naming]:
        """Every name that it has had, the first first."""
        query = "SELECT species, given FROM names WHERE specimen = ? ORDER BY rowid"
        with self.reading() as db:
            return [Naming(*row) for row in db.execute(query, (specimen.id,))]

    def pressed(self, specimen: Specimen) -> Pressed:
        try:
            crop, mask = (decode(path.read_bytes()) for path in self.crops.paths(specimen.key))
        except (OSError, PictureError) as error:
            raise LeafguiError(
                f"The crop or mask of specimen {specimen.id} in {self.folder} is missing or"
                " damaged. Restore its leaves folder from a backup, or delete the specimen."
            ) from error
        return Pressed(crop, mask, specimen.mm_per_px)

    def names_of(self, origin: Origin) -> list[str]:
        """The names that this page's leaves have now, and then those that they once had."""
        with self.reading() as db:
            return accession.names_of(db, origin)

    def add(
        self, origin: Origin, species: str, plant: str, leaves: Sequence[Leaf], recipe: Recipe
    ) -> bool:
        """Add the leaves of a page; False if the page is already here. `plant` may be empty."""
        with self.writing() as db:
            if accession.names_of(db, origin):
                return False
            for leaf in leaves:
                accession.insert(db, self.crops, origin, _name(species), plant, leaf, recipe)
            return True

    def add_named(
        self, origin: Origin, named: Sequence[tuple[str, Leaf]], recipe: Recipe
    ) -> tuple[int, int]:
        """Add some of a page's leaves, or update those in their places: (added, renamed)."""
        named = [(_name(species), leaf) for species, leaf in named]
        with self.writing() as db:
            return accession.place(db, self.crops, origin, named, recipe)

    def origins(self) -> list[Origin]:
        """The pages that its specimens came from."""
        query = "SELECT source, sha256, page FROM kept GROUP BY sha256, page ORDER BY min(id)"
        with self.reading() as db:
            return [Origin(*row) for row in db.execute(query)]

    def copy_page(self, source: "Collection", origin: Origin) -> int:
        """Add another collection's specimens of one page. Returns how many were not yet here."""
        with self.writing() as db, source.reading() as theirs:
            return accession.copy_page(theirs, source.crops, db, self.crops, origin)

    def update(self, changes: Changes, leaf_types: Mapping[str, bool | None] = {}) -> Changes:
        """Change fields, and with them any leaf types. Returns the changes that undo the first."""
        before = {}
        with self.writing() as db:
            for number, fields in changes.items():
                if unknown := set(fields) - set(EDITABLE):
                    raise LeafguiError(f"A specimen has no field called {min(unknown)}.")
                if not fields:
                    continue
                query = f"SELECT {', '.join(fields)} FROM specimens WHERE id = ?"
                before[number] = dict(zip(fields, self._row(db, query, number), strict=True))
                texts = [_name(text) if f == "species" else text for f, text in fields.items()]
                setting = ", ".join(f"{field} = ?" for field in fields)
                db.execute(f"UPDATE specimens SET {setting} WHERE id = ?", (*texts, number))
            for species, compound in leaf_types.items():
                db.execute("DELETE FROM leaf_types WHERE species = ?", (species,))
                if compound is not None:
                    db.execute("INSERT INTO leaf_types VALUES (?, ?)", (species, compound))
        return before

    def delete(self, ids: Iterable[int]) -> None:
        """Hide the specimens. They keep their files, and can be restored until they are purged."""
        with self.writing() as db:
            db.executemany("UPDATE specimens SET deleted = 1 WHERE id = ?", zip(ids))

    def restore(self, ids: Iterable[int]) -> None:
        """Bring deleted specimens back, except any whose leaf has been added again since."""
        with self.writing() as db:
            accession.restore(db, ids)

    def deleted(self) -> list[int]:
        with self.reading() as db:
            return [number for (number,) in db.execute("SELECT id FROM specimens WHERE deleted")]

    def purge(self) -> None:
        """Remove deleted specimens for good, and any file that belongs to no specimen."""
        with self.writing() as db:
            db.execute("DELETE FROM specimens WHERE deleted")
        with self.writing() as db:  # Under the lock, no one else is between a file and its row.
            self.crops.keep_only({key for (key,) in db.execute("SELECT key FROM specimens")})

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
        if not is_collection(self.folder):
            raise LeafguiError(f"{self.folder} is not a Leafgui collection.")
        with transaction(self.folder / CATALOGUE, SCHEMA, VERSION) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The catalogue, with every other writer kept waiting."""
        with self.reading() as db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _row(self, db: sqlite3.Connection, query: str, number: int) -> tuple[str, ...]:
        if row := db.execute(query, (number,)).fetchone():
            return tuple(row)
        raise LeafguiError(f"There is no specimen {number} in {self.folder}.")


def _name(species: str) -> str:
    if not species.strip():
        raise LeafguiError("A specimen needs a species name.")
    return species
