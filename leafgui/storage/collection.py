"""A collection: a folder with an SQLite catalogue, and each specimen's crop and mask."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from leafgui.core.errors import LeafguiError
from leafgui.core.leaf import Leaf
from leafgui.core.pressed import Pressed
from leafgui.core.recipe import Recipe
from leafgui.storage.files import write_bytes
from leafgui.storage.images import PictureError, decode, encode_jpeg, encode_png
from leafgui.storage.recipes import recipe_record

VERSION = 1
_CATALOGUE = "collection.sqlite"
_BUSY_SECONDS = 30
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS specimens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    species TEXT NOT NULL,
    "group" TEXT NOT NULL,
    source TEXT NOT NULL,
    page INTEGER NOT NULL,
    mm_per_px REAL,
    diameter_mm REAL,
    sha256 TEXT NOT NULL,
    bbox TEXT NOT NULL,
    recipe TEXT NOT NULL,
    added TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS specimens_by_page ON specimens (sha256, page);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Origin:
    """The page that leaves came from."""

    source: str
    sha256: str
    page: int


@dataclass(frozen=True, slots=True)
class Specimen:
    """A named leaf. `key` names its files and its cached values, and is never used twice."""

    id: int
    key: str
    species: str
    group: str
    source: str
    page: int
    mm_per_px: float | None
    diameter_mm: float | None


def is_collection(folder: Path) -> bool:
    return (folder / _CATALOGUE).is_file()


class Collection:
    """Holds no connection between calls, so any thread or process may use one at any time."""

    def __init__(self, folder: Path) -> None:
        if not is_collection(folder):
            raise LeafguiError(f"{folder} is not a Leafgui collection.")
        self.folder = folder
        with self._catalogue() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise LeafguiError(f"{folder} was made by a newer Leafgui. Update to open it.")
            if version == 0:
                db.executescript(_SCHEMA)

    @classmethod
    def open_or_create(cls, folder: Path) -> "Collection":
        if not is_collection(folder):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                (folder / _CATALOGUE).touch()
            except OSError as error:
                raise LeafguiError(f"Cannot create {folder}: {error.strerror}.") from error
        return cls(folder)

    def specimens(self) -> list[Specimen]:
        with self._catalogue() as db:
            rows = db.execute(
                'SELECT id, key, species, "group", source, page, mm_per_px, diameter_mm'
                " FROM specimens ORDER BY id"
            )
            return [Specimen(*row) for row in rows]

    def name_of(self, origin: Origin) -> str | None:
        """The species under which this page was added, if it was."""
        with self._catalogue() as db:
            return _name_of(db, origin)

    def add(
        self, origin: Origin, species: str, group: str, leaves: Sequence[Leaf], recipe: Recipe
    ) -> bool:
        """Add all the leaves of a page, or none; False if the page is already here."""
        keys = [uuid4().hex for _ in leaves]
        # Files first: a crash may then leave a file without a row, but never the reverse.
        for key, leaf in zip(keys, leaves, strict=True):
            crop, mask = self._files(key)
            write_bytes(crop, encode_jpeg(leaf.pressed.rgb))
            write_bytes(mask, encode_png(leaf.pressed.parts))
        shared = {
            **vars(origin),
            "species": species,
            "group": group,
            "recipe": json.dumps(recipe_record(recipe)),
            "added": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        with self._catalogue() as db:
            db.execute("BEGIN IMMEDIATE")
            if _name_of(db, origin) is None:
                db.executemany(
                    "INSERT INTO specimens VALUES (NULL, :key, :species, :group, :source, :page,"
                    " :mm_per_px, :diameter_mm, :sha256, :bbox, :recipe, :added)",
                    [shared | _columns(key, leaf) for key, leaf in zip(keys, leaves, strict=True)],
                )
                return True
        for path in (path for key in keys for path in self._files(key)):
            path.unlink()
        return False

    def pressed(self, specimen: Specimen) -> Pressed:
        try:
            crop, mask = (decode(path.read_bytes()) for path in self._files(specimen.key))
        except (OSError, PictureError) as error:
            raise LeafguiError(
                f"The crop or mask of specimen {specimen.id} in {self.folder} is missing or"
                " damaged. Restore its leaves folder from a backup."
            ) from error
        return Pressed(crop, mask, specimen.mm_per_px)

    def _files(self, key: str) -> tuple[Path, Path]:
        if not key.isalnum():
            raise LeafguiError(f"The catalogue of {self.folder} is damaged.")
        stem = self.folder / "leaves" / key[:2] / key
        return stem.with_suffix(".jpg"), stem.with_suffix(".png")

    @contextmanager
    def _catalogue(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.folder / _CATALOGUE, _BUSY_SECONDS)) as db, db:
                yield db
        except sqlite3.Error as error:
            raise LeafguiError(f"Cannot use the collection {self.folder}: {error}.") from error


def _name_of(db: sqlite3.Connection, origin: Origin) -> str | None:
    query = "SELECT species FROM specimens WHERE sha256 = ? AND page = ?"
    row = db.execute(query, (origin.sha256, origin.page)).fetchone()
    return row[0] if row else None


def _columns(key: str, leaf: Leaf) -> dict[str, object]:
    return {
        "key": key,
        "mm_per_px": leaf.cutout.mm_per_px,
        "diameter_mm": leaf.cutout.diameter_mm,  # SQLite stores NaN as NULL.
        "bbox": json.dumps(leaf.tissue.bbox),
    }
