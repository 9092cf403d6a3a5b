"""The commands, and how their failures end."""

from pkgutil import resolve_name
from typing import Any

import click

from leafgui import LeafguiError, __version__
from leafgui.core.models import MODELS
from leafgui.runtime import building_colour_tables, lasting_imports, reuse_freed_memory

COMMANDS = (
    *("identify", "measure", "segment", "sheet", "annotate", "evaluate"),
    *("collection", "guide", "vocabulary", *MODELS, "quiz"),
)


class _Commands(click.Group):
    """Each command is the function of its name in the module of its name, loaded when called.

    Those of the models are made from their records.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        with lasting_imports():
            if name in MODELS:
                from leafgui.cli.commands.models import commands_for

                return commands_for(MODELS[name])
            if name not in COMMANDS:
                return None
            with building_colour_tables():
                command: click.Command = resolve_name(f"leafgui.cli.commands.{name}:{name}")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        reuse_freed_memory()
        try:
            return super().invoke(ctx)
        except LeafguiError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__)
def cli() -> None:
    """Find, measure and name leaves.

    With no command, `leafgui [PATH]...` opens the window.

    The exit status is 0, 1 if some input failed, or 2 for a wrong call.
    """
