"""SQLite files that carry their format's version."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from leafgui import LeafguiError
from leafgui.storage.versions import refuse_newer

_BUSY_SECONDS = 30

Migration: TypeAlias = Callable[[sqlite3.Connection], object]
"""Brings a file to the next version. It must not commit, as `executescript` would."""


@contextmanager
def transaction(
    path: Path,
    schema: str,
    version: int,
    migrations: Mapping[int, Migration] = {},
    before_creating: Callable[[sqlite3.Connection], None] = lambda _: None,
) -> Iterator[sqlite3.Connection]:
    """All or nothing on the file, which is created if need be and refused if it is newer.

    `migrations` are keyed by the version that each starts from. Without them, an older file is
    opened as it is. `before_creating` may refuse to make an empty file anew, by raising.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _BUSY_SECONDS)) as db, db:
            found = version_of(db)
            refuse_newer(path, found, version)
            if found == 0:
                before_creating(db)
                db.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version={version}; COMMIT"
                )
            elif found in migrations:
                migrate(db, migrations)
            yield db
    except (sqlite3.Error, OSError) as error:
        raise LeafguiError(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}."
        ) from error


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, migrations: Mapping[int, Migration]) -> None:
    """Make every step or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read under the lock, since another program may have just done the same.
        while (found := version_of(db)) in migrations:
            migrations[found](db)
            db.execute(f"PRAGMA user_version={found + 1}")
