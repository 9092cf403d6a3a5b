"""Choosing among all that gives a page a scale, and doubting it where they disagree."""

from dataclasses import dataclass, replace
from math import dist, log

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.calibration.dots import scale_from_dots
from leafgui.core.calibration.reference import scale_from_object
from leafgui.core.calibration.ruler import read_rulers
from leafgui.core.calibration.sheet import SeenSheet, find_sheet
from leafgui.core.geometry.region import Region, enclosed_by
from leafgui.core.picture import Picture
from leafgui.core.pressed import moved
from leafgui.core.scale import (
    Calibration,
    DotSquare,
    KnownArea,
    KnownLine,
    KnownRectangle,
    Scale,
    scale_of,
)
from leafgui.core.segmentation.method import SCALE_MARK, Reject, Segmentation

SCALES_DISAGREE = "two scales disagree"
NO_DOTS = "the four dots were not found"
NO_OBJECT = "the object of known area was not found"
SHEET_UNREAD = "the photo sheet is bent or partly hidden"
OFF_THE_FIELD = "reaches beyond the sheet’s blank part"

_MOST_DISAGREEMENT = 0.03


@dataclass(frozen=True, eq=False)
class ScaleReading:
    """`flags` are the page's. `rival` is a scale that disagrees with the chosen one."""

    scale: Scale | None = None
    flags: tuple[str, ...] = ()
    rival: Scale | None = None
    sheet: SeenSheet | None = None

    def cleared(self, found: Segmentation) -> Segmentation:
        """With the things that gave the scale left out, such as a square cut from a leaf."""
        evidence = self.scale and self.scale.evidence
        if not (evidence and evidence.things):
            return found
        things = [enclosed_by(outline) for outline in evidence.things]

        def is_thing(region: Region) -> bool:
            return any(2 * thing.overlap_px(region) > region.area_px for thing in things)

        regions = (*found.leaves, *(each.region for each in found.rejects))
        gone = dict.fromkeys(filter(is_thing, regions))
        return replace(
            found,
            leaves=tuple(leaf for leaf in found.leaves if leaf not in gone),
            rejects=(
                *(each for each in found.rejects if each.region not in gone),
                *(Reject(region, SCALE_MARK) for region in gone),
            ),
        )

    def doubts(self, tissue: Region) -> tuple[str, ...]:
        return (OFF_THE_FIELD,) if self.sheet and self.sheet.cuts(tissue) else ()


def read_scale(picture: Picture, calibration: Calibration | None) -> ScaleReading:
    """The user's scale, else a scanner's tag, else the photo sheet's, else a ruler's."""
    seen = find_sheet(picture)
    sheet = seen if seen and seen.trusted else None
    stated = scale_of(picture, calibration)
    if isinstance(calibration, KnownLine | KnownRectangle):  # The user has seen this very page.
        return ScaleReading(stated, sheet=sheet)
    unread = (SHEET_UNREAD,) if seen and not sheet else ()  # Its print may pass for leaves.
    missed: tuple[str, ...] = ()
    match calibration:
        case DotSquare(side_mm):
            stated, missed = scale_from_dots(picture, side_mm) or stated, (NO_DOTS,)
        case KnownArea(area_mm2):
            stated, missed = scale_from_object(picture, area_mm2) or stated, (NO_OBJECT,)
    firm = [scale for scale in (stated, sheet and sheet.scale()) if scale]
    scales = [*firm, *read_rulers(picture)]
    if not scales:
        return ScaleReading(flags=unread + missed)
    best, *others = scales
    if rival := next((other for other in others if _disagree(best, other)), None):
        # Between two rulers there is no telling which is right.
        return ScaleReading(best if firm else None, (*unread, SCALES_DISAGREE), rival, sheet)
    return ScaleReading(best, unread, sheet=sheet)


def without_print(picture: Picture) -> Picture:
    """What segmentation should see: of a photo sheet, only the part where leaves lie."""
    sheet = find_sheet(picture)
    return sheet.blanked(picture) if sheet and sheet.trusted else picture


def _disagree(best: Scale, other: Scale) -> bool:
    """They are compared where the other was read, and along it if it is a ruler."""
    assert other.evidence  # Only the best can have been stated.
    ends = other.evidence.points[:2]
    return abs(log(_length_mm(best, *ends) / _length_mm(other, *ends))) > _MOST_DISAGREEMENT


def _length_mm(scale: Scale, start: Vector, end: Vector) -> float:
    ends = np.array([start, end])
    if scale.straighten is not None:
        ends = moved(ends, scale.straighten)
    return dist(*ends) * scale.mm_per_px
