"""Options that choose and tune descriptors."""

from collections.abc import Sequence

import click

from leafgui.cli.options import parse_settings
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor

DESCRIPTOR = click.Choice(list(DESCRIPTORS), case_sensitive=False)
appearance = click.option(
    "--appearance/--no-appearance",
    default=True,
    help="Let the appearance model, if installed, join combined for pictures in colour.",
)
tune = click.option(
    "--tune", multiple=True, metavar="KEY=VALUE", help="Set a descriptor's order or weight."
)


def tuned(descriptors: Sequence[Descriptor], pairs: Sequence[str]) -> list[Descriptor]:
    settings = parse_settings("--tune", pairs, [p for d in descriptors for p in d.parameters])
    return [descriptor.with_settings(settings) for descriptor in descriptors]
