"""A comparison's tables and figures, as files. Matplotlib loads only when one is drawn."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from leafgui.core.evaluation.confusion import Confusion
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.core.evaluation.tuning import Tuning
from leafgui.core.task import Task
from leafgui.plots.canvas import Plot, encoded
from leafgui.plots.confusion import confusion_plot
from leafgui.plots.scores import scores_plot
from leafgui.plots.shape_map import shape_map_plot
from leafgui.storage.files import write_bytes
from leafgui.storage.guard import check_outputs
from leafgui.storage.tables.csv_file import Row, write_csv
from leafgui.workflows.evaluate.compare import KEY_TO_CLUES, Comparison
from leafgui.workflows.export.short_paths import short_sources

FIGURE_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF document"}
_FIGURES = ("table-1", "confusion", "shape-map")
_DECIMALS = 4


def check_report(folder: Path, suffix: str, tuning: bool = False) -> None:
    """Refuse a folder in which the report would replace someone else's file."""
    tables = [*_FIGURES, "most-confused", *["tuning"] * tuning]
    names = ["notes.txt", *(f"{name}.csv" for name in tables), *(n + suffix for n in _FIGURES)]
    check_outputs((folder / name for name in names), named=False)


def write_report(
    comparison: Comparison, key: str, clues: Clues, folder: Path, suffix: str, task: Task
) -> None:
    """Every table and figure, with the confusions of one descriptor under one row."""
    check_report(folder, suffix)
    confusion = comparison.confusion(key, clues)
    notes = [comparison.method(), *comparison.warnings(), *comparison.notes()]
    notes += [KEY_TO_CLUES, f"The confusions are those of {key} under {clues.value}."]
    tables = {
        "table-1": score_rows(comparison),
        "confusion": confusion_rows(confusion),
        "most-confused": mistake_rows(confusion),
        "shape-map": shape_rows(comparison),
    }
    figures = {
        "table-1": table_figure(comparison, captioned=True),
        "confusion": confusion_figure(comparison, key, clues),
        "shape-map": shape_map_plot(comparison.shape_map),
    }
    writes = [
        partial(write_bytes, folder / "notes.txt", "\n".join([*notes, ""]).encode()),
        *(partial(write_csv, folder / f"{name}.csv", rows) for name, rows in tables.items()),
        *(partial(save_figure, folder / (name + suffix), each) for name, each in figures.items()),
    ]
    for write in task.track("Writing the report", writes, len(writes)):
        write()


def save_figure(path: Path, plot: Plot) -> None:
    write_bytes(path, encoded(plot, path.suffix.lower().removeprefix(".")))


def table_figure(comparison: Comparison, captioned: bool) -> Plot:
    scores = {each.title: comparison.scores[each.key] for each in comparison.descriptors}
    caption = [comparison.method(), *comparison.warnings(), *comparison.notes()]
    return scores_plot(scores, caption if captioned else [])


def confusion_figure(comparison: Comparison, key: str, clues: Clues) -> Plot:
    title = next(each.title for each in comparison.descriptors if each.key == key)
    return confusion_plot(comparison.confusion(key, clues), f"{title}, {clues.words.lower()}")


def score_rows(comparison: Comparison) -> Iterator[Row]:
    for key, scores in comparison.scores.items():
        for clues in Clues:
            yield {
                "descriptor": key,
                "test": clues.value,
                **(_score_columns(scores[clues]) if clues in scores else {}),
                "plants_recorded": not comparison.leaf_set.plantless,
                "why_not": comparison.why_not(key, clues),
            }


def confusion_rows(confusion: Confusion) -> Iterator[Row]:
    """A row for each true species, and a column for each answer."""
    names = confusion.leaves.names
    for name, counts in zip(names, confusion.counts.tolist(), strict=True):
        yield {"": name, **dict(zip(names, counts, strict=True))}


def mistake_rows(confusion: Confusion) -> list[Row]:
    """With no mistakes, one empty row keeps the columns."""
    names, columns = confusion.leaves.names, ("species", "taken_for", "count", "tests")
    rows = [(names[m.truth], names[m.answer], m.count, m.tests) for m in confusion.mistakes()]
    return [dict(zip(columns, row, strict=True)) for row in rows] or [dict.fromkeys(columns)]


def shape_rows(comparison: Comparison) -> Iterator[Row]:
    leaf_set, shapes = comparison.leaf_set, comparison.shape_map
    sources = (s for s, found in zip(leaf_set.sources, leaf_set.leaves.found, strict=True) if found)
    short = short_sources(leaf_set.sources)
    places = shapes.places.round(_DECIMALS).tolist()
    for species, source, (x, y) in zip(shapes.species, sources, places, strict=True):
        yield {"species": species, "source": short[source], "pc1": x, "pc2": y}


def tuning_rows(tunings: Sequence[Tuning]) -> Iterator[Row]:
    for each in tunings:
        yield {
            "descriptor": each.descriptor.key,
            **each.weights,
            **{f"before_{name}": v for name, v in _score_columns(each.before).items()},
            **{f"after_{name}": v for name, v in _score_columns(each.after).items()},
        }


def _score_columns(score: Score) -> dict[str, float]:
    columns: dict[str, float] = {}
    for name, share in (("top1", score.top1), ("top5", score.top5)):
        low, high = wilson(share, score.tested)
        columns |= {name: share, f"{name}_low": low, f"{name}_high": high}
    return {name: round(v, _DECIMALS) for name, v in columns.items()} | {"tested": score.tested}
