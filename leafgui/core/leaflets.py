"""Leaflets and touching leaves: thick bodies of tissue that meet only at narrow necks."""

import cv2
import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.region import Region
from leafgui.core.sketch import Sketch
from leafgui.core.stalk import find_stalk

_SKETCH_PIXELS = 80_000
_LEAST_DEPTH_PX = 3
_MOST_BODIES = 99

# A neck is measured against the thinner body that it joins, a body against the thickest.
_LEAFLET_NECK = 0.36
_THINNEST_LEAFLET = 0.35
_TOUCHING_NECK = 0.7
_THINNEST_NEIGHBOUR = 0.4

_LEAFLET_SOLIDITY = 0.85
_NEIGHBOUR_SOLIDITY = 0.85


def split_leaflets(tissue: Region) -> list[Region]:
    """A compound leaf's leaflets, largest first, without axis and stalk; else `[tissue]`."""
    stalk = find_stalk(tissue)
    sketch = Sketch.of(tissue.without(stalk) if stalk else tissue, _SKETCH_PIXELS)
    leaflets = [part for body in _leaflets(sketch) for part in sketch.enlarged(body).parts(most=1)]
    return sorted(leaflets, key=lambda leaflet: -leaflet.area_px) or [tissue]


def count_leaflets(blade: Region) -> int:
    """1 for a simple leaf, however deeply lobed."""
    return len(_leaflets(Sketch.of(blade, _SKETCH_PIXELS))) or 1


def seems_to_touch(tissue: Region) -> bool:
    """Whether this looks like leaves that touch or overlap, rather than one leaf."""
    sketch = Sketch.of(tissue, _SKETCH_PIXELS // 2).filled()
    bodies = _bodies(sketch, _TOUCHING_NECK, _THINNEST_NEIGHBOUR)
    return len(bodies) == 2 and min(map(_solidity, bodies)) >= _NEIGHBOUR_SOLIDITY


def _leaflets(sketch: Sketch) -> list[Region]:
    """The leaflets in the sketch's coordinates; none for a simple leaf."""
    bodies = _bodies(sketch.filled(), _LEAFLET_NECK, _THINNEST_LEAFLET)
    if bodies:
        # Holes may be gaps between overlapping leaflets, now that the leaf is known to have some.
        bodies = max(bodies, _bodies(sketch, _LEAFLET_NECK, _THINNEST_LEAFLET), key=len)
    solid = bodies and np.median([_solidity(body) for body in bodies]) >= _LEAFLET_SOLIDITY
    return bodies if solid else []


def _bodies(sketch: Sketch, neck: float, thinnest: float) -> list[Region]:
    """The thick parts that necks separate, with their teeth and tips; none unless two or more."""
    cores, radii = _cores(sketch.depth, neck, thinnest)
    if len(radii) < 2:
        return []
    distance, nearest = cv2.distanceTransformWithLabels(
        (cores == 0).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5
    )
    core_of = np.zeros(nearest.max() + 1, np.uint8)
    core_of[nearest[cores > 0]] = cores[cores > 0]
    owner = core_of[nearest]
    reach = np.array([0, *radii]) + 1.5
    labels = _with_tips(np.where(sketch.mask & (distance <= reach[owner]), owner, 0), sketch.mask)
    # One pixel of background is added, to cover the edge that the sketch skipped.
    labels = np.where(sketch.mask, labels, cv2.dilate(labels, np.ones((3, 3), np.uint8)))
    return [Region(labels == label).trimmed() for label in range(1, len(radii) + 1)]


def _cores(depth: Array, neck: float, thinnest: float) -> tuple[Array, list[float]]:
    """The numbered cores of the bodies, and how deep below the edge each one lies.

    A peak of depth has a core of its own if every way to a higher peak passes through a neck.
    """
    least = max(_LEAST_DEPTH_PX, thinnest * depth.max())
    ys, xs = np.nonzero((depth >= least) & (depth == cv2.dilate(depth, np.ones((3, 3), np.uint8))))
    cores = np.zeros(depth.shape, np.uint8)
    radii: list[float] = []
    while len(ys) and len(radii) < _MOST_BODIES:
        peak = depth[ys, xs].argmax()
        radius = neck * float(depth[ys[peak], xs[peak]])
        deep = (depth > radius).astype(np.uint8)
        cv2.floodFill(deep, None, (int(xs[peak]), int(ys[peak])), (2,), flags=8)
        core = deep == 2
        if not cores[core].any():
            radii.append(radius)
            cores[core] = len(radii)
        elsewhere = ~core[ys, xs]
        ys, xs = ys[elsewhere], xs[elsewhere]
    return cores, radii


def _with_tips(labels: Array, mask: Array) -> Array:
    """Give each body the leftovers that touch it alone; those that join bodies are the axis."""
    count, leftovers = cv2.connectedComponents((mask & (labels == 0)).view(np.uint8))
    beside = cv2.dilate(labels, np.ones((3, 3), np.uint8))
    contact = (leftovers > 0) & (beside > 0)
    touches = np.zeros((count, int(labels.max()) + 1), bool)
    touches[leftovers[contact], beside[contact]] = True
    owners = np.where(touches.sum(axis=1) == 1, touches.argmax(axis=1), 0).astype(np.uint8)
    return np.asarray(labels + owners[leftovers])


def _solidity(body: Region) -> float:
    contours, _ = cv2.findContours(
        body.mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    edge = max(contours, key=cv2.contourArea)
    return cv2.contourArea(edge) / max(1.0, cv2.contourArea(cv2.convexHull(edge)))
