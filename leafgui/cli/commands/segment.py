"""`leafgui segment`."""

from collections.abc import Sequence
from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.cli.hints import ModelHints
from leafgui.core.analysis import analyse
from leafgui.core.arrays import Point
from leafgui.core.work.recipe import Recipe
from leafgui.storage.models import installed_network
from leafgui.workflows.export.masks import PageMasks
from leafgui.workflows.pages.notes import page_notes
from leafgui.workflows.pages.pages import Page, each_page
from leafgui.workflows.pages.records import Record, doubt_fields
from leafgui.workflows.pages.saved_work import WorkSource
from leafgui.workflows.wording import counted

_NOTHING: Record = {"mask": None, "leaf_count": None, **doubt_fields(None)}


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--out", type=options.PATH, required=True, help="The folder to write to.")
@options.recipe_options
@options.clicks
@options.saved
@options.as_json
def segment(
    paths: Sequence[str],
    out: Path,
    recipe: Recipe,
    clicks: tuple[Point, ...],
    saved: bool | None,
    as_json: bool,
) -> None:
    """Write each page's mask, and its outlines over the picture."""
    work_of = WorkSource(recipe, saved, clicks)
    hints = ModelHints()
    with Console() as console:
        given = console.pages(paths)
        masks = PageMasks(list(given), out)

        def write(page: Page) -> tuple[Record, list[str]]:
            picture = page.load()
            recipe = work_of(page, lambda: picture).recipe
            analysis = analyse(picture, recipe, networks=installed_network)
            hints.consider(analysis)
            mask = str(masks.write(page, picture, analysis))
            record = {"mask": mask, "leaf_count": len(analysis.leaves), **doubt_fields(analysis)}
            return record, page_notes(analysis)

        for outcome in each_page(list(given), write, "Segmenting", console.task):
            console.problems([outcome.error])
            record, notes = outcome.value or (_NOTHING, [])
            if as_json:
                where = {"file": given[outcome.page], "page": outcome.page.number}
                console.json({**where, "error": outcome.error, **record})
            elif outcome.value:
                count = counted(record["leaf_count"], "leaf", "leaves")
                console.say("\n  ".join([f"{record['mask']}: {count}", *notes]))
        console.note_saved(work_of)
        hints.tell(console)
