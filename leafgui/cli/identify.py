"""`leafgui identify`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.descriptors.catalog import DEFAULT_DESCRIPTOR, DESCRIPTORS
from leafgui.core.recipe import Recipe
from leafgui.storage.tables import write_csv
from leafgui.workflows.identify import Identifier, Search
from leafgui.workflows.pages import each_page
from leafgui.workflows.records import Record, page_record, table_rows


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--collection", type=options.PATH, help="Search this instead of the guide.")
@click.option("--with-guide", is_flag=True, help="Search the guide as well as the collection.")
@click.option("--guide", type=options.PATH, help="A guide file to use for the built-in one.")
@click.option("--descriptor", type=options.DESCRIPTOR, default=DEFAULT_DESCRIPTOR.key)
@options.tune
@click.option("--top", type=click.IntRange(1), default=5, help="Species to list for each leaf.")
@click.option("--leaf-type", type=click.Choice(["simple", "compound"]))
@options.recipe_options
@options.as_json
@click.option("--out", type=options.PATH, help="Write a .csv table with a row for each leaf.")
def identify(
    paths: Sequence[str],
    descriptor: str,
    tune: Sequence[str],
    recipe: Recipe,
    as_json: bool,
    out: Path | None,
    **search: Any,
) -> None:
    """Find, measure and name the leaves in pictures or folders."""
    if as_json and out:
        raise click.UsageError("Give --json or --out, not both.")
    if out and out.suffix.lower() != ".csv":
        raise click.BadParameter("the file's name must end in .csv.", param_hint="--out")
    (chosen,) = options.tuned([DESCRIPTORS[descriptor]], tune)
    with Console() as console:
        identifier = Identifier(Search(chosen, **search), console.task)
        given = console.pages(paths)
        rows = []
        for outcome in each_page(
            list(given),
            lambda page: identifier.identify(page.load(), recipe, console.task),
            "Identifying",
            console.task,
        ):
            console.problems([outcome.error])
            record = page_record(given[outcome.page], outcome)
            if as_json:
                console.json(record)
            elif out:
                rows += table_rows(record)
            elif not outcome.error:
                console.say("\n".join([str(outcome.page), *_lines(record)]))
        if out:
            write_csv(out, rows)


def _lines(page: Record) -> Iterator[str]:
    yield f"  Scale: {page['scale_source'] or 'none'}"
    if not page["leaves"]:
        yield "  No leaf found."
    for number, leaf in enumerate(page["leaves"], 1):
        area = f"{leaf['area_mm2'] / 100:.2f} cm2" if leaf["area_mm2"] else f"{leaf['area_px']} px"
        yield "; ".join([f"  Leaf {number}: {area}", *leaf["flags"]])
        for match in leaf["matches"]:
            yield f"    {match['species']:<36} distance {match['distance']:.3f}"
