"""The tables of a collection's SQLite catalogue."""

import json
import sqlite3
from pathlib import Path

from leafgui.core.collection.occurrence import occurrence_id
from leafgui.storage.database import version_of
from leafgui.storage.signatures import CATALOGUE

VERSION = 2

# The column `deleted`: by the user, by a corrected outline, or by the user and for good.
KEPT, DELETED, SUPERSEDED, PURGED = range(4)

# These are NULL where they are not known.
_SINCE_2 = (
    "occurrence",  # its lasting identifier
    "pixels",  # the hash of its page's pixels
    "orientation",  # the EXIF orientation of the page in which its box and recipe lie
    "rendering",  # the size of the PDF page in which they lie, if version 1 took another
    "taken",  # its page's EXIF date
    "filed_as",  # the name that its page was added under; empty if only the window added it
    "confirmed",  # its name in the window at the last decision about it
    "window_recipe",  # the window's recipe when its page was last added
)
PRIVATE = _SINCE_2[-3:]
"""These mean something only beside one user's window, so they are never passed on."""

_BY_PIXELS = "CREATE INDEX IF NOT EXISTS specimens_by_pixels ON specimens (pixels, source)"
_BY_SPECIES = "CREATE INDEX IF NOT EXISTS kept_by_species ON specimens (species) WHERE NOT deleted"
_EVERY = "CREATE VIEW IF NOT EXISTS every AS SELECT * FROM specimens"
_FIRST_OCCURRENCE = "first_occurrence(key, sha256, page, bbox)"

_NOW = "strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now')"

# Triggers keep the history of names, so that no way of writing can leave it out.
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS specimens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    species TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    page INTEGER NOT NULL,
    mm_per_px REAL,
    diameter_mm REAL,
    plant TEXT NOT NULL DEFAULT '',
    collector TEXT NOT NULL DEFAULT '',
    date TEXT NOT NULL DEFAULT '',
    place TEXT NOT NULL DEFAULT '',
    notes TEXT NOT NULL DEFAULT '',
    added TEXT NOT NULL DEFAULT ({_NOW}),
    bbox TEXT NOT NULL,
    footprint BLOB NOT NULL,
    mask_sha256 TEXT NOT NULL,
    recipe TEXT NOT NULL,
    {", ".join(f"{column} TEXT" for column in _SINCE_2)}
);
{_BY_PIXELS};
{_BY_SPECIES};
{_EVERY};
CREATE INDEX IF NOT EXISTS specimens_by_page ON specimens (sha256, page);
CREATE VIEW IF NOT EXISTS kept AS SELECT * FROM specimens WHERE NOT deleted;

CREATE TABLE IF NOT EXISTS names (
    specimen INTEGER NOT NULL,
    species TEXT NOT NULL,
    given TEXT NOT NULL DEFAULT ({_NOW})
);
CREATE INDEX IF NOT EXISTS names_by_specimen ON names (specimen);
CREATE TRIGGER IF NOT EXISTS named AFTER INSERT ON specimens
BEGIN INSERT INTO names (specimen, species) VALUES (new.id, new.species); END;
CREATE TRIGGER IF NOT EXISTS renamed AFTER UPDATE OF species ON specimens
WHEN new.species != old.species
BEGIN INSERT INTO names (specimen, species) VALUES (new.id, new.species); END;
CREATE TRIGGER IF NOT EXISTS purged AFTER DELETE ON specimens
BEGIN DELETE FROM names WHERE specimen = old.id; END;

CREATE TABLE IF NOT EXISTS leaf_types (species TEXT PRIMARY KEY, compound INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS about (key TEXT PRIMARY KEY, text TEXT NOT NULL)
"""


def is_collection(folder: Path) -> bool:
    return (folder / CATALOGUE).is_file()


def show_as_current(db: sqlite3.Connection) -> None:
    """Give a catalogue of version 1 today's view `every` without writing: it may be read-only."""
    if version_of(db) == 1:
        _define_first_occurrence(db)
        values = dict.fromkeys(_SINCE_2, "NULL") | {"occurrence": _FIRST_OCCURRENCE}
        columns = ", ".join(f"{value} AS {column}" for column, value in values.items())
        db.execute(f"CREATE TEMP VIEW every AS SELECT *, {columns} FROM specimens")


def _from_version_1(db: sqlite3.Connection) -> None:
    for column in _SINCE_2:
        db.execute(f"ALTER TABLE specimens ADD COLUMN {column} TEXT")
    _define_first_occurrence(db)
    db.execute(f"UPDATE specimens SET occurrence = {_FIRST_OCCURRENCE}")
    for statement in (_BY_PIXELS, _BY_SPECIES, _EVERY):
        db.execute(statement)


def _define_first_occurrence(db: sqlite3.Connection) -> None:
    """Version 1 stored no identifier. This is the one that its exports gave."""

    def first_occurrence(key: str, sha256: str, page: int, bbox: str) -> str | None:
        try:
            return occurrence_id(key, sha256, page, json.loads(bbox))
        except (ValueError, TypeError):  # One damaged row must not close the whole collection.
            return None

    db.create_function("first_occurrence", 4, first_occurrence)


MIGRATIONS = {1: _from_version_1}
