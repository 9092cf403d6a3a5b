"""Handing a study's table on: to a file, or to the clipboard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from leafgui import __version__
from leafgui.storage.guard import check_outputs, keep_results
from leafgui.storage.tables.csv_file import pasteable, pasted_cell, write_csv
from leafgui.storage.tables.workbook import write_xlsx
from leafgui.workflows.measure.columns import TraitColumn
from leafgui.workflows.measure.masses import Masses
from leafgui.workflows.measure.measuring import NO_SCALE
from leafgui.workflows.measure.study import Per, Study, StudyRow
from leafgui.workflows.measure.table import StudyTable, count_of, counted_rows
from leafgui.workflows.pages.pages import Page, inputs_of
from leafgui.workflows.pages.records import Record, recipe_columns
from leafgui.workflows.wording import counted

WRITERS = {".xlsx": write_xlsx, ".csv": write_csv}

_AS_TEXT = r''' style="mso-number-format:'\@'"'''


@dataclass(frozen=True)
class TableReport:
    text: str
    has_doubts: bool


def check_table(path: Path, pages: Iterable[Page], masses: Masses | None) -> None:
    check_outputs([path], inputs_of(pages) | ({masses.path} if masses else set()))


def export_study(study: Study, per: Per, path: Path) -> TableReport:
    """Every field of every row. A leaf's also tells how its page was segmented."""
    recipes = {each.page: each.record["recipe"] for each in study.pages}
    made_with = {page: recipe_columns(recipe) if recipe else {} for page, recipe in recipes.items()}

    def cells(row: StudyRow) -> Record:
        if per is Per.LEAF:
            return row.cells | made_with[row.page]
        return row.cells | {"flags": "; ".join(row.flags)}

    rows = study.rows(per)
    _write(study, path, map(cells, rows))
    return _report(study, per, rows, path)


def export_table(table: StudyTable, path: Path) -> TableReport:
    """The chosen columns of the rows that the filter lets through."""
    cells = ({each.heading: each.value(row) for each in table.columns} for row in table.rows)
    _write(table.study, path, cells)
    return _report(table.study, table.choices.per, table.rows, path)


def copied(
    columns: Sequence[TraitColumn], rows: Iterable[StudyRow], decimal_mark: str = "."
) -> tuple[str, str]:
    """As plain text, and as HTML, from which Excel takes an id such as 007 as text."""
    lines: list[Sequence[object]] = [[column.heading for column in columns]]
    lines += ([column.value(row) for column in columns] for row in rows)
    body = "".join(f"<tr>{''.join(_html_cells(line, decimal_mark))}</tr>" for line in lines)
    return pasteable(lines, decimal_mark), f'<meta charset="utf-8"><table>{body}</table>'


def _html_cells(line: Iterable[object], decimal_mark: str) -> Iterator[str]:
    for value in line:
        style = _AS_TEXT if isinstance(value, str) else ""
        yield f"<td{style}>{escape(pasted_cell(value, decimal_mark))}</td>"


def _write(study: Study, path: Path, rows: Iterable[Record]) -> None:
    if all(errors := [each.record["error"] for each in study.pages]):
        keep_results(path, errors)
    WRITERS[path.suffix.lower()](path, (row | {"leafgui_version": __version__} for row in rows))


def _report(study: Study, per: Per, rows: Sequence[StudyRow], path: Path) -> TableReport:
    told = counted_rows(rows, per)
    counts = {
        "with no scale": sum(row.unscaled for row in told),
        "flagged": sum(row.flags not in ((), (NO_SCALE,)) for row in told),
    }
    doubts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    notes = study.notes()
    if failed := [each.page.title for each in study.pages if each.record["error"]]:
        notes.insert(0, f"Pages that failed: {', '.join(failed)}.")
    if bare := [each.page.title for each in study.pages if each.has_no_leaf]:
        notes.append(f"Pages with no leaf: {', '.join(bare)}.")
    if hidden := len(study.rows(per)) - len(rows):
        notes.insert(0, f"The filter left out {counted(hidden, 'row')}.")
    summary = f"Exported {count_of(rows, per)}{f' ({doubts})' if doubts else ''} to {path}."
    if failed:  # The window shows only the first line at once.
        summary += f" {counted(len(failed), 'page')} failed."
    return TableReport("\n".join([summary, *notes]), bool(doubts or notes))
