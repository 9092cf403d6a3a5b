"""`leafgui identify`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from leafgui.cli import descriptor_options, options
from leafgui.cli.console import Console
from leafgui.cli.export_options import chosen_format, format_option
from leafgui.cli.hints import ModelHints
from leafgui.core.arrays import Point
from leafgui.core.descriptors.catalog import DEFAULT_DESCRIPTOR, DESCRIPTORS
from leafgui.core.recognition.verdict import Answer
from leafgui.core.shape.measure import QUANTITIES
from leafgui.core.species import FLORAS
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.export.export import export_pages
from leafgui.workflows.export.formats import FORMATS
from leafgui.workflows.identify.answer_words import (
    EVERYWHERE,
    figure,
    outdoor_caution,
    remarks,
    verdict_words,
    worth_listing,
)
from leafgui.workflows.identify.identify import Identification, Identifier, Search
from leafgui.workflows.identify.invitation import missed_model
from leafgui.workflows.identify.reasons import reasons_for
from leafgui.workflows.identify.records import page_record
from leafgui.workflows.identify.review import Reviewer
from leafgui.workflows.pages.notes import page_notes
from leafgui.workflows.pages.pages import Outcome, Page, each_page, inputs_of
from leafgui.workflows.pages.records import Record
from leafgui.workflows.pages.saved_work import WorkSource


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--collection", type=options.PATH, help="Search this instead of the guide.")
@click.option("--with-guide", is_flag=True, help="Search the guide as well as the collection.")
@click.option("--guide", type=options.PATH, help="A guide file to use for the built-in one.")
@click.option(
    "--descriptor",
    type=descriptor_options.DESCRIPTOR,
    default=DEFAULT_DESCRIPTOR.key,
    help="What leaves are compared by.",
)
@descriptor_options.tune
@click.option(
    "--top",
    type=click.IntRange(1),
    default=5,
    help="Species to list for each leaf, even the unlikely.",
)
@click.option(
    "--leaf-type",
    type=click.Choice(["simple", "compound"]),
    help="Search only the species with such leaves.",
)
@click.option(
    "--region",
    type=click.Choice([*FLORAS, EVERYWHERE]),
    default=EVERYWHERE,
    help="Favour the species that grow here, wild or planted.",
)
@click.option("--pool", is_flag=True, help="Each page holds one plant: answer for all its leaves.")
@click.option("--appearance/--no-appearance", default=True, help="Use the model if installed.")
@options.recipe_options
@options.clicks
@options.saved
@options.as_json
@click.option("--out", type=options.PATH, help="Export to a .csv, .xlsx or .tps file.")
@format_option
@click.option("--descriptor-values", is_flag=True, help="Export the descriptor's values too.")
def identify(
    paths: Sequence[str],
    descriptor: str,
    tune: Sequence[str],
    recipe: Recipe,
    clicks: tuple[Point, ...],
    region: str,
    pool: bool,
    saved: bool | None,
    as_json: bool,
    out: Path | None,
    format_key: str | None,
    descriptor_values: bool,
    **search: Any,
) -> None:
    """Find, measure and name the leaves in pictures or folders."""
    if as_json and out:
        raise click.UsageError("Give --json or --out, not both.")
    if not out and (format_key or descriptor_values):
        raise click.UsageError("--format and --descriptor-values need --out.")
    key = chosen_format(out, format_key, descriptor_values) if out else ""
    (chosen,) = descriptor_options.tuned([DESCRIPTORS[descriptor]], tune)
    work_of = WorkSource(recipe, saved, clicks)
    flora = None if region == EVERYWHERE else region
    with Console() as console:
        given = console.pages(paths)
        if out:  # Describing a collection may take long, so ask before that.
            FORMATS[key].check(out, inputs_of(given))
        identifier = Identifier(Search(chosen, flora=flora, **search), console.task)
        hints = ModelHints(missed_model(identifier.search))
        reviewer = Reviewer(identifier, work_of, remember=bool(saved), pool=pool)
        if out:
            reviewer = replace(reviewer, on_analysis=hints.consider)
            report = export_pages(list(given), reviewer, out, key, console.task, descriptor_values)
            console.problems(report.problems)
            console.note(str(report))
        else:
            _print(given, reviewer, hints, as_json, console)
        console.note_saved(work_of)
        hints.tell(console)


def _print(
    given: Mapping[Page, str],
    reviewer: Reviewer,
    hints: ModelHints,
    as_json: bool,
    console: Console,
) -> None:
    in_full = click.get_current_context().get_parameter_source("top") is not ParameterSource.DEFAULT
    report_on = partial(_report, reviewer, hints, as_json, in_full)
    # A model's time is spent outside Python, so threads share it well, and need only one copy.
    apart = not reviewer.identifier.uses_model
    for outcome in each_page(list(given), report_on, "Identifying", console.task, apart=apart):
        page, error = outcome.page, outcome.error
        console.problems([error])
        report, advice = outcome.value or (page_record("", Outcome(page, error=error)), {})
        hints.advice |= advice
        if isinstance(report, str):
            console.say(report)
        elif as_json:
            console.json(report | {"file": given[page]})


def _report(
    reviewer: Reviewer, hints: ModelHints, as_json: bool, in_full: bool, page: Page
) -> tuple[Record | str, dict[str, str]]:
    """Leaves are measured when first asked, so this belongs on the workers too."""
    found = reviewer.identify(page, Task())[1]
    advice = hints.advice_for(found.analysis)
    if as_json:
        return page_record(str(page.file), Outcome(page, found)), advice
    return "\n".join([str(page), *_lines(found, reviewer.identifier, in_full)]), advice


def _lines(found: Identification, identifier: Identifier, in_full: bool) -> Iterator[str]:
    scale, leaves = found.analysis.scale, found.analysis.leaves
    yield f"  Scale: {scale.source if scale else 'none'}"
    if not leaves:
        yield "  No leaf found."
    yield from (f"  {note}" for note in page_notes(found.analysis))
    if found.scene and found.scene.used_scene:
        yield f"  Scene: {verdict_words(found.scene)}. {outdoor_caution(identifier)}"
        if not leaves:
            yield from _match_lines(found.scene, identifier, in_full)
    for number, (leaf, answer) in enumerate(zip(leaves, found.answers, strict=True), 1):
        area = QUANTITIES[0].text(leaf.measurements, leaf.pressed.mm_per_px)
        notes = [f"confirmed as {name}"] if (name := found.names[number - 1]) else []
        yield "; ".join([f"  Leaf {number}, {area}: {verdict_words(answer)}", *notes, *leaf.flags])
        yield from _match_lines(answer, identifier, in_full)
        for best in worth_listing(answer)[:1]:
            if gist := reasons_for(leaf, best, identifier).gist:
                yield f"    {best.species}: {gist[0].lower()}{gist[1:]}"


def _match_lines(answer: Answer, identifier: Identifier, in_full: bool) -> Iterator[str]:
    for match in answer.matches if in_full else worth_listing(answer):
        line = f"    {match.species:<36} {figure(match):>6}  "
        yield (line + "; ".join(remarks(match, identifier))).rstrip()
