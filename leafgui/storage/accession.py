"""Putting leaves into a catalogue that is open for writing, without ever doubling one."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from leafgui.core.footprint import Footprint, heirs
from leafgui.core.leaf import Leaf
from leafgui.core.recipe import Recipe
from leafgui.storage.crops import Crops
from leafgui.storage.images import encode_jpeg, encode_png
from leafgui.storage.recipes import recipe_record
from leafgui.storage.specimens import Origin


def names_of(db: sqlite3.Connection, origin: Origin) -> list[str]:
    rows = db.execute(
        "SELECT names.species FROM kept JOIN names ON specimen = id WHERE sha256 = ? AND page = ?"
        " ORDER BY names.species != kept.species, id",
        (origin.sha256, origin.page),
    )
    return list(dict.fromkeys(name for (name,) in rows))


def insert(
    db: sqlite3.Connection,
    crops: Crops,
    origin: Origin,
    species: str,
    plant: str,
    leaf: Leaf,
    recipe: Recipe,
) -> None:
    _insert(
        db, {**vars(origin), "species": species, "plant": plant, **_stored(crops, leaf, recipe)}
    )


def place(
    db: sqlite3.Connection,
    crops: Crops,
    origin: Origin,
    named: Sequence[tuple[str, Leaf]],
    recipe: Recipe,
) -> tuple[int, int]:
    """How many leaves were new, and how many took the place of a specimen of another name."""
    added = renamed = 0
    there = _footprints(db, origin.sha256, origin.page)
    replaced = heirs(there, [leaf.tissue for _, leaf in named])
    for (species, leaf), ids in zip(named, replaced, strict=True):
        if not ids:
            insert(db, crops, origin, species, "", leaf, recipe)
            added += 1
            continue
        number, *joined = ids
        query = "SELECT species, mask_sha256, mm_per_px FROM specimens WHERE id = ?"
        old_name, *old_shape = db.execute(query, (number,)).fetchone()
        row: dict[str, object] = {"species": species, "source": origin.source}
        if old_shape != [_mask_sha256(leaf), leaf.cutout.mm_per_px]:
            row |= _stored(crops, leaf, recipe)
        setting = ", ".join(f"{column} = :{column}" for column in row)
        db.execute(f"UPDATE specimens SET {setting} WHERE id = :id", row | {"id": number})
        db.executemany("UPDATE specimens SET deleted = 1 WHERE id = ?", zip(joined))
        renamed += species != old_name
    return added, renamed


def restore(db: sqlite3.Connection, ids: Iterable[int]) -> None:
    query = "SELECT sha256, page, bbox, footprint FROM specimens WHERE id = ? AND deleted"
    # The newest first, in case one leaf was added and deleted more than once.
    for number in sorted(ids, reverse=True):
        for picture, page, bbox, cells in db.execute(query, (number,)).fetchall():
            there = _footprints(db, picture, page)
            if not (there and heirs(there, [_footprint(bbox, cells).region()])[0]):
                db.execute("UPDATE specimens SET deleted = 0 WHERE id = ?", (number,))


def copy_page(
    source: sqlite3.Connection,
    source_crops: Crops,
    db: sqlite3.Connection,
    crops: Crops,
    origin: Origin,
) -> int:
    """Copy a page's specimens with their details and history, but none that is there already."""
    source.row_factory = sqlite3.Row
    columns = [column for _, column, *_ in db.execute("PRAGMA table_info(specimens)")]
    query = f"SELECT {', '.join(columns)} FROM kept WHERE sha256 = ? AND page = ? ORDER BY id"
    rows = [dict(row) for row in source.execute(query, (origin.sha256, origin.page))]
    if there := _footprints(db, origin.sha256, origin.page):
        found = heirs(there, [_footprint(row["bbox"], row["footprint"]).region() for row in rows])
        rows = [row for row, ids in zip(rows, found, strict=True) if not ids]
    for row in rows:
        history = source.execute(
            "SELECT species, given FROM names WHERE specimen = ? ORDER BY rowid", (row.pop("id"),)
        )
        number = _insert(db, row | {"key": crops.write(*source_crops.read(row["key"]))})
        db.execute("DELETE FROM names WHERE specimen = ?", (number,))
        db.executemany("INSERT INTO names VALUES (?, ?, ?)", ((number, *n) for n in history))
    return len(rows)


def _insert(db: sqlite3.Connection, row: Mapping[str, object]) -> int | None:
    marks = ", ".join("?" * len(row))
    query = f"INSERT INTO specimens ({', '.join(row)}) VALUES ({marks})"
    return db.execute(query, tuple(row.values())).lastrowid


def _stored(crops: Crops, leaf: Leaf, recipe: Recipe) -> dict[str, object]:
    """Write the leaf's files, and return the columns that go with them."""
    return {
        "key": crops.write(encode_jpeg(leaf.pressed.rgb), encode_png(leaf.pressed.parts)),
        "mm_per_px": leaf.cutout.mm_per_px,
        "diameter_mm": leaf.cutout.diameter_mm,  # SQLite stores NaN as NULL.
        "bbox": json.dumps(leaf.tissue.bbox),
        "footprint": Footprint.of(leaf.tissue).cells,
        "mask_sha256": _mask_sha256(leaf),
        "recipe": json.dumps(recipe_record(recipe)),
    }


def _mask_sha256(leaf: Leaf) -> str:
    return sha256(leaf.pressed.parts.tobytes()).hexdigest()


def _footprints(db: sqlite3.Connection, picture: str, page: int) -> dict[int, Footprint]:
    query = "SELECT id, bbox, footprint FROM kept WHERE sha256 = ? AND page = ?"
    return {number: _footprint(*rest) for number, *rest in db.execute(query, (picture, page))}


def _footprint(bbox: str, cells: bytes) -> Footprint:
    return Footprint(tuple(json.loads(bbox)), cells)
