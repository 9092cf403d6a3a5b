"""Exporting the leaves of pages, or the specimens of a collection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leafgui import LeafguiError, __version__
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.shape.terms import terms_of
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import DETAILS, Specimen
from leafgui.storage.guard import keep_results
from leafgui.storage.images.exif_date import date_taken, original_date_taken
from leafgui.workflows.export.darwin_core import date_of, name_of
from leafgui.workflows.export.descriptor_columns import descriptor_columns, value_columns
from leafgui.workflows.export.formats import FORMATS, ExportEntry, ExportFormat, table_beside
from leafgui.workflows.export.masks import PageMasks, SpecimenMasks
from leafgui.workflows.export.short_paths import short_message, short_paths, short_sources
from leafgui.workflows.identify.answer_words import EVERYWHERE
from leafgui.workflows.identify.describer import ready
from leafgui.workflows.identify.identify import Search
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Reviewer
from leafgui.workflows.pages.pages import Outcome, Page, each_page, inputs_of
from leafgui.workflows.pages.records import Record, recipe_columns, table_rows
from leafgui.workflows.pages.saved_work import key_of
from leafgui.workflows.parallel import in_order
from leafgui.workflows.wording import counted


@dataclass
class ExportReport:
    """`problems` has a message for each page or specimen that failed."""

    path: Path
    format: ExportFormat
    leaves: int = 0
    unscaled: int = 0
    flagged: int = 0
    """Leaves with a flag of their own, or on a page that has one."""
    unnamed: int = 0
    undated: int = 0
    empty_pages: int = 0
    problems: list[str] = field(default_factory=list)

    def count(self, entry: ExportEntry) -> None:
        if entry.is_leaf:
            self.leaves += 1
            self.unscaled += not entry.row["mm_per_px"]
            self.flagged += bool(entry.row.get("flags") or entry.row.get("page_flags"))
            self.unnamed += not name_of(entry.row)
            self.undated += not date_of(entry.row)
        elif entry.problem:
            self.problems.append(entry.problem)
        else:
            self.empty_pages += 1

    @property
    def has_doubts(self) -> bool:
        """Whether the table needs a look before it is used."""
        return bool(self.unscaled or self.flagged or self.empty_pages or self.problems)

    def __str__(self) -> str:
        failed = f" {counted(len(self.problems), 'problem')}." if self.problems else ""
        counts = {"with no scale": self.unscaled, "flagged": self.flagged}
        doubts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        exported = f"{_leaves(self.leaves)} ({doubts})" if doubts else _leaves(self.leaves)
        summary = f"Exported {exported} to {self.path}.{failed}"
        return "\n".join([summary, *self._notes()])

    def _notes(self) -> Iterator[str]:
        if self.empty_pages:
            yield f"No leaf was found on {counted(self.empty_pages, 'page')}."
        if self.unscaled:
            yield "Without a scale, sizes are in pixels only."
        if self.format.key == "tps":
            if 0 < self.unscaled < self.leaves:
                yield "Only some outlines have a scale, so do not compare their sizes."
            yield f"Names and settings are in {table_beside(self.path).name}."
        if self.format.key == "dwc" and self.unnamed:
            yield (
                f"scientificName is empty for {_leaves(self.unnamed)} with no confirmed name,"
                " or none that is scientific."
            )
        if self.format.key == "dwc" and self.undated:
            yield f"eventDate, which GBIF requires, is empty for {_leaves(self.undated)}."


def export_pages(
    pages: Sequence[Page],
    reviewer: Reviewer,
    path: Path,
    format_key: str,
    task: Task,
    descriptor_values: bool = False,
) -> ExportReport:
    """A row for each leaf, and for each page with none. The values are the search's."""
    chosen, search = FORMATS[format_key], reviewer.identifier.search
    descriptor = _ready(search.descriptor if descriptor_values else None, chosen)
    chosen.check(path, inputs_of(pages))
    masks = PageMasks(pages, path) if chosen.folder else None
    files = short_paths(page.file for page in pages)
    made_with = _search_columns(search, reviewer.pool) | {"leafgui_version": __version__}

    def rows_of(page: Page, record: Record) -> list[Record]:
        shared = {"sha256": key_of(page).sha256} | recipe_columns(record["recipe"]) | made_with
        shared |= {
            "file": files[page.file],
            "date_taken": date_taken(page.file, page.number) or None,
        }
        return [row | shared for row in table_rows(record)]

    def entries_of(page: Page) -> list[ExportEntry]:
        if not (chosen.needs_pixels or descriptor):
            return [ExportEntry(row) for row in rows_of(page, reviewer.record(page, task))]
        picture, found = reviewer.identify(page, task)
        rows = rows_of(page, page_record(str(page.file), Outcome(page, found)))
        if masks:
            mask = masks.write(page, picture, found.analysis)
            rows = [{"mask": mask.name} | row for row in rows]
        return [
            ExportEntry(
                row | (value_columns(descriptor, leaf.cutout) if descriptor else {}), leaf.pressed
            )
            for row, leaf in zip(rows, found.analysis.leaves, strict=False)
        ] or [ExportEntry(rows[0])]

    def failure(page: Page, problem: str) -> ExportEntry:
        file = files[page.file]
        error = short_message(problem, {str(page.file): file}, path, search.collection)
        row = {"file": file, "page": page.number, "error": error}
        return ExportEntry(row | made_with, problem=problem)

    def entries() -> Iterator[ExportEntry]:
        for outcome in each_page(pages, entries_of, "Exporting", task):
            yield from outcome.value or [failure(outcome.page, str(outcome.error))]

    return _write(path, chosen, entries())


def export_collection(
    folder: Path, path: Path, format_key: str, task: Task, descriptor: Descriptor | None = None
) -> ExportReport:
    """A row for each specimen, with the descriptor's values if one is given."""
    collection, chosen = Collection(folder), FORMATS[format_key]
    chosen.check(path, [folder])
    specimens = collection.specimens()
    masks = SpecimenMasks(collection, specimens, path) if chosen.folder else None
    files = short_sources(specimen.source for specimen in specimens)
    ready = _ready(descriptor, chosen)
    made_with = descriptor_columns(ready) if ready else {}
    made_with |= {"credit": collection.credit, "leafgui_version": __version__}

    def measured(specimen: Specimen, row: Record) -> ExportEntry:
        leaf, made = collection.pressed(specimen), collection.record(specimen)
        if masks:
            row = {"mask": masks.write(specimen, leaf).name} | row
        row = row | dict(zip("xywh", made.bbox, strict=True))
        row |= leaf.measurements.fields(leaf.mm_per_px)
        row |= {"terms": "; ".join(term.word for term in terms_of(leaf))}
        row |= {"sha256": made.sha256, "added": made.added, "occurrence_id": made.occurrence}
        if (taken := made.taken) is None:
            taken = original_date_taken(specimen.source, made.sha256, specimen.page)
        row |= {"date_taken": taken or None}
        row |= recipe_columns(made.recipe) | made_with
        return ExportEntry(row | (value_columns(ready, leaf.cutout) if ready else {}), leaf)

    def entry_of(specimen: Specimen) -> ExportEntry:
        row = _specimen_columns(specimen, files[specimen.source])
        try:
            return measured(specimen, row)
        except LeafguiError as error:
            short = short_message(str(error), {specimen.source: row["file"]}, path, folder)
            return ExportEntry(row | {"error": short} | made_with, problem=str(error))

    return _write(
        path, chosen, task.track("Exporting", in_order(entry_of, specimens), len(specimens))
    )


def _write(path: Path, chosen: ExportFormat, entries: Iterable[ExportEntry]) -> ExportReport:
    report = ExportReport(path, chosen)

    def tallied() -> Iterator[ExportEntry]:
        for entry in entries:
            report.count(entry)
            yield entry
        if not (report.leaves or report.empty_pages):
            keep_results(chosen.table(path), report.problems)

    chosen.write(path, tallied())
    return report


def _ready(descriptor: Descriptor | None, chosen: ExportFormat) -> Descriptor | None:
    if descriptor and chosen.holds_values:
        return ready(descriptor)
    return None


def _search_columns(search: Search, pooled: bool) -> Record:
    by_guide = search.with_guide or search.guide or not search.collection
    guide = search.guide.name if search.guide else "built-in guide"
    searched = [search.collection and search.collection.resolve().name, by_guide and guide]
    return {
        "searched": "; ".join(map(str, filter(None, searched))),
        "leaf_type": search.leaf_type,
        "region": search.flora or EVERYWHERE,
        "pooled": pooled,
        **descriptor_columns(search.descriptor),
    }


def _specimen_columns(specimen: Specimen, file: str) -> Record:
    return {
        "id": specimen.id,
        "confirmed_name": specimen.species,
        **{detail: getattr(specimen, detail) for detail in DETAILS},
        "group": specimen.group,
        "file": file,
        "page": specimen.page,
        "key": specimen.key,
        "error": None,
        "mm_per_px": specimen.mm_per_px,
    }


def _leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")
