"""`leafgui quiz`."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from leafgui import LeafguiError
from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.game.game import LEAST_SECONDS, MOST_SECONDS, SECONDS_A_LEAF
from leafgui.core.quiz.codes import read_codes
from leafgui.core.quiz.contest import MOST_LEAVES, MOST_SEED, Quiz, Rules
from leafgui.core.quiz.results import PAPER_NOTE, Results, mark
from leafgui.core.quiz.strengths import STRENGTHS
from leafgui.storage.guard import check_outputs
from leafgui.storage.quiz.saved import KEY_SUFFIX, SavedQuiz, read_code_file, read_key, write_key
from leafgui.workflows.quiz.results import (
    RESULT_KINDS,
    answer_records,
    check_kit,
    export_results,
    hand_out,
    standing_record,
)
from leafgui.workflows.quiz.setting import new_seed, set_quiz, shortfalls

_HARDEST = 3
_per = click.option(
    "--per",
    type=click.Choice(["player", "answer"]),
    default="player",
    help="What a row of a table, or a JSON line, stands for.",
)
_RULES = (
    click.option(
        "--species", multiple=True, metavar="NAME", help="Ask only these.  [default: all]"
    ),
    click.option(
        "--leaves",
        type=click.IntRange(1, MOST_LEAVES),
        default=Rules.leaves,
        help="How many leaves to ask.",
    ),
    click.option(
        "--four-options/--open-choice",
        default=Rules.four_options,
        help="Offer four species for each leaf, or all of them.",
    ),
    click.option(
        "--colour/--outline", "in_colour", default=Rules.in_colour, help="How the leaves are shown."
    ),
    click.option(
        "--machine",
        "--descriptor",
        "machines",
        type=click.Choice(list(STRENGTHS)),
        multiple=True,
        default=Rules.machines,
        help="The opponent. Repeat it for several.",
    ),
    click.option(
        "--shuffle/--same-order", "shuffled", default=Rules.shuffled, help="For each player."
    ),
    click.option("--ask-confidence", is_flag=True, help="Ask how sure each answer is."),
    click.option("--ask-group", is_flag=True, help="Ask for each player's group."),
    click.option(
        "--seed",
        type=click.IntRange(0, MOST_SEED),
        help="An earlier quiz's deal number, to repeat it.",
    ),
)


def _with_rules(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_RULES):
        command = option(command)
    return command


@click.group()
def quiz() -> None:
    """Play a whole class against the machine."""


@quiz.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The HTML file for the pupils.")
@click.option("--key", type=options.PATH, help="Your answer key.  [default: beside the kit]")
@_with_rules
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
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option(
    "--listen", metavar="ADDRESS", help="IP or IP:PORT.  [default: this computer's local address]"
)
@click.option("--together/--own-pace", default=True, help="Leaf by leaf, or each by themselves.")
@click.option(
    "--seconds",
    type=click.IntRange(LEAST_SECONDS, MOST_SECONDS),
    default=SECONDS_A_LEAF,
    help="For each leaf, together.",
)
@click.option("--new", is_flag=True, help="Do not resume this command's unfinished game.")
@click.option("--results", type=options.PATH, multiple=True, help="Write a .csv or .pdf file.")
@_per
@click.option("--out", type=options.PATH, help="Also write a kit, for phones that cannot join.")
@click.option("--key", type=options.PATH, help="Also write your answer key.")
@_with_rules
def host(
    folder: Path,
    listen: str | None,
    together: bool,
    seconds: int,
    new: bool,
    results: Sequence[Path],
    per: str,
    out: Path | None,
    key: Path | None,
    seed: int | None,
    **choices: Any,
) -> None:
    """Host a live game on a collection, for phones on the same network.

    Control it by typing in this terminal. After a crash, the same command resumes it.
    """
    from leafgui.cli.teacher import TeacherTerminal
    from leafgui.storage.game.network import Endpoint, class_network
    from leafgui.workflows.game.host import GameHost, new_game, unfinished_game

    if any(path.suffix.lower() not in RESULT_KINDS for path in results):
        raise click.BadParameter("must end in .csv or .pdf.", param_hint="--results")
    check_outputs(results, [folder])
    check_outputs(filter(None, [key]), [folder], suffix=KEY_SUFFIX)
    if out:
        check_kit(out, key, [folder])
    endpoint = Endpoint.read(listen) if listen else Endpoint(class_network().address)
    pace = seconds if together else None
    origin = repr((str(folder.resolve()), pace, seed, sorted(choices.items())))
    with Console() as console:
        if not new and (unfinished := unfinished_game(origin)):
            saved, record = unfinished
            made = read_key(saved.key)
            console.note("Resuming the unfinished game. --new starts another.")
        else:
            rules = Rules(new_seed() if seed is None else seed, **choices)
            made = set_quiz(folder, rules, console.task)
            saved, record = SavedQuiz.create(made), new_game(made, pace, origin)
        for note in filter(None, [*shortfalls(made), made.caveat]):
            console.note(note)
        if out:
            hand_out(made, out, key)
        elif key:
            write_key(key, made)
        hosted = GameHost(saved, made, record, endpoint)
        if not TeacherTerminal(hosted, console).run():
            console.note("The game is kept. The same command resumes it.")
            return
        console.note("The results are kept in the window’s Quiz workspace.")
        for path in results:
            export_results(path, mark(*hosted.results.read()), per)


@quiz.command()
@click.argument("key", type=options.PATH)
@click.argument("given", metavar="[CODE|FILE]...", nargs=-1)
@click.option("--out", type=options.PATH, multiple=True, help="Write a .csv or .pdf file.")
@_per
@options.as_json
def merge(key: Path, given: Sequence[str], out: Sequence[Path], per: str, as_json: bool) -> None:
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
                texts.append(_text_of(taken, each))
            except LeafguiError as error:
                console.problems([str(error)])
        reading = read_codes(taken, "\n".join(texts))
        console.problems(reading.problems)
        results = mark(taken, reading.sheets)
        if as_json:
            standings = (standing_record(results, each) for each in results.standings)
            for record in answer_records(results) if per == "answer" else standings:
                console.json(dict(record))
        else:
            console.say("\n".join(_leaderboard(results)))
        for path in out:
            export_results(path, results, per)


def _text_of(taken: Quiz, given: str) -> str:
    if given == "-":
        return sys.stdin.read()
    # No code has a dot or a slash, though a message around it may. A code can be longer than any
    # file name, which makes `Path.exists` raise.
    like_a_path = any(sign in given for sign in "./\\") and not read_codes(taken, given).sheets
    is_file = like_a_path or os.path.exists(given)  # noqa: PTH110
    return read_code_file(Path(given)) if is_file else given


def _leaderboard(results: Results) -> list[str]:
    width = max(len(standing.name) for standing in results.standings)
    lines = [
        f"{s.place:>3}  {s.name:<{width}}  {s.right:>3}/{len(s.answers)}  {s.score_words:<15}"
        f"  {s.time_words:>7} a leaf  {s.duel or ''}".rstrip()
        for s in results.standings
    ]
    lines += map(str, results.group_tests)
    for title, leaves in results.hard_leaves.items():
        if leaves:
            lines += [f"{title}:", *(f"  {each}" for each in leaves[:_HARDEST])]
    return list(filter(None, [results.headline, *lines, PAPER_NOTE, results.quiz.caveat]))
