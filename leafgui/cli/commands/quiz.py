"""`leafgui quiz`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from leafgui import LeafguiError
from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.quiz.codes import read_codes
from leafgui.core.quiz.contest import MOST_LEAVES, MOST_SEED, Rules
from leafgui.core.quiz.results import PAPER_NOTE, Results, mark
from leafgui.core.quiz.strengths import STRENGTHS
from leafgui.storage.guard import check_outputs
from leafgui.storage.quiz.saved import read_code_file, read_key
from leafgui.workflows.quiz.results import (
    RESULT_KINDS,
    check_kit,
    export_results,
    hand_out,
    standing_record,
)
from leafgui.workflows.quiz.setting import new_seed, set_quiz, shortfalls


@click.group()
def quiz() -> None:
    """Play a whole class against the machine."""


@quiz.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The HTML file for the pupils.")
@click.option("--key", type=options.PATH, help="Your answer key.  [default: beside the kit]")
@click.option("--species", multiple=True, metavar="NAME", help="Ask only these.  [default: all]")
@click.option("--leaves", type=click.IntRange(1, MOST_LEAVES), default=Rules.leaves)
@click.option("--four-options/--open-choice", default=Rules.four_options)
@click.option("--colour/--outline", "in_colour", default=Rules.in_colour)
@click.option(
    "--machine",
    "--descriptor",
    "machines",
    type=click.Choice(list(STRENGTHS)),
    multiple=True,
    default=Rules.machines,
    help="The opponent. Repeat it for several.",
)
@click.option("--shuffle/--same-order", "shuffled", default=Rules.shuffled, help="For each player.")
@click.option("--ask-confidence", is_flag=True, help="Ask how sure each answer is.")
@click.option("--ask-group", is_flag=True, help="Ask for each player's group.")
@click.option(
    "--seed", type=click.IntRange(0, MOST_SEED), help="An earlier quiz's deal number, to repeat it."
)
def kit(folder: Path, out: Path, key: Path | None, seed: int | None, **choices: Any) -> None:
    """Write a quiz on a collection as one HTML file, and its answer key as another."""
    check_kit(out, key, [folder])
    with Console() as console:
        made = set_quiz(
            folder, Rules(new_seed() if seed is None else seed, **choices), console.task
        )
        key = hand_out(made, out, key)
        for note in filter(None, [*shortfalls(made), made.caveat]):
            console.note(note)
        console.say(f"Quiz {made.id}: {made.summary}.")
        console.say(f"Give to the class: {out}")
        console.say(f"Keep to yourself:  {key}")


@quiz.command()
@click.argument("key", type=options.PATH)
@click.argument("given", metavar="[CODE|FILE]...", nargs=-1)
@click.option("--out", type=options.PATH, multiple=True, help="Write a .csv or .pdf file.")
@options.as_json
def merge(key: Path, given: Sequence[str], out: Sequence[Path], as_json: bool) -> None:
    """Mark pupils' codes, or text files of them, with the answer key.

    With none, or with -, codes are read from standard input.
    """
    if any(path.suffix.lower() not in RESULT_KINDS for path in out):
        raise click.BadParameter("must end in .csv or .pdf.", param_hint="--out")
    check_outputs(out, [key, *map(Path, given)])
    with Console() as console:
        taken, texts = read_key(key), []
        for each in given or ["-"]:
            try:
                texts.append(_text_of(each))
            except LeafguiError as error:
                console.problems([str(error)])
        reading = read_codes(taken, "\n".join(texts))
        console.problems(reading.problems)
        results = mark(taken, reading.sheets)
        if as_json:
            for standing in results.standings:
                console.json(standing_record(standing))
        else:
            console.say("\n".join(_leaderboard(results)))
        for path in out:
            export_results(path, results)


def _text_of(given: str) -> str:
    if given == "-":
        return sys.stdin.read()
    # No code has a dot or a slash, so a missing file is not taken for a mistyped code. A code
    # can be longer than any file name, which makes `Path.exists` raise.
    is_file = any(sign in given for sign in "./\\") or os.path.exists(given)  # noqa: PTH110
    return read_code_file(Path(given)) if is_file else given


def _leaderboard(results: Results) -> list[str]:
    width = max(len(standing.name) for standing in results.standings)
    lines = [
        f"{s.place:>3}  {s.name:<{width}}  {s.right:>3}/{len(s.answers)}  {s.score_words:<15}"
        f"  {s.time_words:>7} a leaf  {s.duel or ''}".rstrip()
        for s in results.standings
    ]
    return list(filter(None, [results.headline, *lines, PAPER_NOTE, results.quiz.caveat]))
