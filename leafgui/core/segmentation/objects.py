"""Whole objects of any kind on one ground, with none of the rules that are meant for leaves."""

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.geometry.morphology import SQUARE, closed, eroded
from leafgui.core.geometry.region import Region, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.background import background_around, find_background
from leafgui.core.segmentation.edges import enlarge
from leafgui.core.segmentation.foreground import Residual, compare
from leafgui.core.segmentation.growing import TOLERANCE, Grower
from leafgui.core.segmentation.method import SPECK, Reject, Segmentation

_WORKING_PX = 800
_MOST_OBJECTS = 500
_LEAST_GRAIN = (0.7, 1.3, 1.3)  # In CIELAB units: what compression alone does to a flat ground.
# In standard deviations of the ground's grain.
_BARE, _UNLIKE, _SURE = 2.0, 4.0, 8.0
_HALO_SHARE = 0.4  # Of the greatest difference from the ground nearby.
_SAME_TINT, _MOST_SHADOW_TINT, _LEAST_CHROMA = 2.0, 6.0, 15.0  # In CIELAB units.
_LEAST_SHADOW_LIGHT = 0.5  # Of the ground's lightness.
_SOFT_STEP = 4.0  # The most that lightness changes across three pixels of a shadow's edge.
_LEAST_OBJECT_PX = 30
_SMALLEST_BESIDE_LARGEST = 0.02
_LEAST_HOLE_SHARE = 0.004
_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_HALO = np.ones((15, 15), np.uint8)


def find_any_objects(picture: Picture) -> Segmentation:
    """Every object in `leaves`, largest first; those tiny beside the largest are rejects.

    An object is whatever differs from the ground by more than the ground's own grain does, so it
    stays whole however many colours it has.
    """
    small = picture.small_rgb(_WORKING_PX)
    first = compare(small, find_background(small))
    # A pale, smooth object passes for ground at first, and only its edge stands out.
    covered = Region(closed((_oddness(first) > _SURE) | _edges(first))).filled().mask
    residual = compare(small, background_around(small, covered, first.background))
    oddness = _oddness(residual)
    mask = closed((oddness > _UNLIKE) & ~_shadows(residual, oddness <= _UNLIKE))
    mask = _without_second_ground(_without_halo(mask, oddness, small), small)
    parts = [
        _solid(part, oddness, residual)
        for part in Region(mask).parts(_LEAST_OBJECT_PX, _MOST_OBJECTS)
        if np.mean(part.crop(oddness)[part.mask] > _SURE) > 0.2
    ]
    parts = _outermost(parts, small)
    least_px = _SMALLEST_BESIDE_LARGEST * max((part.area_px for part in parts), default=0)
    found = list(zip(parts, enlarge(parts, small, picture.rgb), strict=True))
    return Segmentation(
        tuple(region for part, region in found if part.area_px >= least_px),
        tuple(Reject(region, SPECK) for part, region in found if part.area_px < least_px),
    )


def _oddness(residual: Residual) -> Array:
    """Each pixel's Mahalanobis distance (height, width) from the ground, in CIELAB.

    Wood and cloth vary much, but along one line of colours, and an object seldom lies on it.
    """
    gaps = cv2.merge(residual.planes) - cv2.merge(residual.background.planes)
    near = cv2.dilate(residual.unlike.view(np.uint8), _DISC) == 0
    sample = gaps[::3, ::3][near[::3, ::3]]
    if not len(sample):
        return np.asarray(_UNLIKE * residual.distance / residual.floor)
    grain = sample.T @ sample / len(sample) + np.diag(_LEAST_GRAIN) ** 2
    whitened = cv2.transform(gaps, np.linalg.inv(np.linalg.cholesky(grain)))
    return np.asarray(np.sqrt(np.einsum("ijk,ijk->ij", whitened, whitened)))


def _steps(residual: Residual) -> Array:
    return cv2.morphologyEx(residual.planes[0], cv2.MORPH_GRADIENT, SQUARE)


def _edges(residual: Residual) -> Mask:
    steps = _steps(residual)
    return np.asarray(steps > max(_SOFT_STEP, _UNLIKE * float(np.median(steps[::3, ::3]))))


def _shadows(residual: Residual, bare: Mask) -> Mask:
    """What is only dimmer than the ground, and fades into it. A grey object has a sharp edge."""
    dim = (residual.dimming < 1) & (residual.dimming > _LEAST_SHADOW_LIGHT)
    dim &= residual.tint < _MOST_SHADOW_TINT
    soft = _steps(residual) < _SOFT_STEP
    # Opening stops a leak through a short gap in an object's edge.
    passable = cv2.morphologyEx(((dim & soft) | bare).view(np.uint8), cv2.MORPH_OPEN, _DISC)
    count, zones = cv2.connectedComponents(passable, connectivity=4)
    bare_px = np.bincount(zones[bare], minlength=count)
    is_ground = 2 * bare_px > np.bincount(zones.ravel(), minlength=count)
    is_ground[0] = False
    faded = is_ground[zones.astype(int)] & ~bare
    reached = cv2.morphologyEx(faded.view(np.uint8), cv2.MORPH_OPEN, SQUARE)
    return np.asarray(cv2.dilate(reached, _DISC).view(bool) & dim)


def _without_halo(mask: Mask, oddness: Array, rgb: RGB) -> Mask:
    """Blur and compression spread an object's colour. A watershed finds the sharp edge within."""
    strong = oddness > _HALO_SHARE * cv2.dilate(oddness, _HALO)
    deep = eroded(Region(mask).filled().mask, _HALO)
    markers = np.where(mask, 2 * (strong | deep), 1).astype(np.int32)
    framed = cv2.copyMakeBorder(rgb, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    sides = cv2.watershed(framed, np.pad(markers, 1))[1:-1, 1:-1]
    return np.asarray(mask & ((sides == 2) | strong))


def _without_second_ground(mask: Mask, rgb: RGB) -> Mask:
    """What reaches two sides of the picture is a wall or a table, behind the objects."""
    height, width = mask.shape
    wide = [
        part
        for part in Region(mask).parts(_LEAST_OBJECT_PX, _MOST_OBJECTS)
        for x, y, across, down in [part.bbox]
        if sum((x == 0, y == 0, x + across == width, y + down == height)) > 1
    ]
    if not wide:
        return mask
    ground = Grower(rgb, "colour", TOLERANCE).from_corners()
    return np.asarray(mask & ~(ground & union(wide).within((0, 0, width, height))))


def _solid(part: Region, oddness: Array, residual: Residual) -> Region:
    """With its holes closed, but for those that show the very ground, as a cup's handle does."""
    filled = part.filled()
    mask = filled.mask.copy()
    for hole in filled.without(part).parts(_LEAST_HOLE_SHARE * filled.area_px):
        if _shows_ground(hole, oddness, residual):
            mask &= ~hole.within(part.bbox)
    return Region(mask, part.x, part.y)


def _shows_ground(hole: Region, oddness: Array, residual: Residual) -> bool:
    """The grain in a hole cannot be foreseen, but a coloured ground is known by its hue."""

    def most(values: Array) -> float:
        return float(np.quantile(hole.crop(values)[hole.mask], 0.7))

    _, a, b = map(most, residual.background.planes)
    has_its_hue = np.hypot(a, b) > _LEAST_CHROMA and most(residual.tint) < _SAME_TINT
    return most(oddness) < _BARE or bool(has_its_hue and most(residual.distance) < residual.floor)


def _outermost(parts: list[Region], small: RGB) -> list[Region]:
    """Without those that lie in a hole which was closed."""
    taken, kept = np.zeros(small.shape[:2], bool), []
    for part in sorted(parts, key=lambda part: -part.area_px):
        if not part.crop(taken)[part.mask].any():
            part.crop(taken)[part.mask] = True
            kept.append(part)
    return kept
