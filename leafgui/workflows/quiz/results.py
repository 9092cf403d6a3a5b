"""What leaves a quiz: its kit, and its results as tables and on paper."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.results import Results, Standing
from leafgui.storage.files import replacing
from leafgui.storage.guard import check_outputs, keep_results
from leafgui.storage.images.loader import decode
from leafgui.storage.quiz.kit import write_kit
from leafgui.storage.quiz.saved import KEY_SUFFIX, write_key
from leafgui.storage.tables.csv_file import Row, write_csv

RESULT_KINDS = {".pdf": "Printable results", ".csv": "Table, a row for each player"}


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


def export_results(path: Path, results: Results) -> None:
    check_outputs([path])
    if not any(standing.duel for standing in results.standings):
        keep_results(path, ["There are no players’ answers."])
    if path.suffix.lower() != ".pdf":
        write_csv(path, _rows(results))
        return
    from leafgui.plots.quiz import print_results

    pictures = [decode(question.picture) for question in results.quiz.questions]
    with replacing(path) as file:
        print_results(file, results, pictures)


def standing_record(standing: Standing) -> dict[str, object]:
    duel, (low, high) = standing.duel, standing.interval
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
    }


def _rows(results: Results) -> Iterator[Row]:
    quiz = results.quiz
    for standing in results.standings:
        row = {"quiz": quiz.id, **standing_record(standing), "caveat": quiz.caveat}
        for leaf, question in enumerate(quiz.questions):
            row[f"leaf_{leaf + 1}_is"] = quiz.species[question.truth]
            row[f"leaf_{leaf + 1}_said"] = results.name_of(standing.answers[leaf])
        yield row
