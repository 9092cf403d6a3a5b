"""Taking specimens' names and notes from a table."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.collection.dates import day_comes_first, standard_date
from leafgui.core.species import same_species
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import EDITABLE, Changes, Specimen
from leafgui.storage.tables.reading import TextRow, TextTable, read_tables
from leafgui.workflows.collection.edit import overrule_window
from leafgui.workflows.collection.table_columns import Columns, is_header
from leafgui.workflows.collection.table_matching import Matcher
from leafgui.workflows.wording import counted

_MOST_LISTED = 10


@dataclass
class TableImport:
    """`before`, put back exactly, undoes it. `problems` are rows that fit nothing."""

    before: Changes = field(default_factory=dict)
    matched: int = 0
    problems: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        summary = (
            f"Changed {counted(len(self.before), 'specimen')};"
            f" {counted(self.matched, 'row')} matched"
        )
        rest = f" and {len(self.problems):,} did not." if self.problems else "."
        return "\n".join([summary + rest, *dict.fromkeys(self.remarks)])


def import_table(collection_folder: Path, path: Path, task: Task) -> TableImport:
    """Changes nothing if any row is ambiguous. An empty cell erases nothing."""
    collection = Collection(collection_folder)
    tables = read_tables(path, is_header)
    if not tables:
        raise LeafguiError(
            f"{path} has no row of headings that Leafgui knows. It needs a column headed id or"
            f" file, and at least one of: {', '.join(EDITABLE)}."
        )
    plan = _Plan(Matcher(collection, path.parent))
    for table in tables:
        plan.read(table, task)
    if plan.doubts:
        heading = f"Nothing was imported: {path} needs {counted(len(plan.doubts), 'correction')}."
        raise LeafguiError("\n".join([heading, *plan.doubts[:_MOST_LISTED]]))
    plan.report.before = collection.update(plan.changes)
    overrule_window(collection, (n for n, fields in plan.changes.items() if "species" in fields))
    return plan.report


class _Plan:
    """What the rows would change, and the doubts that forbid it."""

    def __init__(self, matcher: Matcher) -> None:
        self.changes: dict[int, dict[str, str]] = defaultdict(dict)
        self.doubts: list[str] = []
        self.report = TableImport()
        self._matcher = matcher
        self._given: dict[tuple[int, str], tuple[str, TextRow]] = {}

    def read(self, table: TextTable, task: Task) -> None:
        columns = Columns(table.header)
        columns.check_names(table.rows, self._matcher.species)
        self.report.remarks += table.remarks
        if unused := columns.unused:
            more = ", …" if len(unused) > _MOST_LISTED else "."
            self.report.remarks.append(
                f"Columns not used: {', '.join(unused[:_MOST_LISTED])}{more}"
            )
        day_first = day_comes_first(columns.cell(row, "date") for row in table.rows)
        for row in task.track("Reading the table", table.rows, len(table.rows)):
            try:
                self._read_row(row, columns, day_first)
            except LeafguiError as doubt:
                self.doubts.append(f"{row.place}: {doubt}")

    def _read_row(self, row: TextRow, columns: Columns, day_first: bool | None) -> None:
        values, reference = columns.fields(row), columns.reference(row)
        specimens = self._matcher.find(reference)
        if not specimens:
            if values:
                self.report.problems.append(f"{row.place}: {self._matcher.why_not(reference)}")
            return
        self.report.matched += 1
        # A date that the collection already holds is its owner's choice, however it is written.
        if "date" in values and any(s.date != values["date"] for s in specimens):
            values["date"] = standard_date(values["date"], day_first)
        for specimen in specimens:
            for name, text in values.items():
                self._set(specimen, name, text, row)

    def _set(self, specimen: Specimen, name: str, text: str, row: TextRow) -> None:
        earlier, earlier_row = self._given.setdefault((specimen.id, name), (text, row))
        if not (same_species(earlier, text) if name == "species" else earlier == text):
            raise LeafguiError(
                f"specimen {specimen.id} gets the {name} “{text}”, but {earlier_row.place} gives"
                f" it “{earlier}”. Keep one, or tell the leaves apart with an id or page column."
            )
        if getattr(specimen, name) != earlier:
            self.changes[specimen.id][name] = earlier
