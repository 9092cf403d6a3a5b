"""`leafgui appearance`."""

from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.storage.models import appearance as model


@click.group()
def appearance() -> None:
    """Manage the optional model that compares leaves by colour and texture."""


@appearance.command()
def download() -> None:
    """Download the model from Hugging Face (88 MB)."""
    with Console() as console:
        model.download(console.task)
        console.say(_status())


@appearance.command()
@click.argument("folder", type=options.PATH)
def install(folder: Path) -> None:
    """Install the model from a FOLDER that holds its model.safetensors."""
    with Console() as console:
        model.install_from(folder, console.task)
        console.say(_status())


@appearance.command()
def status() -> None:
    """Say whether the model is installed, and where."""
    with Console() as console:
        console.say(_status())


@appearance.command()
def remove() -> None:
    """Delete the installed model."""
    with Console() as console:
        model.remove()
        console.say(_status())


def _status() -> str:
    if model.installed_network() is None:
        return "The appearance model is not installed. `leafgui appearance download` gets it."
    return f"The appearance model, {model.REPOSITORY}, is installed in {model.model_folder()}."
