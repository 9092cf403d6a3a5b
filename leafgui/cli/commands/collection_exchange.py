"""`leafgui collection download`, `import` and `share`."""

from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.storage.collection.open_collections import OPEN_COLLECTIONS
from leafgui.workflows.collection.download import download_collection
from leafgui.workflows.collection.share import share_zip
from leafgui.workflows.collection.table_import import import_table
from leafgui.workflows.wording import counted

_folder = click.argument("folder", metavar="DIR", type=options.PATH)


@click.command()
@_folder
@click.argument("key", type=click.Choice([c.key for c in OPEN_COLLECTIONS], case_sensitive=False))
def download(folder: Path, key: str) -> None:
    """Download an open collection and add its leaves."""
    with Console() as console:
        report = download_collection(key, folder, console.task)
        console.problems(report.problems)
        console.say(str(report))


@click.command("import")
@_folder
@click.argument("table", type=options.PATH)
def import_(folder: Path, table: Path) -> None:
    """Take names and notes from a CSV or xlsx table.

    It needs a column headed id or file, and any of species, plant, collector, date, place and
    notes.
    """
    with Console() as console:
        report = import_table(folder, table, console.task)
        console.problems(report.problems)
        console.say(str(report))


@click.command()
@_folder
@click.option("--out", metavar="FILE.zip", type=options.PATH, required=True, help="The zip.")
def share(folder: Path, out: Path) -> None:
    """Write the collection as one zip, which `collection add` reads."""
    with Console() as console:
        count = share_zip(folder, out, console.task)
        console.say(f"Wrote {counted(count, 'specimen')} to {out}.")


EXCHANGE_COMMANDS = (download, import_, share)
