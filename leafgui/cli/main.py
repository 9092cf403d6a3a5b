"""The commands, and how their failures end."""

from typing import Any

import click

from leafgui import __version__
from leafgui.cli.annotate import annotate
from leafgui.cli.appearance import appearance
from leafgui.cli.collection import collection
from leafgui.cli.evaluate import evaluate
from leafgui.cli.guide import guide
from leafgui.cli.identify import identify
from leafgui.cli.quiz import quiz
from leafgui.cli.segment import segment
from leafgui.cli.vocabulary import vocabulary
from leafgui.core.errors import LeafguiError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LeafguiError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    commands=[
        identify,
        segment,
        annotate,
        evaluate,
        collection,
        guide,
        vocabulary,
        appearance,
        quiz,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__)
def cli() -> None:
    """Find, measure and name leaves.

    With no command, `leafgui [PATH]...` opens the window.

    The exit status is 0, 1 if some input failed, or 2 for a wrong call.
    """
