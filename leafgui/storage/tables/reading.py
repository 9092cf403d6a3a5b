"""Reading the text of a user's CSV file or Excel workbook."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import dropwhile
from pathlib import Path
from typing import TypeAlias

from leafgui import LeafguiError

MAX_MB = 200
MAX_CELLS = 10_000_000

_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf_16", "cp1252"]
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\u200b\ufeff]|_x000D_")  # the last is Excel's return
_MOST_TITLE_LINES = 50
_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"  # also that of a workbook with a password
_SAVE_AGAIN = "Save it as xlsx, without a password, or as CSV UTF-8."

IsHeader: TypeAlias = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class TextRow:
    """`place` is where the user finds it, such as "line 3"."""

    place: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class TextTable:
    """`remarks` are what the user should know about how it was read."""

    header: TextRow
    rows: tuple[TextRow, ...]
    remarks: tuple[str, ...] = ()
    delimiter: str = ""
    """Empty for a workbook."""


def read_tables(path: Path, is_header: IsHeader) -> list[TextTable]:
    """Each sheet that has a header, without its empty rows and whatever stands above the header."""
    try:
        _check_size(path, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise LeafguiError(f"Cannot read {path}: {error.strerror or error}.") from error
    if data.startswith(_OLD_EXCEL_MARK):
        raise LeafguiError(f"{path} is an old or protected Excel workbook. {_SAVE_AGAIN}")
    read = _workbook_tables if data.startswith(_ZIP_MARK) else _text_tables
    return list(read(path, data, is_header))


def _text_tables(path: Path, data: bytes, is_header: IsHeader) -> Iterator[TextTable]:
    text, encoding = _decoded(path, data)
    remark = "Read as Western European text. If accents look wrong, save the table as CSV UTF-8."
    remarks = (remark,) if encoding == "cp1252" else ()
    for delimiter in _DELIMITERS:
        top = (line.split(delimiter) for line in text.splitlines()[:_MOST_TITLE_LINES])
        if any(map(is_header, top)):
            yield from _table(_text_rows(path, text, delimiter), is_header, remarks, delimiter)
            return


def _decoded(path: Path, data: bytes) -> tuple[str, str]:
    """The text and its encoding. Valid UTF-8 is no matter for a guess."""
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig"), "utf_8"
    from charset_normalizer import from_bytes

    if (best := from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()) is None:
        raise LeafguiError(f"{path} cannot be read as text. {_SAVE_AGAIN}")
    return str(best), best.encoding


def _text_rows(path: Path, text: str, delimiter: str) -> Iterator[TextRow]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield TextRow(f"line {line}", tuple(map(_text, cells)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise LeafguiError(
            f"{path}, line {line}: a cell in quotation marks does not end properly ({error})."
            ' Close it with " just before the next separator.'
        ) from error


def _workbook_tables(path: Path, data: bytes, is_header: IsHeader) -> Iterator[TextTable]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(path, sum(entry.file_size for entry in archive.infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            book = load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    except (zipfile.BadZipFile, zlib.error, SyntaxError, KeyError, ValueError, OSError) as error:
        raise LeafguiError(
            f"{path} is not an xlsx workbook, or is damaged. {_SAVE_AGAIN}"
        ) from error
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        if sheet.max_row * sheet.max_column > MAX_CELLS:
            raise LeafguiError(
                f"{path}: sheet {sheet.title} spans more than the limit of {MAX_CELLS:,} cells."
                " Copy the table to a new workbook, or save it as CSV UTF-8."
            )
        # A cell merged down several rows speaks for each of them.
        merged = {
            (row, area.min_col): sheet.cell(area.min_row, area.min_col).value
            for area in sheet.merged_cells.ranges
            for row in range(area.min_row, area.max_row + 1)
        }
        rows = (
            TextRow(
                f"sheet {sheet.title}, row {row}",
                tuple(_text(merged.get((row, at), value)) for at, value in enumerate(values, 1)),
            )
            for row, values in enumerate(sheet.iter_rows(values_only=True), 1)
        )
        yield from _table(rows, is_header)


def _table(
    rows: Iterator[TextRow], is_header: IsHeader, remarks: tuple[str, ...] = (), delimiter: str = ""
) -> Iterator[TextTable]:
    kept = [row for row in dropwhile(lambda row: not is_header(row.cells), rows) if any(row.cells)]
    if kept:
        header = kept[0]
        body = tuple(row for row in kept if row.cells != header.cells)
        yield TextTable(header, body, remarks, delimiter)


def _text(value: object) -> str:
    if isinstance(value, datetime):
        value = value.date()
    text = "" if value is None else _INVISIBLE.sub("", str(value)).replace("\N{NBSP}", " ")
    return unicodedata.normalize("NFC", text).strip()


def _check_size(path: Path, size: int) -> None:
    if size > MAX_MB * 10**6:
        raise LeafguiError(f"{path} is over the limit of {MAX_MB} MB for a table.")
