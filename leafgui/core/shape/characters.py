"""The characters by which a flora tells leaves apart, each with its room for doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median, mode

import numpy as np

from leafgui.core.arrays import Points
from leafgui.core.axis.axis import Axis, either_end, find_axis
from leafgui.core.geometry.outline import area, convex_hull
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.damage import damage_of
from leafgui.core.pressed import Pressed
from leafgui.core.shape.amendments import CHARACTER_OF, TERMS, UNLOBED
from leafgui.core.shape.ends import BASES, TIPS, Reading, base_shape, tip_shape
from leafgui.core.shape.margin import Margin, find_margin
from leafgui.core.shape.standing import from_other_end

LOBINGS, MARGINS = TERMS["lobing"], TERMS["margin"]

_LEAFLETS_READ = 5
_SHORTEST_SURE_STALK = 0.15  # Of the blade's length.
# Fewer teeth may be waves or bites. That none were found is never sure, since they may be fine.
_MANY_TEETH = 45
# The share of its hull that a blade covers: above the first it has no lobes, and below the
# second its lobes are more than large teeth.
_SURELY_UNLOBED, _SURELY_LOBED = 0.95, 0.8
_FEWEST_SURE_LOBES = 4


@dataclass(frozen=True)
class Characters:
    """`readings` are of lobing, margin, base and tip. A simple leaf has 0 `leaflets`.

    As in a flora, a compound leaf's other characters are those of its leaflets.
    """

    readings: Mapping[str, Reading]
    lobes: int
    aspect_ratio: float
    leaflets: int = 0


def characters_of(leaf: Pressed, reverse: bool = False) -> Characters:
    """`reverse` exchanges the base and the tip of an undivided blade.

    A margin or a lobing that the user chose is beyond doubt.
    """
    found = _measured(leaf, reverse)
    chosen = {CHARACTER_OF[word]: Reading(word, frozenset([word])) for word in leaf.words}
    readings = {key: chosen.get(key, reading) for key, reading in found.readings.items()}
    lobes = 0 if UNLOBED in leaf.words else found.lobes
    return replace(found, readings=readings, lobes=lobes)


def _measured(leaf: Pressed, reverse: bool) -> Characters:
    axis, leaflets = leaf.axis, leaf.leaflets
    if not leaflets:
        axis = from_other_end(leaf.blade.outline, axis) if reverse else axis
        return _of_blade(leaf.damage.outline, axis, has_sure_ends(leaf))
    # A leaflet's base is cut where it meets the others, and its axis is a guess.
    read = [
        _of_blade(damage_of(leaflet).outline, leaflet_axis(leaflet, axis), sure_of_ends=False)
        for leaflet in leaflets[:_LEAFLETS_READ]
    ]
    readings = {key: _commonest([each.readings[key] for each in read]) for key in read[0].readings}
    lobes = mode(
        each.lobes for each in read if each.readings["lobing"].word == readings["lobing"].word
    )
    return Characters(readings, lobes, median(each.aspect_ratio for each in read), len(leaflets))


def has_sure_ends(leaf: Pressed) -> bool:
    """With no stalk the ends are a guess, and a very short stalk may be a drawn-out tip."""
    if leaf.marks.base or leaf.marks.tip:
        return True
    return leaf.measurements.stalk_length_px > _SHORTEST_SURE_STALK * leaf.measurements.length_px


def leaflet_axis(leaflet: Region, whole: Axis) -> Axis:
    """A leaflet points away from its leaf's base and axis, which tells its two ends apart."""
    ends = either_end(leaflet.outline)
    upright = (ends - whole.base) @ (1, 1j) * whole.turn_upright
    x, y = ends[(np.abs(upright) + np.abs(upright.real)).argmin()].tolist()
    return find_axis(leaflet.outline, (x, y))


def _of_blade(outline: Points, axis: Axis, sure_of_ends: bool) -> Characters:
    margin = find_margin(outline, axis)
    base, tip = base_shape(outline, axis), tip_shape(outline, axis)
    if not sure_of_ends:
        base, tip = replace(base, arguable=BASES), replace(tip, arguable=TIPS)
    readings = {
        "lobing": _lobing(margin, area(outline) / area(convex_hull(outline))),
        "margin": _margin(margin),
        "base": base,
        "tip": tip,
    }
    return Characters(readings, margin.lobes, axis.length_px / axis.width_px)


def _lobing(margin: Margin, solidity: float) -> Reading:
    unlobed, palmate, pinnate = LOBINGS
    if not margin.lobes:
        return Reading(unlobed, frozenset([unlobed] if solidity > _SURELY_UNLOBED else LOBINGS))
    sure = solidity < _SURELY_LOBED and margin.lobes >= _FEWEST_SURE_LOBES
    if margin.teeth and not margin.palmate:
        sure = False  # They may be spines, as on a kermes oak.
    word = palmate if margin.palmate else pinnate
    return Reading(word, frozenset([palmate, pinnate] if sure else LOBINGS))


def _margin(margin: Margin) -> Reading:
    entire, toothed = MARGINS
    sure = margin.teeth >= _MANY_TEETH
    return Reading(toothed if margin.teeth else entire, frozenset([toothed] if sure else MARGINS))


def _commonest(readings: Sequence[Reading]) -> Reading:
    arguable = frozenset(word for reading in readings for word in reading.arguable)
    return Reading(mode(reading.word for reading in readings), arguable)
