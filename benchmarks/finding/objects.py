"""How well leaves are told from clutter, and whether the flags can be trusted."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.finding.segmentation import ODD_PAGES
from benchmarks.pictures import analysed, index_of
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.analysis import Analysis, analyse
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from training.examples import species_in, toys_in

_MOST_AREA_ERROR = 0.03
_PITCH_PX = 40


class Count(NamedTuple):
    right: bool
    flagged: bool
    area_px: int


def report(data: Path) -> Iterator[str]:
    yield from heading(*SHARES)
    cases = counted(data / "cases")
    yield share_row("cases", "Right number of leaves", [page.right for page in cases.values()])
    errors = area_errors(data / "cases", cases).values()
    yield share_row("cases", "Area within 3%", [abs(each) < _MOST_AREA_ERROR for each in errors])
    sheets = counted(data / "sheets")
    plain = [page for name, page in sheets.items() if not any(odd in name for odd in ODD_PAGES)]
    yield share_row("sheets", "Right number of leaves", [page.right for page in plain])
    pages = sheets.values()
    yield share_row("sheets, all", "Right or flagged", [p.right or p.flagged for p in pages])
    yield share_row("sheets, all", "Right, but flagged", [p.flagged for p in pages if p.right])
    for name in ("clef", "swedish", "porto"):
        alone, flagged = one_leaf_each(unseen(data / name)[3::4])
        yield share_row(f"{name}, species not trained on", "Exactly one leaf", alone)
        yield share_row(f"{name}, species not trained on", "Flagged", flagged)
    empty = [not analysed(path).leaves for path in toys_in(data, held_out=True)[::7]]
    yield share_row("eth80 without fruit, objects not trained on", "No leaf", empty)
    for rows in (10, 25, 50):
        count, seconds = timed_page(rows, 2 * rows)
        yield f"| Drawn, {2 * rows**2:,} leaves | Found | {count:,} in {seconds:.1f} s | |"


def is_flagged(analysis: Analysis) -> bool:
    return bool(analysis.flags) or any(leaf.flags for leaf in analysis.leaves)


def counted(folder: Path) -> dict[str, Count]:
    """How each page of the folder's index came out."""
    counts = {}
    for row in index_of(folder):
        page = analysed(folder / row["file"])
        area_px = sum(leaf.tissue.area_px for leaf in page.leaves)
        right = len(page.leaves) == int(row["leaves"])
        counts[row["file"]] = Count(right, is_flagged(page), area_px)
    return counts


def area_errors(folder: Path, counts: dict[str, Count]) -> dict[str, float]:
    truths = {row["file"]: int(row["total_area_px"]) for row in index_of(folder)}
    return {name: counts[name].area_px / truth - 1 for name, truth in truths.items()}


def unseen(folder: Path) -> list[Path]:
    return [
        path for species in species_in(folder, held_out=True) for path in sorted(species.iterdir())
    ]


def one_leaf_each(paths: Iterable[Path]) -> tuple[list[bool], list[bool]]:
    """Which of these pictures of one leaf give one leaf, and which are flagged."""
    results = [(len(page.leaves) == 1, is_flagged(page)) for page in map(analysed, paths)]
    return [alone for alone, _ in results], [flagged for _, flagged in results]


def timed_page(rows: int, columns: int) -> tuple[int, float]:
    """The number of leaves found on a page full of small ones, and the processor's seconds."""
    rgb = np.full((rows * _PITCH_PX, columns * _PITCH_PX, 3), 245, np.uint8)
    axes = _PITCH_PX // 3, _PITCH_PX // 6
    for number in range(rows * columns):
        centre = [_PITCH_PX * place + _PITCH_PX // 2 for place in divmod(number, rows)]
        cv2.ellipse(rgb, centre, axes, 37 * number, 0, 360, (50, 110, 40), -1)
    start = process_time()
    return len(analyse(Picture(rgb), Recipe()).leaves), process_time() - start
