"""Annotating many pages, and writing what was found."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from leafgui import __version__
from leafgui.core.task import Task
from leafgui.core.work import Work
from leafgui.storage.labelme import write_labelme
from leafgui.workflows.annotate import Annotator
from leafgui.workflows.masks import file_stems
from leafgui.workflows.pages import Outcome, Page, each_page
from leafgui.workflows.records import Record


def annotate_pages(
    pages: Sequence[Page],
    annotator: Annotator,
    work_of: Callable[[Page], Work],
    task: Task,
    labelme_folder: Path | None = None,
) -> Iterator[Outcome[list[Record]]]:
    """The records of each page's regions. With a folder, each page's LabelMe file goes there."""
    stems = file_stems(pages)

    def annotate(page: Page) -> list[Record]:
        picture = page.load()
        annotations = annotator.annotate(picture, work_of(page), task)
        if labelme_folder:
            shapes = ((each.region.outline, each.words) for each in annotations)
            path = labelme_folder / f"{stems[page]}.json"
            write_labelme(path, picture.rgb, page.file.name, shapes, _provenance(annotator))
        return [annotation.record() for annotation in annotations]

    return each_page(pages, annotate, "Annotating", task)


def words_of(region: Record) -> list[str]:
    return [keyword["word"] for keyword in region["keywords"]]


def region_rows(file: str, outcome: Outcome[list[Record]], annotator: Annotator) -> list[Record]:
    """A row for each region, or one for a page with none."""
    shared = {"file": file, "page": outcome.page.number, "error": outcome.error}
    rows = [
        {
            "region": number,
            **dict(zip("xywh", region["bbox"], strict=True)),
            "area_px": region["area_px"],
            "keywords": "; ".join(words_of(region)),
            "probability": next((k["probability"] for k in region["keywords"]), None),
            "typed": region["typed"],
        }
        for number, region in enumerate(outcome.value or (), 1)
    ]
    return [shared | row | _provenance(annotator) for row in rows or [{}]]


def _provenance(annotator: Annotator) -> Record:
    return {"vocabulary": annotator.title, "leafgui_version": __version__}
