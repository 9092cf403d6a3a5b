"""How much was bitten from a blade's margin, and whether that is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Point, Points
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.closing import attached, closed
from leafgui.core.herbivory.restoring import possible_bites

BITE_OR_GAP = "bites and natural gaps are hard to tell apart"

_COUNTED, _SURE = 0.6, 0.9  # Chances that a stretch of the margin is a bite.
_WORTH_A_LOOK = 0.04  # Of the blade. Less than this in doubt is within the method's own error.
_ADRIFT = 0.1  # Of the blade's size.


@dataclass(frozen=True, eq=False)
class Damage:
    """`outline` (n, 2) is the intact one, in which the `lines`, each (m, 2), close the bites.

    `passed_over` would close gaps that were not counted, but that put `bitten_px` in doubt.
    """

    outline: Points
    bitten_px: int
    lines: tuple[Points, ...] = ()
    passed_over: tuple[Points, ...] = ()
    doubtful: bool = False

    def moved(self, place: Callable[[Points], Points]) -> "Damage":
        lines, passed_over = (tuple(map(place, each)) for each in (self.lines, self.passed_over))
        return replace(self, outline=place(self.outline), lines=lines, passed_over=passed_over)


def damage_of(
    blade: Region,
    joint: Point | None = None,
    drawn: Sequence[Points] | None = None,
) -> Damage:
    """The lines that the user has `drawn`, even if there are none, replace those found."""
    bites = possible_bites(blade.outline, joint) if drawn is None else []
    lines = [bite.line for bite in bites if bite.chance >= _COUNTED]
    lines += [line for line in drawn or () if not _is_adrift(line, blade)]
    outline, bitten_px = blade.outline, 0
    if lines:
        intact = closed(blade, lines)
        outline, bitten_px = intact.outline, intact.area_px - blade.area_px - blade.holes_px
    unsure = [bite for bite in bites if bite.chance < _SURE]
    doubtful = sum(bite.share for bite in unsure) > _WORTH_A_LOOK
    passed_over = tuple(bite.line for bite in unsure if doubtful and bite.chance < _COUNTED)
    return Damage(outline, bitten_px, tuple(lines), passed_over, doubtful)


def _is_adrift(line: Points, blade: Region) -> bool:
    """Such a line was drawn on a larger object, from which this leaf has since been parted."""
    gaps = np.linalg.norm(attached(blade, line)[[0, -1]] - line[[0, -1]], axis=1)
    far = line[[0, -1]][gaps > _ADRIFT * blade.area_px**0.5]
    return not all(blade.contains((x, y)) for x, y in far.tolist())
