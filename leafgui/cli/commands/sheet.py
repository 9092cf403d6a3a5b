"""`leafgui sheet`."""

from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.calibration.sheet import PAPERS
from leafgui.workflows.export.sheet import write_sheets
from leafgui.workflows.wording import counted


@click.command()
@click.option("--out", type=options.PATH, required=True, help="The PDF to write.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    help="The size to print on.",
)
@click.option(
    "--samples", type=options.PATH, help="A list or table of samples. Each gets a page with a code."
)
def sheet(out: Path, paper: str, samples: Path | None) -> None:
    """Write a sheet to print, on which photographed leaves need no other scale."""
    with Console() as console:
        pages = write_sheets(out, PAPERS[paper], samples, console.task)
        console.say(f"Wrote {counted(pages, 'page')} to {out}. Print at 100% (actual size).")
