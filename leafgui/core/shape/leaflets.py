"""Leaflets, and the leaves of a shoot: thick bodies of tissue that meet at narrow necks."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Points
from leafgui.core.division.clumps import unclumped
from leafgui.core.division.compound import is_compound
from leafgui.core.division.necks import solidity
from leafgui.core.geometry.morphology import CROSS, SQUARE
from leafgui.core.geometry.region import Region
from leafgui.core.shape.sketch import Sketch
from leafgui.core.shape.stalk import find_stalk

_SKETCH_PIXELS = 80_000
_LEAST_DEPTH_PX = 3
_MOST_BODIES = 99

# A neck is measured against the thinner body that it joins, a body against the thickest.
_LEAFLET_NECK = 0.42
_OVERLAP_NECK = 0.82
_THINNEST_LEAFLET = 0.35
_THINNEST_LEAF = 0.25

_AXIS_DEPTH = 0.25
# No compound leaf fills this much of its hull, so the necks of such a blade lie between holes.
_UNDIVIDED = 0.92
_HULL_POINTS = 600

_DESCENT = 0.8
_STEPS_PER_LEVEL = 10


def split_leaflets(tissue: Region) -> list[Region]:
    """A compound leaf's leaflets or a shoot's leaves, largest first; else `[tissue]`.

    Axis, twig and stalk are left out. Since the user asks for it, narrow necks are reason enough.
    """
    stalk = find_stalk(tissue)
    blade = tissue.without(stalk) if stalk else tissue
    filled = Sketch.of(blade, _SKETCH_PIXELS).filled()
    necked = _cores(filled.depth, _LEAFLET_NECK, _THINNEST_LEAF)[1] > 1
    return (_parts(blade, _THINNEST_LEAF) if necked else leaflets_of(blade)) or [tissue]


def leaflets_of(blade: Region, intact: Points | None = None) -> list[Region]:
    """The leaflets of a blade, in its coordinates and largest first; none for a simple leaf.

    Its `intact` outline (n, 2), if that is known, keeps bites from passing for divisions.
    """
    outline = blade.outline if intact is None else intact
    coarse = outline[:: 1 + len(outline) // _HULL_POINTS].astype(np.float32)
    divided = solidity(coarse) < _UNDIVIDED and is_compound(blade)
    return _parts(blade, _THINNEST_LEAFLET) if divided else []


def _parts(blade: Region, thinnest: float) -> list[Region]:
    """Two or more bodies of tissue, largest first, or none.

    Each grows from a peak of the distance transform that necks part from the other peaks, as in a
    watershed from markers. Necks are judged by ratios of widths, so no scale is needed.
    """
    sketch = Sketch.of(blade, _SKETCH_PIXELS)
    bodies = _bodies(sketch, _OVERLAP_NECK, thinnest)
    # A compound leaf has at least three leaflets.
    areas = [body.area_px for body in bodies]
    usual_px = min(float(np.median(areas)), sum(areas) / 3)
    singles = [single for body in bodies for single in unclumped(body, usual_px)]
    parts = [part for single in singles for part in sketch.enlarged(single).parts(most=1)]
    # Where stalklets meet there is a knot, as thick as a thin leaflet but far smaller.
    least_px = thinnest**2 * np.median([part.area_px for part in parts] or 0)
    parts = [part for part in parts if part.area_px > least_px]
    return sorted(parts, key=lambda part: -part.area_px) if len(parts) > 1 else []


def _bodies(sketch: Sketch, neck: float, thinnest: float) -> list[Region]:
    """The thick parts that necks separate, thickest first."""
    cores, count = _cores(sketch.depth, neck, thinnest)
    if count < 2:
        return [Region(sketch.mask).trimmed()]
    labels = _with_tips(_grown(cores, sketch.depth), sketch.mask)
    # One pixel of background is added, to cover the edge that the sketch skipped.
    labels = np.where(sketch.mask, labels, cv2.dilate(labels, SQUARE))
    return [Region(labels == label).trimmed() for label in range(1, count + 1)]


def _cores(depth: Array, neck: float, thinnest: float) -> tuple[Array, int]:
    """The numbered cores of the bodies, and their count.

    A peak of depth has a core of its own if every way to a higher peak passes through a neck.
    """
    least = max(_LEAST_DEPTH_PX, thinnest * depth.max())
    peaks = np.flatnonzero((depth >= least) & (depth == cv2.dilate(depth, SQUARE)))
    ys, xs = np.divmod(peaks, depth.shape[1])
    cores = np.zeros(depth.shape, np.uint8)
    count = 0
    while len(ys) and count < _MOST_BODIES:
        peak = depth[ys, xs].argmax()
        height = float(depth[ys[peak], xs[peak]])
        deep = (depth > neck * height).astype(np.uint8)
        cv2.floodFill(deep, None, (int(xs[peak]), int(ys[peak])), (2,), flags=8)
        core = deep == 2
        if not cores[core].any():
            count += 1
            cores[core] = count
        elsewhere = ~core[ys, xs]
        ys, xs = ys[elsewhere], xs[elsewhere]
    return cores, count


def _grown(cores: Array, depth: Array) -> Array:
    """Spread the cores downhill to the edge, but not along anything as thin as an axis."""
    labels = cores.copy()
    peaks = [depth[cores == label].max() for label in range(1, cores.max() + 1)]
    axis_depth = _AXIS_DEPTH * float(np.median(peaks))
    level = float(max(peaks))
    while level > axis_depth:
        level = max(axis_depth, _DESCENT * level)
        labels = _spread(labels, depth > level, steps=_STEPS_PER_LEVEL)
    return _spread(labels, depth > 0, steps=int(axis_depth) + 2)


def _spread(labels: Array, room: Mask, steps: int) -> Array:
    free = (room & (labels == 0)).view(np.uint8)
    for step in range(steps):
        # Crosses and squares by turns make a nearly round front.
        grown = cv2.dilate(labels, SQUARE if step % 2 else CROSS)
        cv2.copyTo(grown, free, labels)
        free &= labels == 0
    return labels


def _with_tips(labels: Array, mask: Array) -> Array:
    """Give each body the leftovers that touch it alone; those that join bodies are the axis."""
    count, leftovers = cv2.connectedComponents((mask & (labels == 0)).view(np.uint8))
    beside = cv2.dilate(labels, SQUARE)
    contact = (leftovers > 0) & (beside > 0)
    touches = np.zeros((count, int(labels.max()) + 1), bool)
    touches[leftovers[contact], beside[contact]] = True
    owners = np.where(touches.sum(axis=1) == 1, touches.argmax(axis=1), 0).astype(np.uint8)
    return np.asarray(labels + owners.take(leftovers))
