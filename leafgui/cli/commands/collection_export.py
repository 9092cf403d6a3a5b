"""`leafgui collection export`."""

from pathlib import Path

import click

from leafgui.cli import descriptor_options, options
from leafgui.cli.console import Console
from leafgui.cli.export_options import chosen_format, format_option
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.workflows.export.export import export_collection


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The file to write.")
@format_option
@click.option(
    "--descriptor", type=descriptor_options.DESCRIPTOR, help="Add this descriptor's values."
)
def export(folder: Path, out: Path, format_key: str | None, descriptor: str | None) -> None:
    """Write the specimens as a table, as outlines or as masks."""
    key = chosen_format(out, format_key, with_values=bool(descriptor))
    with Console() as console:
        described_by = DESCRIPTORS[descriptor] if descriptor else None
        report = export_collection(folder, out, key, console.task, described_by)
        console.problems(report.problems)
        console.say(str(report))
