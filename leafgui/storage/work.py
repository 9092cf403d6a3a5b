"""The user's work on pages, kept under each page's content so that its file may move."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from leafgui.core.work import Work
from leafgui.storage.database import transaction
from leafgui.storage.files import user_folder
from leafgui.storage.recipes import work_from, work_record

_VERSION = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS work (
    sha256 TEXT NOT NULL, page INTEGER NOT NULL, work TEXT NOT NULL, PRIMARY KEY (sha256, page)
)"""


class PageKey(NamedTuple):
    sha256: str
    page: int


def read_work(key: PageKey) -> Work:
    if not _path().exists():
        return Work()
    with transaction(_path(), _SCHEMA, _VERSION) as db:
        row = db.execute("SELECT work FROM work WHERE sha256 = ? AND page = ?", key).fetchone()
    return work_from(json.loads(row[0])) if row else Work()


def write_works(works: Mapping[PageKey, Work]) -> None:
    rows = [(*key, json.dumps(work_record(work))) for key, work in works.items()]
    with transaction(_path(), _SCHEMA, _VERSION) as db:
        db.executemany("INSERT OR REPLACE INTO work VALUES (?, ?, ?)", rows)


def _path() -> Path:
    return user_folder() / "work.sqlite"
