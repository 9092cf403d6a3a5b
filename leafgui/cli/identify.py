"""`leafgui identify`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.analysis import analyse
from leafgui.core.descriptors.catalog import DEFAULT_DESCRIPTOR, DESCRIPTORS
from leafgui.core.measure import QUANTITIES
from leafgui.core.recipe import Recipe
from leafgui.storage.tables import write_csv
from leafgui.workflows.identify import Identification, Identifier, Search
from leafgui.workflows.pages import Page, each_page
from leafgui.workflows.records import page_record, table_rows
from leafgui.workflows.verdicts import figure, verdict_words


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--collection", type=options.PATH, help="Search this instead of the guide.")
@click.option("--with-guide", is_flag=True, help="Search the guide as well as the collection.")
@click.option("--guide", type=options.PATH, help="A guide file to use for the built-in one.")
@click.option("--descriptor", type=options.DESCRIPTOR, default=DEFAULT_DESCRIPTOR.key)
@options.tune
@click.option("--top", type=click.IntRange(1), default=5, help="Species to list for each leaf.")
@click.option("--leaf-type", type=click.Choice(["simple", "compound"]))
@click.option("--pool", is_flag=True, help="Each page holds one plant: answer for all its leaves.")
@click.option("--appearance/--no-appearance", default=True, help="Use the model if installed.")
@options.recipe_options
@options.as_json
@click.option("--out", type=options.PATH, help="Write a .csv table with a row for each leaf.")
def identify(
    paths: Sequence[str],
    descriptor: str,
    tune: Sequence[str],
    recipe: Recipe,
    pool: bool,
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

        def identify_page(page: Page) -> Identification:
            analysis = analyse(page.load(), recipe)
            if pool and (cutouts := [leaf.cutout for leaf in analysis.leaves]):
                return Identification(analysis, (identifier.answer(*cutouts),) * len(cutouts))
            return Identification(analysis, identifier.answers(analysis, console.task))

        for outcome in each_page(list(given), identify_page, "Identifying", console.task):
            console.problems([outcome.error])
            record = page_record(given[outcome.page], outcome)
            if as_json:
                console.json(record)
            elif out:
                rows += table_rows(record)
            elif outcome.value:
                console.say("\n".join([str(outcome.page), *_lines(outcome.value)]))
        if out:
            write_csv(out, rows)


def _lines(found: Identification) -> Iterator[str]:
    scale, leaves = found.analysis.scale, found.analysis.leaves
    yield f"  Scale: {scale.source if scale else 'none'}"
    if not leaves:
        yield "  No leaf found."
    for number, (leaf, answer) in enumerate(zip(leaves, found.answers, strict=True), 1):
        area = QUANTITIES[0].text(leaf.measurements, leaf.pressed.mm_per_px)
        yield "; ".join([f"  Leaf {number}, {area}: {verdict_words(answer)}", *leaf.flags])
        yield from (f"    {match.species:<36} {figure(match):>6}" for match in answer.matches)
