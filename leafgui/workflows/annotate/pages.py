"""Annotating many pages, and writing what was found."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from leafgui import __version__
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.storage.guard import check_outputs, keep_results
from leafgui.storage.signatures import mark_for
from leafgui.storage.tables.csv_file import write_csv
from leafgui.storage.tables.labelme import picture_in, write_labelme
from leafgui.workflows.annotate.annotate import Annotation, Annotator
from leafgui.workflows.export.short_paths import short_message, short_paths
from leafgui.workflows.export.stems import Stems
from leafgui.workflows.pages.pages import Outcome, Page, each_page, inputs_of
from leafgui.workflows.pages.records import Record
from leafgui.workflows.pages.saved_work import WorkOf


def annotate_pages(
    pages: Sequence[Page],
    annotator: Annotator,
    work_of: WorkOf,
    task: Task,
    labelme_folder: Path | None = None,
    table: Path | None = None,
) -> Iterator[Outcome[list[Record]]]:
    """The records of each page's regions.

    With a folder, each page's LabelMe file goes there. The table is written after the last page.
    """
    check_outputs(filter(None, [table]), inputs_of(pages))
    labelme = _LabelMeFiles(pages, labelme_folder) if labelme_folder else None

    def annotate(page: Page) -> list[Record]:
        picture = page.load()
        annotations = annotator.annotate(picture, work_of(page, lambda: picture), task)
        if labelme:
            labelme.write(page, picture, annotations, _provenance(annotator))
        return [annotation.record() for annotation in annotations]

    outcomes = []
    for outcome in each_page(pages, annotate, "Annotating", task):
        yield outcome
        if table:
            outcomes.append(outcome)
    if table:
        _write_table(table, outcomes, annotator, labelme_folder)


class _LabelMeFiles:
    def __init__(self, pages: Sequence[Page], folder: Path) -> None:
        self._stems = Stems(pages, folder, ".json", picture_in)
        self._paths = {page: folder / f"{stem}.json" for page, stem in self._stems.of.items()}
        check_outputs(self._paths.values(), inputs_of(pages), named=False)

    def write(
        self, page: Page, picture: Picture, annotations: Sequence[Annotation], provenance: Record
    ) -> None:
        shapes = ((each.region.outline, each.words) for each in annotations)
        provenance = provenance | {"origin": mark_for(self._stems.origin(page))}
        write_labelme(self._paths[page], picture.rgb, page.file.name, shapes, provenance)


def words_of(region: Record) -> list[str]:
    return [keyword["word"] for keyword in region["keywords"]]


def _write_table(
    path: Path,
    outcomes: Sequence[Outcome[list[Record]]],
    annotator: Annotator,
    labelme_folder: Path | None,
) -> None:
    if all(outcome.error for outcome in outcomes):
        keep_results(path, [])
    files = short_paths(outcome.page.file for outcome in outcomes)

    def rows() -> Iterator[Record]:
        for outcome in outcomes:
            file, error = outcome.page.file, outcome.error
            error = error and short_message(error, {str(file): files[file]}, labelme_folder)
            shared = {"file": files[file], "page": outcome.page.number, "error": error}
            yield from (shared | row | _provenance(annotator) for row in _region_rows(outcome))

    write_csv(path, rows())


def _region_rows(outcome: Outcome[list[Record]]) -> list[Record]:
    """A row for each region, or one for a page with none."""
    return [
        {
            "region": number,
            **dict(zip("xywh", region["bbox"], strict=True)),
            "area_px": region["area_px"],
            "keywords": "; ".join(words_of(region)),
            "probability": next((k["probability"] for k in region["keywords"]), None),
            "typed": region["typed"],
        }
        for number, region in enumerate(outcome.value or (), 1)
    ] or [{}]


def _provenance(annotator: Annotator) -> Record:
    return {"vocabulary": annotator.title, "leafgui_version": __version__}
