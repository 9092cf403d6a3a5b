"""`leafgui collection`."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.commands.collection_exchange import EXCHANGE_COMMANDS
from leafgui.cli.commands.collection_export import export
from leafgui.cli.console import Console
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.workflows.collection.check import check, summary
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.collection.names import name_corrections

_CORRECTED = "These names are corrected:"
_CORRECTABLE = "These names stay as written; --correct-names would have corrected them:"


@click.group(commands=[*EXCHANGE_COMMANDS, export])
def collection() -> None:
    """Keep named leaves as references."""


@collection.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.argument("sources", metavar="SOURCE...", type=options.PATH, nargs=-1, required=True)
@click.option(
    "--correct-names",
    is_flag=True,
    help='Correct names such as "11. Acer palmaturu". Without it, they stay as written.',
)
@options.group_by
@options.saved
@options.recipe_options
def add(
    folder: Path,
    sources: Sequence[Path],
    correct_names: bool,
    group_by: re.Pattern[str] | None,
    saved: bool | None,
    recipe: Recipe,
) -> None:
    """Add every leaf from each SOURCE.

    A SOURCE is a folder or zip with a subfolder for each species, a picture or a folder of pictures
    named like Genus_species_12.png, another collection, or a shared one.
    """
    with Console() as console:
        corrections = name_corrections(folder, sources, console.task)
        if corrections:
            console.note(_CORRECTED if correct_names else _CORRECTABLE)
        for written, correct in corrections.items():
            console.note(f"  {written} -> {correct}")
        renamed = corrections if correct_names else {}
        report = enrol(folder, sources, recipe, console.task, group_by, renamed, saved)
        console.note_saved(report.work)
        console.problems(report.problems)
        console.say(str(report))


@collection.command("list")
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.as_json
def list_specimens(folder: Path, as_json: bool) -> None:
    """List the specimens."""
    with Console() as console:
        for specimen in Collection(folder).specimens():
            if as_json:
                console.json(asdict(specimen))
            else:
                console.say(f"{specimen.id:>6}  {specimen.species:<32}  {specimen.source}")


@collection.command("check")
@click.argument("folder", metavar="DIR", type=options.PATH)
def check_collection(folder: Path) -> None:
    """Check the catalogue and every specimen's files."""
    with Console() as console:
        opened = Collection(folder)
        problems = check(opened, console.task)
        console.problems(problems)
        console.say(summary(opened, problems))
