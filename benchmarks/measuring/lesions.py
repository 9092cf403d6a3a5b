"""Diseased shares against the masks of BRACOL's authors, and on ordinary leaves."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.pictures import photos
from benchmarks.tables import heading
from leafgui.core.analysis import analyse
from leafgui.core.arrays import Vector
from leafgui.core.lesions.condition import Condition
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile

SOUND_SHARE = 0.01
# The authors' masks have 128 for healthy tissue and 255 for lesions.
_TISSUE_LEVEL, _LESION_LEVEL = 64, 192
# The settings were chosen on every n-th picture from the first, which these samples avoid.
_HELD_OUT = {"swedish": (19, (4, 9, 14)), "clef": (36, (12, 24)), "porto": (22, (7, 14))}


def report(data: Path) -> Iterator[str]:
    yield from heading("Set", "Leaves", "Measure", "Result")
    diseased = photos(data / "lesions")
    for half, paths in ("held out", diseased[1::2]), ("used for settings", diseased[::2]):
        truth = true_shares(paths, data / "lesions-masks")
        errors = 100 * np.abs(shares(paths) - truth)
        yield (
            f"| lesions, {half} | {len(paths)} | Mean error, in points | {errors.mean():.2f}"
            f" (worst {errors.max():.1f}; answering 0 gives {100 * truth.mean():.1f}) |"
        )
    for name in _HELD_OUT:
        found = shares(held_out(data, name))
        found = found[np.isfinite(found)]
        yield f"| {name} | {len(found)} | Read under 1% | {np.mean(found < SOUND_SHARE):.0%} |"


def held_out(data: Path, name: str) -> list[Path]:
    step, starts = _HELD_OUT[name]
    return [path for n, path in enumerate(photos(data / name)) if n % step in starts]


def shares(paths: Iterable[Path]) -> Vector:
    """Of each picture's largest leaf; NaN where there is none, or it has no value."""
    found = (_condition(path).lesions for path in paths)
    return np.array([each.share if each else np.nan for each in found])


def true_shares(paths: Iterable[Path], masks: Path) -> Vector:
    levels = (load_picture(PictureFile(masks / f"{path.stem}.png")).grey for path in paths)
    return np.array([np.sum(x > _LESION_LEVEL) / np.sum(x > _TISSUE_LEVEL) for x in levels])


def _condition(path: Path) -> Condition:
    leaves = analyse(load_picture(PictureFile(path)), Recipe()).leaves
    return leaves[0].pressed.condition if leaves else Condition()
