"""`leafgui guide`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from leafgui.cli import descriptor_options, options
from leafgui.cli.console import Console
from leafgui.core.guide.guide import Guide
from leafgui.core.work.recipe import Recipe
from leafgui.storage.guard import check_outputs
from leafgui.storage.guide import SUFFIX, write_guide
from leafgui.workflows.guide import built_in
from leafgui.workflows.guide.build import build_guide

_FOLDERS = [each.folder for each in (*built_in.SETS, built_in.OUTDOORS)]


@click.group()
def guide() -> None:
    """Make per-species statistics that hold no pictures."""


@guide.command()
@click.argument("sources", metavar="SOURCE...", type=options.PATH, nargs=-1, required=True)
@click.option("--out", type=options.PATH, required=True, help="The guide file to write.")
@click.option("--leave-out", multiple=True, metavar="NAME", help="A subfolder or species to skip.")
@click.option("--correct-names", is_flag=True, help="Mend misspellings that Leafgui knows.")
@click.option("--credit", default="", help="Who made and named the leaves.")
@descriptor_options.appearance
@options.group_by
@options.recipe_options
def build(sources: Sequence[Path], out: Path, recipe: Recipe, **choices: Any) -> None:
    """Build a guide from collections, or folders or zips with a subfolder for each species."""
    check_outputs([out], sources, suffix=SUFFIX)
    with Console() as console:
        built, problems = build_guide(sources, recipe, console.task, **choices)
        console.problems(problems)
        _write(out, built, console)


@guide.command()
@click.argument("data", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The guide file to write.")
@click.option("--without", multiple=True, type=click.Choice(_FOLDERS), help="A set to leave out.")
def rebuild(data: Path, out: Path, without: Sequence[str]) -> None:
    """Build the built-in guide again, from a folder that holds the published sets."""
    check_outputs([out], [data / folder for folder in _FOLDERS], suffix=SUFFIX)
    with Console() as console:
        _write(out, built_in.rebuild(data, without, console.task), console)


def _write(out: Path, built: Guide, console: Console) -> None:
    write_guide(out, built)
    console.say(f"Wrote {len({form.species for form in built.forms})} species to {out}.")
