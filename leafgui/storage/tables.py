"""Tables for R and Excel."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from leafgui.storage.files import write_bytes

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    """UTF-8 with the mark that Excel needs to show accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(column for row in rows for column in row)))
    writer.writeheader()
    writer.writerows({column: _inert(value) for column, value in row.items()} for row in rows)
    write_bytes(path, text.getvalue().encode("utf-8-sig", "replace"))


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
