"""What was last found out about each page, so that a batch resumes and a table is quick to write.

Each is a file of its own: losing one, or being unable to write it, costs only time. It is kept
under the hash of the whole file, since a scale tag changes the answers as pixels do.

Its first line is the page, and each further line a leaf. To turn thousands of leaves into JSON in
one call, or back, would keep every other thread waiting, the window's included.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from leafgui import LeafguiError
from leafgui.storage.files import user_folder, write_bytes

_VERSION = 10


def read_result(name: str, made_with: str) -> dict[str, Any] | None:
    """None unless there is one that was made in just this way."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        page, *leaves = _path(name).read_bytes().splitlines()
        stored = json.loads(page)
        made = stored["version"], stored["made_with"], stored["lines"]
        if made == (_VERSION, made_with, len(leaves)):
            return _with_leaves(dict(stored["record"]), [json.loads(leaf) for leaf in leaves])
    return None


def write_result(name: str, made_with: str, record: dict[str, Any]) -> None:
    leaves, bare = record.get("leaves", []), _with_leaves(record, [])
    page = {"version": _VERSION, "made_with": made_with, "lines": len(leaves), "record": bare}
    with suppress(LeafguiError):
        write_bytes(_path(name), "\n".join(json.dumps(each) for each in (page, *leaves)).encode())


def _with_leaves(record: dict[str, Any], leaves: list[Any]) -> dict[str, Any]:
    return record | {"leaves": leaves} if "leaves" in record else record


def _path(name: str) -> Path:
    return user_folder() / "cache" / name[:2] / f"{name}.json"
