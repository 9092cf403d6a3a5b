"""What was last found out about each page, so that a batch resumes and a table is quick to write.

Each is a file of its own: losing one, or being unable to write it, costs only time. It is kept
under the hash of the whole file, since a scale tag changes the answers as pixels do.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from leafgui import LeafguiError
from leafgui.storage.files import user_folder, write_bytes

_VERSION = 9


def read_result(name: str, made_with: str) -> dict[str, Any] | None:
    """None unless there is one that was made in just this way."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(_path(name).read_bytes())
        if (stored["version"], stored["made_with"]) == (_VERSION, made_with):
            return dict(stored["record"])
    return None


def write_result(name: str, made_with: str, record: dict[str, Any]) -> None:
    stored = {"version": _VERSION, "made_with": made_with, "record": record}
    with suppress(LeafguiError):
        write_bytes(_path(name), json.dumps(stored).encode())


def _path(name: str) -> Path:
    return user_folder() / "cache" / name[:2] / f"{name}.json"
