"""Writing photo sheets to print, perhaps one for each sample in a table."""

import re
from collections.abc import Sequence
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.calibration.sheet import SheetLayout
from leafgui.core.task import Task
from leafgui.storage.files import replacing
from leafgui.storage.guard import check_outputs
from leafgui.storage.tables.reading import read_tables

_HEADING = re.compile(r"samples?([ _.-]?(id|name|code|no|number)s?)?|id|code", re.IGNORECASE)
_LONGEST_NAME_BYTES = 60  # A longer one makes a code too fine for a photo.


def write_sheets(path: Path, layout: SheetLayout, samples: Path | None, task: Task) -> int:
    """How many pages it wrote: one for each name in the `samples` table, or one with no code."""
    from leafgui.plots.sheet import draw_sheets

    if path.suffix.lower() != ".pdf":
        raise LeafguiError(f"The photo sheet is a PDF, so {path} must end in .pdf.")
    check_outputs([path], [samples] if samples else [])
    names = _sample_names(samples) if samples else []
    pages: Sequence[str | None] = names or [None]
    with replacing(path) as file:
        draw_sheets(file, layout, task.track("Drawing", pages, len(pages)), "".join(names))
    return len(pages)


def _sample_names(path: Path) -> list[str]:
    """Each once, from the column that is headed as samples, or else from a bare list."""
    if tables := read_tables(path, lambda cells: _column(cells) is not None):
        rows, column = tables[0].rows, _column(tables[0].header.cells) or 0
    else:
        tables = read_tables(path, any)
        rows, column = (tables[0].header, *tables[0].rows) if tables else (), 0
        if any(any(row.cells[1:]) for row in rows):
            raise LeafguiError(f"{path} has several columns. Head the one with the names “sample”.")
    names = [name for row in rows for name in row.cells[column : column + 1] if name]
    if not names:
        raise LeafguiError(f"{path} names no sample.")
    if long := next((name for name in names if len(name.encode()) > _LONGEST_NAME_BYTES), None):
        raise LeafguiError(f"{path}: “{long}” is too long for a code that a photo can show.")
    return list(dict.fromkeys(names))


def _column(cells: Sequence[str]) -> int | None:
    """The place of the heading for samples. One that says "sample" goes before a mere "id"."""
    headings = [cell.strip(' "').lower() for cell in cells]
    places = [place for place, heading in enumerate(headings) if _HEADING.fullmatch(heading)]
    return min(places, key=lambda place: "sample" not in headings[place], default=None)
