"""What leaves a quiz: its kit, and its results as tables and on paper."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from leafgui import LeafguiError, __version__
from leafgui.core.quiz.contest import AnswerSheet, Quiz
from leafgui.core.quiz.results import Results, Standing
from leafgui.storage.files import replacing
from leafgui.storage.guard import check_outputs, keep_results
from leafgui.storage.images.loader import decode
from leafgui.storage.quiz.kit import write_kit
from leafgui.storage.quiz.saved import KEY_SUFFIX, write_key
from leafgui.storage.tables.csv_file import Row, write_csv

RESULT_KINDS = {".pdf": "Printable results", ".csv": "Table, a row for each player"}
ANSWER_KINDS = {".csv": "Table, a row for each answer"}


def check_kit(kit: Path, key: Path | None, inputs: Sequence[Path] = ()) -> None:
    """Refuse places where the kit or its key would replace what they must not."""
    if key and str(key.resolve()).casefold() == str(kit.resolve()).casefold():
        raise LeafguiError("The kit and its answer key must be two files.")
    check_outputs([kit], inputs, suffix=".html")
    check_outputs(filter(None, [key]), inputs, suffix=KEY_SUFFIX)


def hand_out(quiz: Quiz, kit: Path, key: Path | None = None) -> Path:
    """Write the kit, and return where its key is. The id keeps it from replacing another's."""
    key = key or kit.with_name(f"{kit.stem}-key-{quiz.id}{KEY_SUFFIX}")
    check_kit(kit, key)
    write_key(key, quiz)
    write_kit(kit, quiz)
    return key


def export_results(path: Path, results: Results, per: str = "player") -> None:
    """A table has a row `per` player or answer."""
    check_outputs([path])
    if not (results.players or (per == "answer" and results.unfinished)):
        keep_results(path, ["There are no players’ answers."])
    if path.suffix.lower() != ".pdf":
        write_csv(path, answer_records(results) if per == "answer" else _rows(results))
        return
    from leafgui.plots.quiz import print_results

    pictures = [decode(question.picture) for question in results.quiz.questions]
    with replacing(path) as file:
        print_results(file, results, pictures)


def standing_record(results: Results, standing: Standing) -> dict[str, object]:
    """A machine's holds the test of all the players against it."""
    duel, (low, high) = standing.duel, standing.interval
    tests = zip(results.machines, results.group_tests, strict=False)
    test = next((test for machine, test in tests if machine is standing), None)
    return {
        "place": standing.place,
        "player": standing.name,
        "is_machine": duel is None,
        "right": standing.right,
        "leaves": len(standing.answers),
        "share": round(standing.share, 4),
        "wilson_low": round(low, 4),
        "wilson_high": round(high, 4),
        "seconds_per_leaf": round(standing.seconds_per_leaf, 3),
        "only_player_right": duel and duel.wins,
        "only_machine_right": duel and duel.losses,
        "p": duel and duel.p,
        "against_machine": duel and duel.verdict,
        "group": standing.sheet.group or None,
        "players_lead": test and round(test.lead, 4),
        "players_p": test and test.p,
    }


def answer_records(results: Results) -> Iterator[Row]:
    """Every answer, those of the machines and of players who did not finish included."""
    quiz, rules = results.quiz, results.quiz.rules
    settings = {
        "quiz": quiz.id,
        "title": quiz.title,
        "seed": rules.seed,
        "leaves": len(quiz.questions),
        "leaves_wanted": rules.leaves,
        "species": "; ".join(quiz.species),
        "four_options": rules.four_options,
        "in_colour": rules.in_colour,
        "feedback_now": rules.feedback_now,
        "shuffled": rules.shuffled,
        "machines": "; ".join(rules.machines),
        "caveat": quiz.caveat,
        "leafgui_version": __version__,
    }
    sheets = [(each.name, each.sheet, not each.duel) for each in results.standings]
    sheets += [(sheet.nickname, sheet, False) for sheet in results.unfinished]
    for name, sheet, is_machine in sheets:
        who = {"player": name, "is_machine": is_machine, "group": sheet.group or None}
        for answer in _answers(quiz, sheet):
            yield who | {"finished": sheet.completes(quiz)} | answer | settings


def _answers(quiz: Quiz, sheet: AnswerSheet) -> Iterator[dict[str, object]]:
    for position, pick in enumerate(sheet.picks, 1):
        question = quiz.questions[pick.leaf]
        offered = "; ".join(quiz.species[option] for option in question.options)
        yield {
            "position": position,
            "leaf": pick.leaf + 1,
            "is": quiz.species[question.truth],
            "said": None if pick.species is None else quiz.species[pick.species],
            "right": pick.species == question.truth,
            "seconds": pick.seconds and round(pick.seconds, 3),
            "confidence": pick.confidence,
            "options": offered if quiz.rules.four_options else None,
        }


def _rows(results: Results) -> Iterator[Row]:
    quiz = results.quiz
    for standing in results.standings:
        row = {"quiz": quiz.id, **standing_record(results, standing), "caveat": quiz.caveat}
        for leaf, question in enumerate(quiz.questions):
            row[f"leaf_{leaf + 1}_is"] = quiz.species[question.truth]
            row[f"leaf_{leaf + 1}_said"] = results.name_of(standing.answers[leaf])
        yield row
