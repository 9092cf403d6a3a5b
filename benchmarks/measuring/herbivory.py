"""How near the eaten share comes to known bites, and how often sound leaves read as eaten."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.finding.heaps import Source, is_held_out, paths_of, sources
from benchmarks.measuring.biting import bitten
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.analysis import analyse, leaf_of
from leafgui.core.geometry.region import Region, union
from leafgui.core.leaf import Leaf
from leafgui.core.picture import Picture
from leafgui.core.scale import DotSquare
from leafgui.core.shape.doubts import BITTEN_COMPOUND, MUCH_BITTEN
from leafgui.core.shape.margin import find_margin
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

# How many pictures are taken of each species, before the plants of the training are left out.
_SETS = {"clef": 24, "porto": 12, "swedish": 16, "kew": 4}
_COLLECTED_EACH = 4
_SQUARE_MM = 170
_SHARES, _SOUND, _FAR_OFF = (0.03, 0.25), 0.03, 0.05


def report(data: Path) -> Iterator[str]:
    paths = [path for name, each in _SETS.items() for path in paths_of(data, name, each)]
    yield from bite_table(sources(data, list(filter(is_held_out, paths))))
    yield ""
    yield from collected_table(paths_of(data, "clef", _COLLECTED_EACH))
    yield from dots_table(data / "dots")


def bite_table(leaves: Iterable[Source]) -> Iterator[str]:
    rng = np.random.default_rng(1)
    trials: dict[str, list[tuple[float, bool, bool]]] = defaultdict(list)
    for source in leaves:
        blade, base = source.blade.region, source.blade.base
        if not (left := bitten(blade, (base.real, base.imag), _SHARES, rng)):
            continue
        before = _analysed(source, source.whole.region)
        after = _analysed(source, union([left, source.whole.region.without(blade)]))
        lobes = find_margin(before.pressed.blade.outline, before.pressed.axis).lobes
        kind = "Compound" if source.compound else "Lobed" if lobes else "Unlobed"
        truth = 1 - left.area_px / (blade if source.compound else blade.filled()).area_px
        error = after.measurements.eaten_share - truth
        more_lobes = after.measurements.lobes > before.measurements.lobes
        trials[kind].append((error, _is_flagged(after), more_lobes))
    yield from heading(
        "Blade", "Leaves", "Mean error", "Bias", "Flagged", "Far off, unflagged", "More lobes"
    )
    for kind, rows in sorted(trials.items(), reverse=True):
        errors, flagged, more = map(np.array, zip(*rows, strict=True))
        silent = (np.abs(errors) > _FAR_OFF) & ~flagged
        yield (
            f"| {kind} | {len(rows)} | {100 * np.abs(errors).mean():.1f} |"
            f" {100 * errors.mean():+.1f} | {flagged.mean():.0%} | {silent.mean():.0%} |"
            f" {more.mean():.0%} |"
        )


def collected_table(paths: Iterable[Path]) -> Iterator[str]:
    passes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for path in paths:
        for leaf in analyse(load_picture(PictureFile(path)), Recipe()).leaves[:1]:
            for plants in ["clef", "clef, held out"][: 1 + is_held_out(path)]:
                passes[plants, "3% eaten or less"].append(leaf.measurements.eaten_share <= _SOUND)
                passes[plants, "Flagged for its bites"].append(_is_flagged(leaf))
    yield from heading(*SHARES)
    for (plants, measure), results in sorted(passes.items()):
        yield share_row(plants, measure, results)


def dots_table(folder: Path) -> Iterator[str]:
    """A page whose dots are not found fails on its area."""
    areas, shares = [], []
    with (folder / "index.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            picture = load_picture(PictureFile(folder / row["file"]))
            leaf = analyse(picture, Recipe(calibration=DotSquare(_SQUARE_MM))).leaves[0]
            intact_cm2, consumed_cm2 = float(row["intact_cm2"]), float(row["consumed_cm2"])
            found_mm2 = leaf.measurements.fields(leaf.pressed.mm_per_px)["intact_area_mm2"] or 0
            areas.append(abs(found_mm2 / 100 / intact_cm2 - 1) <= 0.03)
            shares.append(abs(leaf.measurements.eaten_share - consumed_cm2 / intact_cm2) <= 0.01)
    yield share_row("dots", "Intact area within 3% of LeafByte's", areas)
    yield share_row("dots", "Eaten share within 1 point of LeafByte's", shares)


def _is_flagged(leaf: Leaf) -> bool:
    return leaf.damage.doubtful or bool({MUCH_BITTEN, BITTEN_COMPOUND} & {*leaf.measuring_flags})


def _analysed(source: Source, tissue: Region) -> Leaf:
    """Its stalk is found afresh, since what a bite leaves may be mistaken for one."""
    region = Region(tissue.within(source.whole.region.bbox)).trimmed()
    return leaf_of(Picture(source.whole.rgb), region, Recipe())
