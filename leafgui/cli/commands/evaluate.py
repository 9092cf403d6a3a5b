"""`leafgui evaluate`."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from leafgui.cli import descriptor_options, options
from leafgui.cli.console import Console
from leafgui.core.descriptors.catalog import DESCRIPTORS, OUTLINE_DESCRIPTORS
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.core.evaluation.tuning import Tuning
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.weights import forget_weights
from leafgui.storage.tables.csv_file import write_csv
from leafgui.workflows.evaluate import compare
from leafgui.workflows.evaluate.leaf_set import read_leaf_set
from leafgui.workflows.evaluate.report import FIGURE_KINDS, check_report, tuning_rows, write_report
from leafgui.workflows.evaluate.scores import Protocol


def _train(text: str) -> int | None:
    if text != "half" and not (text.isdecimal() and int(text) > 0):
        raise ValueError("give half, or a number of leaves above 0.")
    return None if text == "half" else int(text)


@click.command()
@click.argument("source", type=options.PATH)
@click.option(
    "--descriptor",
    "keys",
    type=descriptor_options.DESCRIPTOR,
    multiple=True,
    help="Default: those of the outline; for a report, all but appearance.",
)
@descriptor_options.tune
@descriptor_options.appearance
@click.option(
    "--train", type=_train, default="half", metavar="half|N", help="Leaves of each species."
)
@click.option(
    "--repeats", type=click.IntRange(1), default=5, help="How many random splits to average."
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, help="The same seed gives the same splits."
)
@options.group_by
@options.recipe_options
@options.as_json
@click.option(
    "--report",
    type=options.PATH,
    metavar="DIR",
    help="Write a table of scores, the confusions and a map of shapes here.",
)
@click.option(
    "--figure-format",
    type=click.Choice([suffix[1:] for suffix in FIGURE_KINDS], case_sensitive=False),
    help="For the report. Default: png.",
)
@click.option(
    "--tune-collection",
    is_flag=True,
    help="Fit the weights of Suk, Flusser and Novotný on half of a collection, and keep them.",
)
@click.option("--forget-tuning", is_flag=True, help="Remove a collection's tuned weights.")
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
    report: Path | None,
    figure_format: str | None,
    tune_collection: bool,
    forget_tuning: bool,
) -> None:
    """Score descriptors on a collection, or a folder or zip with a subfolder for each species."""
    if figure_format and not report:
        raise click.UsageError("--figure-format needs --report.")
    if forget_tuning and (report or tune_collection):
        raise click.UsageError("Give --forget-tuning alone.")
    if tune_collection and tune:
        raise click.UsageError("Give --tune or --tune-collection, not both.")
    usual = compare.COMPARED if report else OUTLINE_DESCRIPTORS
    descriptors = descriptor_options.tuned([DESCRIPTORS[key] for key in keys] or usual, tune)
    protocol = Protocol(train, repeats, seed)
    suffix = f".{figure_format or 'png'}"
    if report:
        check_report(report, suffix, tune_collection)
    with Console() as console:
        if forget_tuning:
            forget_weights(Collection(source))
            console.note(f"Identify now uses the usual weights for {source}.")
            return
        collection = Collection(source) if tune_collection else None
        scoring = bool(report) or not tune_collection
        describer = compare.describer_for(descriptors, appearance and scoring)
        leaf_set = read_leaf_set(source, describer, recipe, console.task, group_by)
        console.problems(leaf_set.problems)
        if scoring:
            comparison = compare.compare(leaf_set, descriptors, protocol, console.task)
            _print_scores(comparison, console, as_json)
            if report:
                _report(comparison, report, suffix, console)
        if collection:
            tunings = compare.tune_weights(leaf_set, descriptors, seed, console.task)
            compare.keep_tunings(collection, tunings)
            _print_tunings(tunings, console, as_json)
            if report:
                write_csv(report / "tuning.csv", tuning_rows(tunings))


def _print_scores(comparison: compare.Comparison, console: Console, as_json: bool) -> None:
    for key, scores in comparison.scores.items():
        _print_score(key, scores[comparison.usual_clues(key)], console, as_json)
    for caveat in comparison.caveats():
        console.note(caveat)
    leaves = comparison.leaf_set.leaves
    if leaves.unscaled < leaves.found.sum() and (reason := leaves.why_not(Clues.FS)):
        console.note(f"Size does not count. {reason}")
    if comparison.leaf_set.with_appearance:
        console.note("Appearance joins combined; --no-appearance scores it without.")


def _report(comparison: compare.Comparison, folder: Path, suffix: str, console: Console) -> None:
    first = comparison.descriptors[0].key
    write_report(comparison, first, comparison.usual_clues(first), folder, suffix, console.task)
    console.note(f"The report is in {folder}.")


def _print_score(key: str, score: Score, console: Console, as_json: bool) -> None:
    low, high = wilson(score.top1, score.tested)
    if as_json:
        intervals = {
            "top1_interval": (low, high),
            "top5_interval": wilson(score.top5, score.tested),
        }
        console.json({"descriptor": key, **vars(score), **intervals})
    else:
        console.say(
            f"{key:<16} top-1 {score.top1:6.1%} ({low:.1%} to {high:.1%})"
            f"   top-5 {score.top5:6.1%}   of {score.tested} leaves"
        )


def _print_tunings(tunings: Sequence[Tuning], console: Console, as_json: bool) -> None:
    for each in tunings:
        key, before, after = each.descriptor.key, each.before, each.after
        if as_json:
            tuned = {"weights": each.weights, "before": vars(before)}
            console.json({"descriptor": key, **vars(after), **tuned})
        else:
            weights = " ".join(f"{name}={value:g}" for name, value in each.weights.items())
            console.say(
                f"{key:<16} top-1 {before.top1:6.1%} before, {after.top1:6.1%} after"
                f"   of {after.tested} other leaves   {weights}"
            )
    console.note("Identify now uses these weights for this collection; --forget-tuning undoes it.")
