"""Choosing an export's format."""

from pathlib import Path

import click

from leafgui.workflows.export.formats import FORMATS, format_for

format_option = click.option(
    "--format",
    "format_key",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="By default, what --out ends in. dwc is Darwin Core; masks fills a folder.",
)


def chosen_format(out: Path, key: str | None, with_values: bool) -> str:
    chosen = FORMATS[key] if key else format_for(out)
    if not chosen:
        suffixes = ", ".join(dict.fromkeys(each.suffix for each in FORMATS.values() if each.suffix))
        message = f"end the file's name in one of {suffixes}, or give --format."
        raise click.BadParameter(message, param_hint="--out")
    # A slip such as `--out *.png` must not replace a file of another kind.
    if chosen.suffix and out.suffix.lower() != chosen.suffix:
        message = f"the file's name must end in {chosen.suffix}."
        raise click.BadParameter(message, param_hint="--out")
    if with_values and not chosen.holds_values:
        raise click.UsageError(f"{chosen.title} has no place for descriptor values.")
    return chosen.key
