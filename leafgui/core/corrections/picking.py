"""Corrections that pick whole objects."""

from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction, stroke, swap
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.region import region_at, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Reject, Segmentation
from leafgui.core.shape.leaflets import split_leaflets

_BRIDGE_CANDIDATES = 600


@dataclass(frozen=True)
class TakeIn(Correction):
    """Makes a leaf of a rejected object."""

    label = "taking in an object"

    point: Point

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        region = region_at([reject.region for reject in found.rejects], self.point)
        if region is None or any(leaf.contains(self.point) for leaf in found.leaves):
            return found
        rejects = tuple(reject for reject in found.rejects if reject.region is not region)
        return replace(swap(found, [], [region]), rejects=rejects)


@dataclass(frozen=True)
class Remove(Correction):
    label = "removing an outline"

    point: Point

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        if (leaf := region_at(found.leaves, self.point)) is None:
            return found
        return replace(swap(found, [leaf], []), rejects=(*found.rejects, Reject(leaf, "other")))


@dataclass(frozen=True)
class Split(Correction):
    """Turns a compound leaf into its leaflets, or a shoot into its leaves."""

    label = "split into leaflets"

    point: Point

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        leaf = region_at(found.leaves, self.point)
        if leaf is None or len(parts := split_leaflets(leaf)) < 2:
            return found
        found = swap(found, [leaf], parts)
        return replace(found, parents={**found.parents, **dict.fromkeys(parts, leaf)})


@dataclass(frozen=True)
class Join(Correction):
    """Makes one leaf of two. If they do not touch, a thread is drawn where they come closest, so
    that one outline runs round both."""

    label = "join"

    first: Point
    second: Point

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        first, second = (region_at(found.leaves, point) for point in (self.first, self.second))
        if first is None or second is None or first is second:
            return found
        if first.touches(second):
            return swap(found, [first, second], [union([first, second])])
        here, there = (resample(leaf.outline, _BRIDGE_CANDIDATES) for leaf in (first, second))
        gaps = np.abs(as_complex(here)[:, None] - as_complex(there))
        start, end = np.unravel_index(gaps.argmin(), gaps.shape)
        thread = stroke([tuple(here[start]), tuple(there[end])], 1.5, picture)
        return swap(found, [first, second], [union([first, second, thread]).trimmed()])
