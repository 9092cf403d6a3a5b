"""Part leaves that touch or overlap, and leave lobed leaves, compound leaves and shoots whole.

Every narrow neck of an object is a cut that might be made. One network ranks them all from the
outline, and a second judges the best few from the shapes and colours of the two sides. Both were
fitted to real leaves, alone and laid together, by `python -m training.parting`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array
from leafgui.core.division.necks import (
    Silhouette,
    distance_to_polygon,
    find_necks,
    is_nearly_convex,
    sampled,
)
from leafgui.core.geometry.outline import as_points
from leafgui.core.geometry.region import Region, union
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.segmentation.perceptron import Perceptron
from leafgui.core.shape.leaflets import split_leaflets
from leafgui.core.touching import weights
from leafgui.core.touching.cuts import (
    ASTRAY,
    BETWEEN,
    ON_A_SHOOT,
    chances,
    closer_traits,
    colours,
    outline_traits,
    shortlist,
)
from leafgui.core.touching.eaten import is_eaten, mended

TOUCHING = "may touch another leaf"
PARTLY_HIDDEN = "may be partly hidden by another leaf"
MAYBE_A_PART = "may be part of the leaf that it touches"
SHOOT = "may be a shoot: Split parts it into leaves"

# The chance that a cut lies between two leaves: enough to flag it, to make it, and to be sure.
_POSSIBLE, _LIKELY, _SURE = 0.3, 0.7, 0.9
_CERTAIN = 0.99
_EATEN_OBJECTS = 0.25  # of those on the page
_LIKELY_SHOOT = 0.7
_ASTRAY_WEIGHT = 0.35  # A ragged compound leaf often looks like a heap with no good cut.
_LEAST_AREA_PX = 300
_STALK_SHARE = 0.2
_MOST_CUTS = 200  # of one object, since each costs a look at all that is left
_HIDING_SEAM = 0.3  # of the leaf's size; two discs that overlap by 1% have a seam so long
_CLEAR_BULGE = 0.04  # of the seam's length
_SEAM_ROOM = 0.3  # to either side of its chord, as a share of the chord's length
_CLEAR_EDGE = 5.0  # a step in Lab that halves the cost of the seam along it
_BEND_COST = 0.12


@dataclass(frozen=True, eq=False)
class _Parting:
    """A shape's best cut, the chance that it is right, and those of a heap and of a shoot."""

    shape: Silhouette
    start: int
    stop: int
    chance: float
    heap: float
    shoot: float

    @property
    def doubts(self) -> tuple[str, ...]:
        """The flag that the shape carries if it is left whole."""
        if self.shoot > _LIKELY_SHOOT and len(split_leaflets(self.shape.source)) > 1:
            return (SHOOT,)
        return (TOUCHING,) if self.heap > _POSSIBLE else ()


def parted(found: Segmentation, rgb: RGB) -> Segmentation:
    """The same pixels, with each heap of leaves as its single leaves, and the doubts about them."""
    leaves: list[Region] = []
    doubts, heaps = dict(found.doubts), []
    # Insects leave necks too, so where they have been at work a doubtful cut is only flagged.
    eaten = sum(map(is_eaten, found.leaves)) > _EATEN_OBJECTS * len(found.leaves)
    for whole in found.leaves:
        inherited = doubts.pop(whole, ())
        parts = dict(_leaves_in(whole, rgb, _CERTAIN if eaten else _LIKELY))
        leaves += parts
        doubts |= {part: inherited + own for part, own in parts.items() if inherited + own}
        if len(parts) > 1:
            heaps.append(whole)
    return replace(found, leaves=tuple(leaves), doubts=doubts, heaps=tuple(heaps))


def flagged(found: Segmentation, rgb: RGB) -> Segmentation:
    """The same leaves, with a flag on each that may be several."""
    doubts = dict(found.doubts)
    for leaf in found.leaves:
        if (cut := _best_cut(leaf, rgb)) and cut.doubts:
            doubts[leaf] = doubts.get(leaf, ()) + cut.doubts
    return replace(found, doubts=doubts)


def _leaves_in(
    whole: Region, rgb: RGB, least_chance: float
) -> Iterator[tuple[Region, tuple[str, ...]]]:
    waiting: list[tuple[Region, tuple[str, ...]]] = [(whole, ())]
    cuts_left = _MOST_CUTS
    while waiting:
        region, doubts = waiting.pop()
        cut = _best_cut(region, rgb)
        if cut and cut.chance > least_chance and cuts_left and (sides := _sides(cut, rgb)):
            cuts_left -= 1
            waiting += [(side, doubts + more) for side, more in sides]
        else:
            yield region, tuple(dict.fromkeys(doubts + (cut.doubts if cut else ())))


def _best_cut(region: Region, rgb: RGB) -> _Parting | None:
    """Holes mislead the networks either way, so whether it is a heap is judged without them.

    But they also hint that its notches are bites, so a cut must be likely with them too.
    """
    uneaten = mended(region)
    judged = _judged(uneaten, rgb)
    if uneaten is region or not judged:
        return judged
    cut = _judged(region, rgb) if judged.heap > _POSSIBLE else None
    return replace(cut, heap=judged.heap) if cut else replace(judged, chance=0)


def _judged(region: Region, rgb: RGB) -> _Parting | None:
    if region.area_px < _LEAST_AREA_PX or is_nearly_convex(region):
        return None
    shape = Silhouette.of(region)
    starts, stops = necks = find_necks(shape)
    if not len(starts):
        return None
    ranker, judge = _networks()
    traits = outline_traits(shape, starts, stops)
    ranks = chances(ranker, traits)
    if not len(best := shortlist(shape, necks, ranks)):
        return None
    kinds = chances(judge, np.hstack([traits[best], closer_traits(shape, rgb, necks, best)]))
    # A small thread is far more often a leaf's own stalk than a needle that lies against it.
    ends = starts[best], stops[best]
    threads = shape.are_stalks(*ends) & (shape.moments(*ends)[0] < _STALK_SHARE * shape.size**2)
    kinds[threads, BETWEEN] = kinds[threads, ASTRAY] = 0
    # The judge knows whether to cut, and the ranker has learned more of exactly where.
    choice = (kinds[:, BETWEEN] * ranks[best, BETWEEN] ** 0.1).argmax()
    start, stop = starts[best[choice]], stops[best[choice]]
    heap = kinds[choice, BETWEEN] + _ASTRAY_WEIGHT * kinds[choice, ASTRAY]
    return _Parting(shape, start, stop, kinds[choice, BETWEEN], heap, kinds[:, ON_A_SHOOT].mean())


@cache
def _networks() -> tuple[Perceptron, Perceptron]:
    return Perceptron.unpacked(weights.RANKER), Perceptron.unpacked(weights.JUDGE)


def _sides(cut: _Parting, rgb: RGB) -> list[tuple[Region, tuple[str, ...]]]:
    """The two leaves, each in one piece and with its doubts. Together they have every pixel."""
    shape, whole = cut.shape, cut.shape.source
    start, stop = shape.edge[cut.start], shape.edge[cut.stop]
    seam = _seam(shape, rgb, start, stop)
    small, large = (
        distance_to_polygon(as_points(np.r_[shape.arc(*ends), closing]), shape.mask.shape)
        for ends, closing in (((cut.start, cut.stop), seam[::-1]), ((cut.stop, cut.start), seam))
    )
    nearer = shape.enlarged(np.clip(large - small, -4, 4)) > 0
    first = Region(whole.mask & nearer, whole.x, whole.y).parts(most=1)
    rest = whole.without(first[0]).parts() if first else []
    if not rest:
        return []
    leaves = union([*first, *rest[1:]]), rest[0]

    # The upper leaf's margin is convex, so the seam bulges into the leaf that lies under it.
    bulge = ((seam - start) / (stop - start)).imag.mean()
    length_px = shape.step * abs(stop - start) * sampled(shape.mask, seam).mean()
    unsure = (MAYBE_A_PART,) if cut.chance < _SURE else ()
    sides: list[tuple[Region, tuple[str, ...]]] = []
    for leaf, on_top in zip(leaves, (bulge > _CLEAR_BULGE, bulge < -_CLEAR_BULGE), strict=True):
        hidden = not on_top and length_px > _HIDING_SEAM * np.sqrt(leaf.area_px)
        sides.append((leaf, (PARTLY_HIDDEN, *unsure) if hidden else unsure))
    return sides


def _seam(shape: Silhouette, rgb: RGB, start: complex, stop: complex) -> Array:
    """The cheapest way from one end of a cut to the other, along a visible edge or through a gap.

    It is found by dynamic programming, in a strip of the picture that lies along the chord.
    """
    length = abs(stop - start)
    room = int(_SEAM_ROOM * length)
    across = 1j * (stop - start) / length * np.arange(-room - 1, room + 2)
    strip = np.linspace(start, stop, int(length) + 2)[:, None] + across
    lab = cv2.blur(sampled(colours(shape, rgb), strip), (1, 3))
    steps = np.linalg.norm(lab[:, 2:] - lab[:, :-2], axis=2)
    strip = strip[:, 1:-1]
    costs = _CLEAR_EDGE / (_CLEAR_EDGE + steps) * sampled(shape.mask, strip)
    costs += ~sampled(shape.filled, strip)
    places = np.arange(2 * room + 1)
    bends = _BEND_COST * (places[:, None] - places) ** 2
    totals, came_from = bends[room], []
    for row in costs[1:]:
        ways = totals + bends
        came_from.append(ways.argmin(axis=1))
        totals = ways.min(axis=1) + row
    path = [room]
    for previous in reversed(came_from):
        path.append(previous[path[-1]])
    return np.asarray(strip[np.arange(len(strip)), path[::-1]])
