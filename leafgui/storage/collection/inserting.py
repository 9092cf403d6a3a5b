"""Rows of a catalogue that is open for writing: adding, restoring and copying, never doubling."""

import json
import sqlite3
from collections.abc import Container, Iterable, Mapping

from leafgui.core.collection.footprint import Footprint, match_footprints
from leafgui.core.species import Spellings
from leafgui.storage.collection.catalogue import DELETED, KEPT, PRIVATE, PURGED, SUPERSEDED
from leafgui.storage.collection.crops import Crops
from leafgui.storage.collection.specimens import DETAILS, Origin

_NEVER_COPIED = dict.fromkeys(PRIVATE)


def rows_of(db: sqlite3.Connection, origin: Origin) -> list[sqlite3.Row]:
    """A page's specimens, the deleted too, whichever file with its pixels they came from."""
    db.row_factory = sqlite3.Row
    query = "SELECT * FROM every WHERE sha256 = ? AND page = ? ORDER BY id"
    if rows := db.execute(query, (origin.sha256, origin.page)).fetchall():
        return rows
    twins = db.execute("SELECT sha256, page FROM every WHERE pixels = ?", (origin.pixels,))
    return db.execute(query, tuple(twin)).fetchall() if (twin := twins.fetchone()) else []


def spellings(db: sqlite3.Connection, renamed: Container[int] = ()) -> Spellings:
    """Every name that enters a collection goes through these.

    Specimens that are being `renamed` have no say, so that a whole species can change its spelling.
    """
    if not renamed:
        return Spellings(name for (name,) in db.execute("SELECT DISTINCT species FROM kept"))
    rows = db.execute("SELECT id, species FROM kept")
    return Spellings(name for number, name in rows if number not in renamed)


def insert(db: sqlite3.Connection, row: Mapping[str, object]) -> int:
    marks = ", ".join("?" * len(row))
    query = f"INSERT INTO specimens ({', '.join(row)}) VALUES ({marks})"
    number = db.execute(query, tuple(row.values())).lastrowid
    assert number is not None
    return number


def update(db: sqlite3.Connection, number: int, columns: Mapping[str, object]) -> None:
    setting = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE specimens SET {setting} WHERE id = ?", (*columns.values(), number))


def restore(db: sqlite3.Connection, ids: Iterable[int]) -> None:
    query = "SELECT * FROM specimens WHERE id = ? AND deleted IN (?, ?)"
    spelling = spellings(db)
    db.row_factory = sqlite3.Row
    # The newest first, in case one leaf was added and deleted more than once.
    for number in sorted(ids, reverse=True):
        for row in db.execute(query, (number, DELETED, SUPERSEDED)).fetchall():
            there = footprints(rows_of(db, Origin("", row["sha256"], row["page"])), KEPT)
            if not (there and match_footprints(there, [footprint_of(row).region()])[0]):
                update(db, number, {"deleted": KEPT, "species": spelling.of(row["species"])})


def purge(db: sqlite3.Connection) -> None:
    """Of what the user deleted, only its place and its names stay, so that it is not added back."""
    db.execute("DELETE FROM specimens WHERE deleted = ?", (SUPERSEDED,))
    blanks = ", ".join(f"{column} = ''" for column in ("source", *DETAILS))
    db.execute(f"UPDATE specimens SET deleted = ?, {blanks} WHERE deleted = ?", (PURGED, DELETED))


def copy_page(
    source: sqlite3.Connection,
    source_crops: Crops,
    db: sqlite3.Connection,
    crops: Crops,
    origin: Origin,
    even_deleted: bool,
) -> int:
    """Copy a page's specimens with their details and history, but none that is or was there."""
    columns = [column for _, column, *_ in db.execute("PRAGMA table_info(specimens)")]
    rows = [row for row in rows_of(source, origin) if row["deleted"] == KEPT]
    here = rows_of(db, origin)
    if len({row["orientation"] for row in (*rows, *here)} - {None}) > 1:
        return 0  # The same page, turned by its tag: the leaves' places cannot be compared.
    if len({row["rendering"] for row in (*rows, *here)}) > 1:
        return 0  # Nor can they on a PDF's page of two sizes.
    states = (KEPT,) if even_deleted else (KEPT, DELETED, PURGED)
    if there := footprints(here, *states):
        found = match_footprints(there, [footprint_of(row).region() for row in rows])
        rows = [row for row, ids in zip(rows, found, strict=True) if not ids]
    spelling = spellings(db)
    for row in rows:
        copy = {column: row[column] for column in columns if column != "id"} | _NEVER_COPIED
        copy["key"] = crops.write(*source_crops.read(row["key"]))
        number = insert(db, copy | page_columns(here, origin))
        query = "SELECT species, given FROM names WHERE specimen = ? ORDER BY rowid"
        history = source.execute(query, (row["id"],))
        db.execute("DELETE FROM names WHERE specimen = ?", (number,))
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", ((number, *n) for n in history))
        update(db, number, {"species": spelling.of(row["species"])})
    return len(rows)


def page_columns(rows: list[sqlite3.Row], origin: Origin) -> dict[str, object]:
    """A page stays under the hash of the file that it first came from."""
    first = rows[0] if rows else vars(origin)
    return {"sha256": first["sha256"], "page": first["page"]}


def footprints(rows: Iterable[sqlite3.Row], *states: int) -> dict[int, Footprint]:
    return {row["id"]: footprint_of(row) for row in rows if row["deleted"] in states}


def footprint_of(row: sqlite3.Row) -> Footprint:
    return Footprint(tuple(json.loads(row["bbox"])), row["footprint"])
