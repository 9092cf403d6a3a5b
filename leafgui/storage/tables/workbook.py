"""Excel workbooks."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from leafgui import LeafguiError
from leafgui.storage.files import replacing
from leafgui.storage.tables.csv_file import Row, spooled

MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS = 1_048_576, 16_384, 32_767


def write_xlsx(path: Path, rows: Iterable[Row]) -> None:
    """One sheet under a header that stays in view. Text is never a formula, link or number."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with (
        replacing(path) as file,
        spooled(_within_limits(rows), path.parent) as (columns, again),
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
    ):
        _require(len(columns), MOST_COLUMNS, "columns")
        options = {"constant_memory": True, "nan_inf_to_errors": True, "use_zip64": True}
        book = Workbook(file, {**options, "tmpdir": scratch})
        sheet = book.add_worksheet("Leaves")
        sheet.add_write_handler(str, _write_text)
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for place, column in enumerate(columns):
            sheet.set_column(place, place, _width(column))
        lines = chain([columns], ([row.get(column) for column in columns] for row in again))
        for number, line in enumerate(lines):
            sheet.write_row(number, 0, line)
        if columns:
            sheet.autofilter(0, 0, number, len(columns) - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error  # The OSError, which `replacing` puts into words.


def _within_limits(rows: Iterable[Row]) -> Iterator[Row]:
    """XlsxWriter would silently drop what does not fit."""
    for number, row in enumerate(rows, 2):
        _require(number, MOST_ROWS, "rows")
        _require(len(row), MOST_COLUMNS, "columns")
        longest = max((len(value) for value in row.values() if isinstance(value, str)), default=0)
        _require(longest, MOST_CHARACTERS, "characters in a cell")
        yield row


def _require(count: int, most: int, what: str) -> None:
    if count > most:
        raise LeafguiError(
            f"Excel holds at most {most:,} {what}, and this table has more. Export it as CSV."
        )


def _width(column: str) -> int:
    holds_names = column.startswith(("file", "species", "confirmed_name", "terms"))
    return 28 if holds_names else len(column) + 4


def _write_text(sheet: Any, row: int, column: int, text: str, *_: object) -> Any:
    text = text.encode("utf-8", "replace").decode()  # A file's name may not be Unicode.
    if text.startswith("<r>"):  # XlsxWriter would take this for its own markup, unless in pieces.
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text) if text else 0
