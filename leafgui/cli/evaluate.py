"""`leafgui evaluate`."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.descriptors.catalog import DESCRIPTORS, OUTLINE_DESCRIPTORS
from leafgui.core.evaluation import wilson
from leafgui.core.recipe import Recipe
from leafgui.workflows import evaluate as workflow
from leafgui.workflows.dataset import read_dataset
from leafgui.workflows.references import Describer


def _train(text: str) -> int | None:
    if text != "half" and not (text.isdecimal() and int(text) > 0):
        raise ValueError("give half, or a number of leaves above 0.")
    return None if text == "half" else int(text)


@click.command()
@click.argument("source", type=options.PATH)
@click.option(
    "--descriptor",
    "keys",
    type=options.DESCRIPTOR,
    multiple=True,
    help="Default: all but appearance.",
)
@options.tune
@options.appearance
@click.option(
    "--train", type=_train, default="half", metavar="half|N", help="Leaves of each species."
)
@click.option("--repeats", type=click.IntRange(1), default=5)
@click.option("--seed", type=click.IntRange(0), default=0)
@options.group_by
@options.recipe_options
@options.as_json
def evaluate(
    source: Path,
    keys: Sequence[str],
    tune: Sequence[str],
    appearance: bool,
    train: int | None,
    repeats: int,
    seed: int,
    group_by: re.Pattern[str] | None,
    recipe: Recipe,
    as_json: bool,
) -> None:
    """Score descriptors on a collection, or a folder or zip with a subfolder for each species."""
    descriptors = options.tuned([DESCRIPTORS[key] for key in keys] or OUTLINE_DESCRIPTORS, tune)
    protocol = workflow.Protocol(train, repeats, seed)
    with Console() as console:
        for descriptor in descriptors:  # A missing model is one error, not one for each picture.
            Describer.of(descriptor, appearance)
        samples = read_dataset(
            source,
            lambda cutout: workflow.Described.of(cutout, descriptors, appearance),
            recipe,
            console.task,
            group_by,
        )
        console.problems(sample.error for sample in samples)
        if missed := sum(sample.value is None for sample in samples):
            console.note(f"No leaf in {missed} of {len(samples)} pictures; they count as wrong.")
        if any(sample.value and sample.value.appearance is not None for sample in samples):
            console.note("Appearance joins combined; --no-appearance scores it without.")
        for descriptor in descriptors:
            score = workflow.evaluate(samples, descriptor, protocol, console.task)
            low, high = wilson(score.top1, score.tested)
            if as_json:
                intervals = {
                    "top1_interval": (low, high),
                    "top5_interval": wilson(score.top5, score.tested),
                }
                console.json({"descriptor": descriptor.key, **vars(score), **intervals})
            else:
                console.say(
                    f"{descriptor.key:<16} top-1 {score.top1:6.1%} ({low:.1%} to {high:.1%})"
                    f"   top-5 {score.top5:6.1%}   of {score.tested} leaves"
                )
