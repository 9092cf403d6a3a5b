"""Tables for R and Excel. Rows may differ in their columns, and may be too many for memory."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeAlias

from leafgui.storage.files import replacing

Row: TypeAlias = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# A number that no operator follows, as in coordinates, cannot be the start of a formula.
_SIGNED_NUMBERS = re.compile(
    r"""[+-]\.?\d(?:[\w .,;°'"\N{PRIME}″’”)]|(?<= )\(|(?<=[ ,;])[+-](?=\d))*"""
)


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    """UTF-8 with the mark that Excel needs to show accents."""
    with replacing(path) as file, spooled(rows, path.parent) as (columns, again):
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file, "replace"))
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in again)


def pasteable(lines: Iterable[Iterable[object]], decimal_mark: str = ".") -> str:
    """Tab-separated text for a spreadsheet's clipboard, in which no text can run as a formula."""
    text = io.StringIO()
    cells = ([pasted_cell(value, decimal_mark) for value in line] for line in lines)
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(cells)
    return text.getvalue()


def pasted_cell(value: object, decimal_mark: str) -> str:
    if isinstance(value, float):
        return f"{value:.10g}".replace(".", decimal_mark)
    return "" if value is None else str(_cell(value))


@contextmanager
def spooled(rows: Iterable[Row], folder: Path) -> Iterator[tuple[list[str], Iterator[Row]]]:
    """All the columns, which only the last row settles, and then the rows, read back from disk."""
    columns: list[str] = []
    known: set[str] = set()
    with TemporaryFile("w+", encoding="ascii", dir=folder) as spool:
        for row in rows:
            if not known.issuperset(row):
                columns = _merged(columns, list(row))
                known.update(row)
            print(json.dumps(dict(row)), file=spool)
        spool.seek(0)
        yield columns, map(json.loads, spool)


def _merged(columns: list[str], others: list[str]) -> list[str]:
    """Each new column goes before the known one that it precedes, or else last."""
    before: dict[str, list[str]] = {column: [] for column in columns}
    new: list[str] = []
    for column in others:
        if column in before:
            before[column], new = new, []
        else:
            new.append(column)
    return [each for column in columns for each in (*before[column], column)] + new


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"  # The one spelling that both R and Excel know.
    return f"'{value}" if isinstance(value, str) and _would_run(value) else value


def _would_run(text: str) -> bool:
    """Whether a spreadsheet might take it for a formula."""
    return text.startswith(_FORMULA_STARTS) and not _SIGNED_NUMBERS.fullmatch(text)
