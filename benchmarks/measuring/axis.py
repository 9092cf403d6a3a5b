"""How often base and tip are found on blades whose stalks are cut off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import dist
from pathlib import Path

import numpy as np

from benchmarks.measuring.stalked import (
    Stalked,
    leaflets_with_bases,
    stalked_leaves,
    with_stub,
    without_stalk,
)
from benchmarks.tables import heading, share_row
from leafgui.core.analysis import leaf_of
from leafgui.core.arrays import Point
from leafgui.core.axis.axis import find_axis
from leafgui.core.geometry.outline import diameter
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed
from leafgui.core.shape.measure import joint_of
from leafgui.core.work.recipe import Recipe

_CUT = "Stalk cut off"
_NEAR = 0.15  # Of the blade's diameter.


def report(data: Path) -> Iterator[str]:
    yield from table(stalked_leaves(data, held_out=True))


def table(leaves: Iterable[Stalked]) -> Iterator[str]:
    passes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for each in leaves:
        for trial, right in trials(each.leaf):
            passes["all", trial].append(right)
            if trial == _CUT:
                passes[each.source, trial].append(right)
                passes["compound" if each.compound else "simple", trial].append(right)
    yield from heading("Set", "Base and tip right", "Result", "95% interval")
    for (name, trial), results in sorted(passes.items()):
        yield share_row(name, trial, results)


def trials(leaf: Pressed) -> Iterator[tuple[str, bool]]:
    assert leaf.stalk
    joint, blade = joint_of(leaf.blade, leaf.stalk), without_stalk(leaf)
    yield _CUT, is_right(blade, joint)
    yield "Stump pared away too", is_right(without_stalk(leaf, flush=True), joint)
    yield "A short stub left on", is_right(with_stub(leaf, 0.04), joint)
    yield "As a silhouette", is_right(replace(blade, rgb=np.zeros_like(blade.rgb)), joint)
    for leaflet, base in leaflets_with_bases(leaf):
        yield "A single leaflet", is_right(leaflet, base)


def is_right(blade: Pressed, base: Point) -> bool:
    """Whether both ends lie near those that the true base gives.

    The blade is analysed afresh, so its tip may be mistaken for a stalk, as it might for a user.
    """
    found = leaf_of(Picture(blade.rgb), blade.blade, Recipe()).axis
    true = find_axis(blade.blade.outline, base)
    worst = max(dist(found.base, true.base), dist(found.tip, true.tip))
    return worst < _NEAR * diameter(blade.blade.outline)
