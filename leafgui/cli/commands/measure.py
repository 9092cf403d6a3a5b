"""`leafgui measure`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

import click

from leafgui import LeafguiError
from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.measure.export import WRITERS, check_table, export_study
from leafgui.workflows.measure.mass_numbers import MARKS, MG_PER_UNIT
from leafgui.workflows.measure.masses import Masses, MassQuestionError, read_masses
from leafgui.workflows.measure.measuring import MeasuredPage, Measurer
from leafgui.workflows.measure.samples import IdSource, SampleRule, usual_rule
from leafgui.workflows.measure.shapes import ShapeFields
from leafgui.workflows.measure.study import Per, Study
from leafgui.workflows.measure.table import StudyTable, TableChoices
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import WorkSource


@click.command()
@click.argument("paths", nargs=-1, required=True)
@options.recipe_options
@options.saved
@options.sample_by
@click.option(
    "--sample-from",
    type=click.Choice(get_args(IdSource)),
    help="Where a sample's id is: the file's name, its folder, or a QR or bar code on the page."
    " By default it is a photo sheet's code, or else the name.",
)
@click.option("--masses", type=options.PATH, help="A CSV or xlsx table of ids and dry masses.")
@click.option("--id-column", metavar="HEADING", help="That table's column of ids.")
@click.option("--mass-column", metavar="HEADING", help="Its column of dry masses.")
@click.option("--mass-unit", type=click.Choice(list(MG_PER_UNIT)), help="If no heading gives it.")
@click.option("--decimal", type=click.Choice(list(MARKS)), help="For masses such as 1,234.")
@click.option(
    "--per",
    type=click.Choice([each.value for each in Per]),
    default=Per.LEAF.value,
    help="What a row stands for.",
)
@click.option("--fourier", is_flag=True, help="Add each leaf's elliptic Fourier coefficients.")
@click.option("--outlines", is_flag=True, help="Add the points of each leaf's aligned outline.")
@options.as_json
@click.option("--out", type=options.PATH, help="Export to a .csv or .xlsx file.")
def measure(
    paths: Sequence[str],
    recipe: Recipe,
    saved: bool | None,
    sample_by: re.Pattern[str] | None,
    sample_from: IdSource | None,
    masses: Path | None,
    per: str,
    fourier: bool,
    outlines: bool,
    as_json: bool,
    out: Path | None,
    **about_masses: str | None,
) -> None:
    """Measure the leaves in pictures or folders, and add them up by page or sample."""
    answers = {key.replace("_", "-"): value for key, value in about_masses.items() if value}
    if as_json and out:
        raise click.UsageError("Give --json or --out, not both.")
    if out and out.suffix.lower() not in WRITERS:
        raise click.BadParameter("end the file's name in .csv or .xlsx.", param_hint="--out")
    if answers and not masses:
        raise click.UsageError(f"--{min(answers)} needs --masses.")
    kinds = [ShapeFields.FOURIER] * fourier + [ShapeFields.OUTLINE] * outlines
    if kinds and not (per == Per.LEAF and (as_json or out)):
        raise click.UsageError("--fourier and --outlines need --per leaf, and --json or --out.")
    weighed = _read(masses, answers) if masses else None
    work_of = WorkSource(recipe, saved)
    rule = SampleRule(sample_from or "name", sample_by) if sample_from or sample_by else None

    def gathered(pages: Iterable[MeasuredPage]) -> Study:
        pages = list(pages)
        return Study(pages, rule or usual_rule(pages), weighed)

    measurer = Measurer(work_of, remember=bool(saved), reads_codes=sample_from == "code")
    with Console() as console:
        given = console.pages(paths)
        if out:
            check_table(out, given, weighed)
        measured = _reporting(measurer.measure_all(given, console.task, apart=True), console)
        measured = (each.with_fields(kinds) for each in measured)
        if as_json and per == Per.LEAF and not weighed:  # No page need wait for another.
            for each in measured:
                _print_json(gathered([each]), Per.LEAF, given, console)
        elif out:
            console.note(export_study(gathered(measured), Per(per), out).text)
        else:
            study = gathered(measured)
            if as_json:
                _print_json(study, Per(per), given, console)
            else:
                _print_table(StudyTable.of(study, TableChoices(Per(per), _unit(study))), console)
            for note in study.notes():
                console.note(note)
        for remark in weighed.remarks if weighed else ():
            console.note(f"{masses}: {remark}")
        console.note_saved(work_of)


def _read(path: Path, answers: Mapping[str, str]) -> Masses:
    try:
        return read_masses(path, answers)
    except MassQuestionError as question:
        advice = f"Give --{question.topic} with one of: {', '.join(question.choices)}."
        raise LeafguiError(f"{question} {advice}") from question


def _reporting(pages: Iterable[MeasuredPage], console: Console) -> Iterator[MeasuredPage]:
    for each in pages:
        console.problems([each.record["error"]])
        yield each


def _unit(study: Study) -> str:
    return "mm" if any(each.record["mm_per_px"] for each in study.pages) else "px"


def _print_json(study: Study, per: Per, given: Mapping[Page, str], console: Console) -> None:
    if per is Per.LEAF:
        for each in study.pages:
            console.json(each.record | {"file": given[each.page]} | study.sample_fields(each.page))
    else:
        for row in study.rows(per):
            file = {"file": given[row.page]} if per is Per.PAGE else {}
            console.json(row.cells | file | {"flags": row.flags})


def _print_table(table: StudyTable, console: Console) -> None:
    lines = [[column.title for column in table.columns]]
    lines += ([column.text(column.value(row)) for column in table.columns] for row in table.rows)
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    pads = [str.rjust if column.key in table.numeric else str.ljust for column in table.columns]
    for line in lines:
        cells = zip(pads, line, widths, strict=True)
        console.say("  ".join(pad(text, width) for pad, text, width in cells).rstrip())
    console.say(table.totals)
