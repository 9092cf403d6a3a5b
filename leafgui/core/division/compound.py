"""Whether a blade is divided into leaflets, as a small network judges from its silhouette.

It was fitted to real leaves by `python -m training.division`.
"""

from functools import cache

import cv2
import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.division import weights
from leafgui.core.division.necks import Silhouette, find_necks, is_nearly_convex, solidity, symmetry
from leafgui.core.geometry.outline import as_points
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.perceptron import Perceptron
from leafgui.core.shape.sketch import distance_to

_LIKELY = 0.7
_LEAST_AREA_PX = 300
_LEVELS = (0.1, 0.18, 0.28, 0.4, 0.55, 0.7)  # of the greatest depth
_NECKS = (0.15, 0.3, 0.5, 0.7)  # of the size of the side that they part
_SHARES = (0.02, 0.06, 0.15, 0.3, 0.5)  # of the area


def is_compound(blade: Region) -> bool:
    if blade.area_px < _LEAST_AREA_PX or is_nearly_convex(blade):
        return False
    return bool(_network().chances(division_traits(blade)[None])[0] > _LIKELY)


def division_traits(blade: Region) -> Vector:
    """Numbers that do not change when the blade is turned or enlarged."""
    shape = Silhouette.of(blade)
    hollows = shape.hollows[shape.notches]
    deepest = np.sort(np.vstack([hollows, np.zeros((4, hollows.shape[1]))]), axis=0)[[-1, -2, -4]]
    depth = distance_to(~shape.mask) if shape.region.holes_px else shape.depth * shape.size
    return np.asarray(
        np.r_[
            solidity(as_points(shape.edge).astype(np.float32)),
            symmetry(shape.edge)[0],
            np.log([len(shape.edge), shape.depth.max(), depth.max() / shape.size]),
            np.sqrt([shape.limbs.mean(), shape.limbs.max()]),
            deepest[:, 1:].ravel(),
            np.log1p((hollows > 2).sum(axis=0)),
            _bodies(depth),
            _necks(shape),
            _gaps(blade, shape.step),
        ]
    )


@cache
def _network() -> Perceptron:
    return Perceptron.unpacked(weights.DIVISION)


def _bodies(depth: Array) -> list[float]:
    """As the blade is worn away from its edge: into how many parts it falls, and how evenly."""
    traits = []
    for level in _LEVELS:
        core = (depth > level * depth.max()).view(np.uint8)
        contours, _ = cv2.findContours(core, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        areas = np.array([cv2.contourArea(contour) + 1 for contour in contours])
        shares = areas / areas.sum()
        traits += [np.log(np.count_nonzero(areas >= 0.03 * areas.max())), 1 - shares @ shares]
    return traits


def _necks(shape: Silhouette) -> list[float]:
    """The narrowest neck that parts a side of each size, and how much edge lies beyond necks."""
    starts, stops = find_necks(shape)
    areas = shape.moments(starts, stops)[0]
    widths = abs(shape.edge[starts] - shape.edge[stops]) / np.sqrt(areas)
    widths[shape.are_stalks(starts, stops)] = np.inf
    sizes = np.digitize(areas / shape.size**2, _SHARES[1:-1])
    traits = [np.sqrt(widths[sizes == size].min(initial=1.2)) for size in range(len(_SHARES) - 1)]
    for neck in _NECKS:
        first, last = starts[widths < neck], stops[widths < neck]
        count = len(shape.edge)
        opened = np.bincount(first, minlength=count) - np.bincount(last, minlength=count)
        traits.append(np.mean(np.cumsum(opened) + np.count_nonzero(last < first) > 0))
    return traits


def _gaps(blade: Region, step: int) -> Vector:
    """Gaps between leaflets are slits and wedges near the middle, unlike the holes of insects."""
    pixels = np.ascontiguousarray(blade.mask[::step, ::step]).view(np.uint8)
    area = max(1, cv2.countNonZero(pixels))
    contours, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    sizes = np.array([cv2.contourArea(contour, oriented=True) for contour in contours])
    gaps = np.flatnonzero(sizes > 4 + 2e-4 * area)
    if not len(gaps):
        return np.zeros(4)
    rims = np.array([cv2.arcLength(contours[gap], True) for gap in gaps.tolist()])
    slenderness = np.log(rims**2 / sizes[gaps] / (4 * np.pi))
    shares = np.sqrt([sizes[gaps].sum() / area, rims.sum() / np.sqrt(area)])
    return np.asarray(np.r_[np.log1p(len(gaps)), shares, np.average(slenderness, weights=rims)])
