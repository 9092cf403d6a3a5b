"""SQLite files that carry their format's version."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from leafgui.core.errors import LeafguiError

_BUSY_SECONDS = 30


@contextmanager
def transaction(path: Path, schema: str, version: int) -> Iterator[sqlite3.Connection]:
    """All or nothing on the file, which is created if need be and refused if it is newer."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, _BUSY_SECONDS)) as db, db:
            (found,) = db.execute("PRAGMA user_version").fetchone()
            if found > version:
                raise LeafguiError(f"{path} was made by a newer Leafgui. Update to open it.")
            if found == 0:
                db.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version={version}; COMMIT"
                )
            yield db
    except (sqlite3.Error, OSError) as error:
        raise LeafguiError(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}."
        ) from error
