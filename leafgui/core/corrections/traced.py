"""Corrections that are made by pointing at leaves. They need no model to be applied again."""

from dataclasses import dataclass, replace

from leafgui.core.arrays import Box, Point
from leafgui.core.corrections.correction import Correction, swap
from leafgui.core.corrections.finding import grabbed_at, is_same
from leafgui.core.geometry.borders import borders_of, within_borders
from leafgui.core.geometry.region import Region, region_at
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import OTHER, Reject, Segmentation

MAY_BE_A_PART = "may not be one whole leaf"

_LEAST_REST_SHARE = 0.2  # Of the traced leaf. Less is only a difference in the edge.


@dataclass(frozen=True)
class Trace(Correction):
    """The tracer's outline, with the hints that it was given, so that more can follow.

    It takes the place of whatever was found there. The `main` leaf of a scene, which nobody
    pointed at, takes the place of all that was found, and is flagged unless it is `sure`.
    """

    label = "tracing"

    borders: tuple[tuple[Point, ...], ...]
    on: tuple[Point, ...] = ()
    off: tuple[Point, ...] = ()
    box: Box | None = None
    main: bool = False
    sure: bool = True

    @classmethod
    def of(cls, leaf: Region) -> "Trace":
        return cls(tuple(tuple(map(tuple, border.tolist())) for border in borders_of(leaf)))

    def region(self) -> Region:
        return within_borders(self.borders)

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        leaf = self.region()
        found = in_place(found, leaf, alone=self.main, keep_rest=not self.off)
        return found if self.sure else replace(found, doubts={leaf: (MAY_BE_A_PART,)})


def in_place(found: Segmentation, leaf: Region, *, alone: bool, keep_rest: bool) -> Segmentation:
    """With `leaf` in place of what was found there, or `alone` in place of every leaf.

    What they had besides may be another leaf, so with `keep_rest` it is shown as left out. A leaf
    that stands `alone` is in a scene, where the other rejects are only patches of its background.
    """
    old = [each for each in found.leaves if alone or is_same(each, leaf)]
    under = [each for each in found.rejects if is_same(each.region, leaf)]
    divided = [*(old if keep_rest else ()), *(each.region for each in under if each.may_be_leaf)]
    least_px = _LEAST_REST_SHARE * leaf.area_px
    rest = [part for each in divided for part in each.without(leaf).parts(least_px)]
    rejects = (
        *(each for each in found.rejects if each not in under and (each.may_be_leaf or not alone)),
        *(Reject(part, OTHER, may_be_leaf=True) for part in rest),
    )
    return replace(swap(found, old, [leaf]), rejects=rejects)


@dataclass(frozen=True)
class Pick(Correction):
    """Makes the objects at some points the only leaves. GrabCut looks where none was found."""

    label = "picking"

    points: tuple[Point, ...]

    def apply(self, found: Segmentation, picture: Picture) -> Segmentation:
        left_out = [reject.region for reject in found.rejects]
        newest_first = found.leaves[::-1]  # A traced leaf may lie over what was found.
        leaves: list[Region] = []
        for point in self.points:
            if not region_at(leaves, point):
                leaf = region_at(newest_first, point) or region_at(left_out, point)
                leaves += [leaf] if leaf else grabbed_at(point, picture)
        # The user has said which are leaves, so nothing else is in doubt.
        rejects = (r for r in found.rejects if r.region not in leaves and not r.may_be_leaf)
        return replace(found, leaves=tuple(leaves), rejects=tuple(rejects))
