"""Exporting the leaves of pages, or the specimens of a collection."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from leafgui import __version__
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.errors import LeafguiError
from leafgui.core.task import Task
from leafgui.core.terms import terms_of
from leafgui.storage.collection import Collection
from leafgui.storage.specimens import DETAILS, Specimen
from leafgui.workflows.formats import FORMATS, Entry, Format, table_beside
from leafgui.workflows.identify import Search
from leafgui.workflows.masks import (
    file_stems,
    mask_paths,
    protect_pictures,
    write_masks,
    write_specimen_masks,
)
from leafgui.workflows.pages import Outcome, Page, each_page
from leafgui.workflows.parallel import in_order
from leafgui.workflows.records import (
    Record,
    descriptor_columns,
    page_record,
    recipe_columns,
    table_rows,
    value_columns,
)
from leafgui.workflows.references import Describer
from leafgui.workflows.review import Reviewer, key_of
from leafgui.workflows.wording import counted

__all__ = ["FORMATS", "ExportReport", "export_collection", "export_pages"]

_NAME_IN_FILE = 40  # Characters, each of up to four of a file name's 255 bytes.


@dataclass
class ExportReport:
    """`problems` has a message for each page or specimen that failed."""

    path: Path
    format: Format
    leaves: int = 0
    unscaled: int = 0
    unnamed: int = 0
    empty_pages: int = 0
    problems: list[str] = field(default_factory=list)

    def count(self, entry: Entry) -> None:
        if entry.is_leaf:
            self.leaves += 1
            self.unscaled += not entry.row["mm_per_px"]
            self.unnamed += not entry.row["confirmed_name"]
        elif entry.row["error"]:
            self.problems.append(entry.row["error"])
        else:
            self.empty_pages += 1

    def __str__(self) -> str:
        failed = f" {counted(len(self.problems), 'problem')}." if self.problems else ""
        summary = f"Exported {_leaves(self.leaves)} to {self.path}.{failed}"
        return "\n".join([summary, *self._notes()])

    def _notes(self) -> Iterator[str]:
        if self.empty_pages:
            yield f"No leaf was found on {counted(self.empty_pages, 'page')}."
        if self.unscaled:
            yield f"Sizes are in pixels only for {_leaves(self.unscaled)} with no scale."
        if self.format.key == "tps":
            if 0 < self.unscaled < self.leaves:
                yield "Only some outlines have a scale, so do not compare their sizes."
            yield f"Names and settings are in {table_beside(self.path).name}."
        if self.format.key == "dwc" and self.unnamed:
            yield f"scientificName is empty for {_leaves(self.unnamed)} with no confirmed name."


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
    stems = file_stems(pages) if chosen.folder else {}
    pictures = [each for stem in stems.values() for each in mask_paths(path, stem)]
    protect_pictures(pages, [path, table_beside(path), *pictures])
    made_with = _search_columns(search, reviewer.pool) | {"leafgui_version": __version__}

    def rows_of(page: Page, record: Record) -> list[Record]:
        shared = {"sha256": key_of(page).sha256} | recipe_columns(record["recipe"]) | made_with
        return [row | shared for row in table_rows(record)]

    def entries_of(page: Page) -> list[Entry]:
        if not (chosen.needs_pixels or descriptor):
            return [Entry(row) for row in rows_of(page, reviewer.record(page, task))]
        picture, found = reviewer.identify(page, task)
        rows = rows_of(page, page_record(str(page.file), Outcome(page, found)))
        if chosen.folder:
            mask = write_masks(path, stems[page], picture, found.analysis)
            rows = [{"mask": mask.name} | row for row in rows]
        return [
            Entry(
                row | (value_columns(descriptor, leaf.cutout) if descriptor else {}), leaf.pressed
            )
            for row, leaf in zip(rows, found.analysis.leaves, strict=False)
        ] or [Entry(rows[0])]

    def entries() -> Iterator[Entry]:
        for outcome in each_page(pages, entries_of, "Exporting", task):
            failed = {"file": str(outcome.page.file), "page": outcome.page.number}
            yield from outcome.value or [Entry(failed | {"error": outcome.error} | made_with)]

    return _write(path, chosen, entries())


def export_collection(
    folder: Path, path: Path, format_key: str, task: Task, descriptor: Descriptor | None = None
) -> ExportReport:
    """A row for each specimen, with the descriptor's values if one is given."""
    collection, chosen = Collection(folder), FORMATS[format_key]
    ready = _ready(descriptor, chosen)
    made_with = descriptor_columns(ready) if ready else {}
    made_with |= {"credit": collection.credit, "leafgui_version": __version__}

    def measured(specimen: Specimen, row: Record) -> Entry:
        leaf, made = collection.pressed(specimen), collection.record(specimen)
        if chosen.folder:
            row = {"mask": write_specimen_masks(path, _stem(specimen), leaf).name} | row
        row = row | dict(zip("xywh", made.bbox, strict=True))
        row |= leaf.measurements.fields(leaf.mm_per_px)
        row |= {"terms": "; ".join(term.word for term in terms_of(leaf))}
        row |= {"sha256": made.sha256, "added": made.added}
        row |= recipe_columns(made.recipe) | made_with
        return Entry(row | (value_columns(ready, leaf.cutout) if ready else {}), leaf)

    def entry_of(specimen: Specimen) -> Entry:
        row = _specimen_columns(specimen)
        try:
            return measured(specimen, row)
        except LeafguiError as error:
            return Entry(row | {"error": str(error)} | made_with)

    specimens = collection.specimens()
    return _write(
        path, chosen, task.track("Exporting", in_order(entry_of, specimens), len(specimens))
    )


def _write(path: Path, chosen: Format, entries: Iterable[Entry]) -> ExportReport:
    report = ExportReport(path, chosen)

    def tallied() -> Iterator[Entry]:
        for entry in entries:
            report.count(entry)
            yield entry

    chosen.write(path, tallied())
    return report


def _ready(descriptor: Descriptor | None, chosen: Format) -> Descriptor | None:
    if descriptor and chosen.holds_values:
        return Describer.of(descriptor, appearance=False).descriptor
    return None


def _search_columns(search: Search, pooled: bool) -> Record:
    by_guide = search.with_guide or search.guide or not search.collection
    searched = [search.collection, by_guide and (search.guide or "built-in guide")]
    return {
        "searched": "; ".join(map(str, filter(None, searched))),
        "leaf_type": search.leaf_type,
        "pooled": pooled,
        **descriptor_columns(search.descriptor),
    }


def _specimen_columns(specimen: Specimen) -> Record:
    return {
        "id": specimen.id,
        "confirmed_name": specimen.species,
        **{detail: getattr(specimen, detail) for detail in DETAILS},
        "group": specimen.group,
        "file": specimen.source,
        "page": specimen.page,
        "key": specimen.key,
        "error": None,
        "mm_per_px": specimen.mm_per_px,
    }


def _stem(specimen: Specimen) -> str:
    """Only letters and digits of a name reach a path."""
    return "_".join([*re.findall(r"[^\W_]+", specimen.species[:_NAME_IN_FILE]), str(specimen.id)])


def _leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")
