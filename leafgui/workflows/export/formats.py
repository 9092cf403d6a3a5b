"""The formats that leaves are exported in."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui.core.geometry.outline import resample
from leafgui.core.pressed import Pressed
from leafgui.storage.files import replacing
from leafgui.storage.guard import check_outputs
from leafgui.storage.tables.csv_file import write_csv
from leafgui.storage.tables.tps import tps_block
from leafgui.storage.tables.workbook import write_xlsx
from leafgui.workflows.export.darwin_core import occurrences
from leafgui.workflows.pages.records import Record

OUTLINE_POINTS = 300
_MASK_TABLE = "masks.csv"


@dataclass(frozen=True, eq=False)
class ExportEntry:
    """A row, and its leaf if pixels were needed. A row with no measurements stands for no leaf."""

    row: Record
    pressed: Pressed | None = None
    problem: str | None = None
    """The row's error with its paths in full, for the user's own eyes."""

    @property
    def is_leaf(self) -> bool:
        return "area_px" in self.row


@dataclass(frozen=True)
class ExportFormat:
    """One with no `suffix` is a folder of pictures, in which `write` puts their table."""

    key: str
    title: str
    suffix: str | None
    write: Callable[[Path, Iterable[ExportEntry]], None]
    holds_values: bool = True
    needs_pixels: bool = False

    @property
    def folder(self) -> bool:
        return self.suffix is None

    def table(self, path: Path) -> Path:
        """Where the rows of an export to `path` go."""
        if self.folder:
            return path / _MASK_TABLE
        return table_beside(path) if self.key == "tps" else path

    def check(self, path: Path, inputs: Collection[Path]) -> None:
        """Refuse an export that would replace what it must not."""
        if not self.folder:
            check_outputs([path], inputs)
        if self.table(path) != path:
            check_outputs([self.table(path)], inputs, named=False)


def table_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.csv")


def _csv(path: Path, entries: Iterable[ExportEntry]) -> None:
    write_csv(path, (entry.row for entry in entries))


def _xlsx(path: Path, entries: Iterable[ExportEntry]) -> None:
    write_xlsx(path, (entry.row for entry in entries))


def _darwin_core(path: Path, entries: Iterable[ExportEntry]) -> None:
    write_csv(path, occurrences(entry.row for entry in entries if entry.is_leaf))


def _tps(path: Path, entries: Iterable[ExportEntry]) -> None:
    """TPS has no safe place for names or settings, so they go in a table beside it."""

    def rows() -> Iterator[Record]:
        number = 0
        for entry in entries:
            if entry.pressed:
                number += 1
                file.write(_block(number, entry.pressed, entry.row))
            yield {"tps_id": number if entry.pressed else None, **entry.row}
        file.flush()  # A full disk must show before the table is replaced.

    with replacing(path) as file:
        write_csv(table_beside(path), rows())


def _block(number: int, leaf: Pressed, row: Record) -> bytes:
    outline = leaf.blade.outline
    at_base = np.hypot(*(outline - leaf.measurements.base).T).argmin()
    points = resample(np.roll(outline, -at_base, axis=0), OUTLINE_POINTS)
    name, version = row["confirmed_name"] or "unnamed", row["leafgui_version"]
    comment = f"{name}; {Path(row['file']).name}; Leafgui {version}"
    return tps_block(number, points, leaf.mm_per_px, comment)


def _mask_table(folder: Path, entries: Iterable[ExportEntry]) -> None:
    _csv(folder / _MASK_TABLE, entries)


FORMATS = {
    each.key: each
    for each in (
        ExportFormat("csv", "CSV table", ".csv", _csv),
        ExportFormat("xlsx", "Excel workbook", ".xlsx", _xlsx),
        ExportFormat("dwc", "Darwin Core CSV", ".csv", _darwin_core, holds_values=False),
        ExportFormat(
            "tps", "TPS outlines for Momocs and geomorph", ".tps", _tps, needs_pixels=True
        ),
        ExportFormat("masks", "Masks and overlay pictures", None, _mask_table, needs_pixels=True),
    )
}


def format_for(path: Path) -> ExportFormat | None:
    """The first with this file's suffix."""
    return next((each for each in FORMATS.values() if each.suffix == path.suffix.lower()), None)
