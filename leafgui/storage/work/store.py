"""The user's work on pages, kept under each page's pixels so that its file may move or be retagged.

A row also names the file that it was last saved from. Version 1 knew only that, so its rows learn
their pixels when their file is next opened, and their work is then resized if the page is.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import NamedTuple, TypeAlias, TypeVar

from leafgui import LeafguiError
from leafgui.core.work.orientation import resized, turned
from leafgui.core.work.work import Work
from leafgui.runtime import require_main_process
from leafgui.storage.database import transaction
from leafgui.storage.files import user_folder, write_bytes
from leafgui.storage.images.loader import version_1_size
from leafgui.storage.work.keys import Load, PageKey
from leafgui.storage.work.recipes import (
    UNREADABLE,
    NewerRecipeError,
    readable_part,
    work_from,
    work_record,
)
from leafgui.storage.work.salvage import salvaged_rows

T = TypeVar("T")

Revision: TypeAlias = Callable[[Work | None], Work]
"""A page's new work, from what is stored for it at that moment, if anything is."""

_VERSION = 2
_INDEX = "CREATE INDEX IF NOT EXISTS by_pixels ON work (pixels)"
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS work (
    sha256 TEXT NOT NULL, page INTEGER NOT NULL, work TEXT NOT NULL,
    pixels TEXT, orientation INTEGER, PRIMARY KEY (sha256, page)
); {_INDEX}"""
_MATCHING = "SELECT * FROM work WHERE (sha256 = ? AND page = ?) OR pixels = ? ORDER BY rowid"
_INSERT = "INSERT OR REPLACE INTO work VALUES (?, ?, ?, ?, ?)"
# The last is what a damaged table of contents gives: "no such table".
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_READ_ONLY = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)

_lock = RLock()  # No thread may have the file open while it is replaced.
_damage_reports: dict[Path, str] = {}


class _WorkRow(NamedTuple):
    sha256: str
    page: int
    work: str
    pixels: str | None = None
    orientation: int | None = None


class _DamageError(LeafguiError):
    pass


class _ReadOnlyError(LeafguiError):
    pass


def has_work() -> bool:
    """False if nothing was ever saved, when no page need be hashed to look for its work."""
    with suppress(OSError), _lock:  # A file is empty for a moment while it is first written.
        if _path().stat().st_size:
            return True
        require_main_process()
        _damage_reports[_path()] = f"{_path()} is empty, so any work that it held is lost."
    return False


def read_work(key: PageKey, load: Load | None = None) -> Work:
    return find_work(key, load) or Work()


def find_work(key: PageKey, load: Load | None = None) -> Work | None:
    if not has_work():
        return None
    key.pixels(load)

    def find(db: sqlite3.Connection) -> Work | None:
        row = _row_of(db, key)
        work = row and _work_in(row, key)
        if row and work and row.pixels is None:
            adopted, is_same = _row_for(key, work), work == _parsed(row.work)
            db.execute(_INSERT, adopted._replace(work=row.work) if is_same else adopted)
        return work

    with _lock:
        try:
            return _mending(find)
        except _ReadOnlyError:
            row = _best(_salvage(_path()).rows, key)
            return row and _work_in(row, key)


def write_works(works: Mapping[PageKey, Work | Revision]) -> None:
    """All or none. No other window can write between a revision's reading and its saving."""
    for key in works:
        key.pixels()

    def write(db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        for key, change in works.items():
            row = _row_of(db, key)
            work = change(row and _work_in(row, key)) if callable(change) else change
            if row:
                db.execute("DELETE FROM work WHERE sha256 = ? AND page = ?", row[:2])
            db.execute(_INSERT, _row_for(key, work))

    with _lock:
        _mending(write)


def take_damage_report() -> str:
    """What to tell the user, once, if the file was found damaged; otherwise empty."""
    return _damage_reports.pop(_path(), "")


def _path() -> Path:
    return user_folder() / "work.sqlite"


def _row_for(key: PageKey, work: Work) -> _WorkRow:
    pixels, text = key.pixels(), json.dumps(work_record(work))
    return _WorkRow(key.sha256, key.page, text, pixels.digest, pixels.frame.orientation)


def _row_of(db: sqlite3.Connection, key: PageKey) -> _WorkRow | None:
    rows = db.execute(_MATCHING, (key.sha256, key.page, key.pixels().digest))
    return _best([_WorkRow(*row) for row in rows], key)


def _best(rows: Sequence[_WorkRow], key: PageKey) -> _WorkRow | None:
    """The file's own row, or else the newest for its pixels."""
    own = [row for row in rows if row[:2] == (key.sha256, key.page)]
    found = own or [row for row in rows if row.pixels == key.pixels().digest]
    return found[-1] if found else None


def _work_in(row: _WorkRow, key: PageKey) -> Work:
    work, frame = _parsed(row.work), key.pixels().frame
    if row.pixels is None and (size := version_1_size(key.file, key.page)):
        work = resized(work, size, key.pixels().size)
    return turned(work, row.orientation or frame.orientation, frame)


def _parsed(text: str) -> Work:
    try:
        return work_from(json.loads(text))
    except NewerRecipeError:
        raise
    except UNREADABLE as error:
        raise _DamageError(f"{_path()} is damaged.") from error


def _add_pixels(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE work ADD COLUMN pixels TEXT")
    db.execute("ALTER TABLE work ADD COLUMN orientation INTEGER")
    db.execute(_INDEX)


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    try:
        with transaction(_path(), _SCHEMA, _VERSION, {1: _add_pixels}) as db:
            db.execute("PRAGMA secure_delete = ON")  # Or salvage might bring back undone work.
            db.text_factory = bytes.decode  # So that damaged text has an error of its own.
            yield db
    except UnicodeDecodeError as error:
        raise _DamageError(f"{_path()} is damaged.") from error
    except LeafguiError as error:
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGED:
            raise _DamageError(str(error)) from error
        if code in _READ_ONLY:
            raise _ReadOnlyError(str(error)) from error
        raise


def _mending(use: Callable[[sqlite3.Connection], T]) -> T:
    with suppress(_DamageError), _opened() as db:
        return use(db)
    _mend(_path())
    with _opened() as db:
        return use(db)


class _Salvage(NamedTuple):
    data: bytes
    rows: list[_WorkRow]


def _mend(path: Path) -> None:
    """Keep the file aside, and put in its place one with all that can be read of it."""
    require_main_process()
    data, rows = _salvage(path)
    aside = path.with_name(f"work.damaged {datetime.now():%Y-%m-%d %H.%M.%S.%f}.sqlite")
    report = (
        f"The saved work in {path} was damaged, so some names, corrections or scales may be "
        f"missing. Pages whose work could be read: {len(rows)}."
    )
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"{_SCHEMA}; PRAGMA user_version = {_VERSION}")
        with db:
            db.executemany(_INSERT, rows)
        try:
            write_bytes(aside, data)
            write_bytes(path, db.serialize())
        except LeafguiError as error:
            with suppress(OSError):
                aside.unlink()  # The original is still in place.
            _damage_reports[path] = f"{report} The file is left as it was."
            raise _ReadOnlyError(str(error)) from error
    _damage_reports[path] = f"{report} The damaged file is kept beside it as {aside.name}."


def _salvage(path: Path) -> _Salvage:
    try:
        status = path.stat()
        return _salvage_at(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    except OSError as error:
        raise LeafguiError(f"Cannot read {path}: {error.strerror}.") from error


@lru_cache(maxsize=1)
def _salvage_at(path: Path, stamp: tuple[int, ...]) -> _Salvage:
    """A file that cannot be changed is read once, and not for each page."""
    data, rows = path.read_bytes(), {}
    for values in salvaged_rows(data):
        match values:
            case [str(sha256), int(page), str(text), str(pixels), int(orientation)]:
                row = _WorkRow(sha256, page, text, pixels, orientation)
            case [str(sha256), int(page), str(text), *_]:
                row = _WorkRow(sha256, page, text)
            case _:
                continue
        with suppress(ValueError):
            rows[row[:2]] = row._replace(work=_readable(text))
    return _Salvage(data, list(rows.values()))


def _readable(text: str) -> str:
    with suppress(_DamageError):
        with suppress(NewerRecipeError):
            _parsed(text)
        return text
    return json.dumps(work_record(readable_part(json.loads(text))))
