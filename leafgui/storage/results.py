"""The latest result for each page, so that a batch resumes and a table is quick to write.

Each is a file of its own: losing one, or being unable to write it, costs only time.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from leafgui.core.errors import LeafguiError
from leafgui.storage.files import user_folder, write_bytes
from leafgui.storage.work import PageKey

_VERSION = 1


def read_result(key: PageKey, made_with: str) -> dict[str, Any] | None:
    """None unless there is one that was made in just this way."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(_path(key).read_bytes())
        if (stored["version"], stored["made_with"]) == (_VERSION, made_with):
            return dict(stored["record"])
    return None


def write_result(key: PageKey, made_with: str, record: dict[str, Any]) -> None:
    stored = {"version": _VERSION, "made_with": made_with, "record": record}
    with suppress(LeafguiError):
        write_bytes(_path(key), json.dumps(stored).encode())


def _path(key: PageKey) -> Path:
    return user_folder() / "cache" / key.sha256[:2] / f"{key.sha256}-{key.page}.json"
