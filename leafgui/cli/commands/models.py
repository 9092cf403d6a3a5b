"""The commands that each optional model has, such as `leafgui appearance download`."""

from pathlib import Path
from typing import Any

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.models import Model
from leafgui.storage import models


def commands_for(model: Model[Any]) -> click.Group:
    group = click.Group(model.key, help=f"Manage the optional {model.title}.\n\n{model.purpose}")
    files = " and ".join(file.name for file in model.files)

    @group.command(help=f"Download the model from Hugging Face ({model.size_mb} MB).")
    def download() -> None:
        with Console() as console:
            models.download(model, console.task)
            console.say(_status(model))

    @group.command(help=f"Install the model from a FOLDER that holds its {files}.")
    @click.argument("folder", type=options.PATH)
    def install(folder: Path) -> None:
        with Console() as console:
            models.install_from(model, folder, console.task)
            console.say(_status(model))

    @group.command(help="Say whether the model is installed, and where.")
    def status() -> None:
        with Console() as console:
            console.say(_status(model))

    @group.command(help="Delete your copy of the model. One that came with the app stays.")
    def remove() -> None:
        with Console() as console:
            models.remove(model)
            if models.is_carried(model):
                console.say(
                    f"You have no copy of your own now. The {model.title} that came with the app"
                    f" stays in use, in {models.folder_of(model)}."
                )
            else:
                console.say(_status(model))

    return group


def _status(model: Model[Any]) -> str:
    if models.installed_network(model) is None:
        return f"The {model.title} is not installed. `leafgui {model.key} download` gets it."
    how = "is installed with the app," if models.is_carried(model) else "is installed"
    return f"The {model.title}, {model.repository}, {how} in {models.folder_of(model)}."
