"""How well touching leaves are parted, single ones left whole, and compound ones recognised.

Heaps and single leaves come from plants that the parting was not fitted on. The network that tells
compound leaves was fitted on every plant of those sets, so it is scored on `studio`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.finding.heaps import (
    Piece,
    Source,
    any_way,
    heap_of,
    is_held_out,
    page_of,
    paths_of,
    shoot_of,
    sources,
)
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.analysis import analyse
from leafgui.core.segmentation.automatic import find_whole_objects
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.touching.parting import SHOOT, parted
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

SETS = ("clef", "swedish", "porto", "kew")
OVERLAP = 0.005  # of the smaller leaf
_AREA_ERROR = 0.08
_SIZES_PX = (120, 190)
_MARGIN_PX = 50
_ALL = 100


@dataclass(frozen=True)
class Outcome:
    right: bool
    flags: frozenset[str]


def report(data: Path) -> Iterator[str]:
    yield from heading(*SHARES)
    leaves = list(sources(data, held_out(data, 8)))
    for name, count, heaps in (("Pairs", 2, 200), ("Chains of three", 3, 50)):
        outcomes = list(heap_outcomes(leaves, count, heaps))
        yield share_row(name, "Parted, with areas within 8%", [each.right for each in outcomes])
        silent = [not each.right and not each.flags for each in outcomes]
        yield share_row(name, "Wrong, with no flag", silent)
    shoots = list(shoot_outcomes(leaves, 50))
    yield share_row(
        "Shoots", "Whole and flagged as one", [e.right and SHOOT in e.flags for e in shoots]
    )
    singles = list(single_outcomes(held_out(data, _ALL)[::4]))
    yield share_row("Single leaves", "Cut", [not each.right for each in singles])
    yield share_row("Single leaves", "Flagged", [bool(each.flags) for each in singles])
    studio = list(sources(data, paths_of(data, "studio", _ALL)))
    for word, compound in (("Compound", True), ("Simple", False)):
        yield share_row("studio", f"{word} called so", called_right(studio, compound))


def held_out(data: Path, each: int) -> list[Path]:
    return [path for name in SETS for path in paths_of(data, name, each) if is_held_out(path)]


def heap_outcomes(leaves: Sequence[Source], count: int, heaps: int) -> Iterator[Outcome]:
    """Leaves of any species of one set, at any angle. Areas are those of what shows."""
    rng = np.random.default_rng(count)
    for _ in range(heaps):
        name = rng.choice(leaves).path.parts[0]
        chosen = rng.choice([leaf for leaf in leaves if leaf.path.parts[0] == name], count, False)
        pieces = [
            leaf.whole.turned(any_way(rng) * rng.uniform(*_SIZES_PX) / leaf.whole.size)
            for leaf in chosen
        ]
        yield outcome_of(heap_of(pieces, OVERLAP, rng), apart=True)


def shoot_outcomes(leaves: Sequence[Source], shoots: int) -> Iterator[Outcome]:
    """Three to five copies of a simple leaf, on a drawn twig."""
    rng = np.random.default_rng(0)
    for leaf in rng.choice([leaf for leaf in leaves if not leaf.compound], shoots):
        sizes = rng.uniform(60, 100, rng.integers(3, 6))
        pieces = [leaf.whole.turned(size / leaf.whole.size) for size in sizes]
        yield outcome_of(shoot_of(pieces, rng), apart=False)


def outcome_of(pieces: Sequence[Piece], apart: bool) -> Outcome:
    picture, numbers = page_of(pieces, _MARGIN_PX)
    analysis = analyse(picture, Recipe())
    truths = np.sort(np.bincount((numbers if apart else numbers > 0).ravel())[1:])
    areas = np.sort([leaf.tissue.area_px for leaf in analysis.leaves])
    right = len(areas) == len(truths) and bool(abs(areas / truths - 1).max() <= _AREA_ERROR)
    return Outcome(
        right, frozenset(analysis.flags).union(*(leaf.flags for leaf in analysis.leaves))
    )


def single_outcomes(paths: Sequence[Path]) -> Iterator[Outcome]:
    """Whether parting leaves each picture's objects whole, and the flags that it adds."""
    for path in paths:
        picture = load_picture(PictureFile(path))
        before = find_whole_objects(picture)
        after = parted(before, picture.rgb)
        old, new = (frozenset().union(*each.doubts.values()) for each in (before, after))
        yield Outcome(not after.heaps, new - old)


def called_right(leaves: Sequence[Source], compound: bool) -> list[bool]:
    chosen = [leaf for leaf in leaves if leaf.compound == compound]
    return [bool(leaflets_of(leaf.blade.region)) == compound for leaf in chosen]
