"""The places where a shape might be cut in two: chords from a notch to the margin that faces it."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Points, Vector
from leafgui.core.cached import cached_property
from leafgui.core.geometry import outline as outlines
from leafgui.core.geometry.morphology import SQUARE
from leafgui.core.geometry.outline import angles, as_complex, as_points, started_at
from leafgui.core.geometry.region import Region
from leafgui.core.shape.sketch import distance_to

_MOST_PIXELS = 90_000
_POINTS_PER_SIZE = 60
_MOST_POINTS = 2400
_REACHES = (2, 5, 12, 30)  # in points along the edge
_LEAST_NOTCH = 0.45  # in radians
_MOST_NOTCHES = 90
_THREAD_PX = 4
_LEAST_SIDE = 0.02  # of the whole area
_WIDEST_NECK = 1.1  # of the smaller side's size
_THINNEST_BLADE = 0.9  # Its spread, as a share of its area; about eleven times as long as wide.
_LIMB_RADIUS = 0.045  # of the size
_LONGEST_SLIT = 0.2  # of the size
_GLANCE_SIZE_PX = 64
_CONVEX = 0.955
_LEAST_GAP = 0.0015  # of the area


@dataclass(frozen=True, eq=False)
class Silhouette:
    """A reduced copy of a region in which even a thin stalk survives.

    Its `size` is the square root of its area, and the unit of every length that it gives.
    """

    source: Region
    mask: Mask
    step: int

    @classmethod
    def of(cls, region: Region) -> "Silhouette":
        step = int(np.ceil(np.sqrt(region.mask.size / _MOST_PIXELS)))
        levels = _reduced(region.mask.view(np.uint8) * np.uint8(255), step)
        return cls(region, _slit_open(levels > 255 // (step + 1)), step)

    def reduced(self, image: Array) -> Array:
        """The part of a whole-picture array that lies under `mask`."""
        return _reduced(self.source.crop(image), self.step)

    def enlarged(self, values: Array) -> Array:
        """Values for the pixels of `mask`, interpolated at those of the source's box."""
        _, _, width, height = self.source.bbox
        large = cv2.resize(values, None, fx=self.step, fy=self.step)
        return large[self.step :, self.step :][:height, :width]

    def in_picture(self, points: Array) -> Points:
        corner = np.array([self.source.x, self.source.y]) - (self.step + 1) / 2
        return np.asarray(as_points(points) * self.step + corner)

    @cached_property
    def region(self) -> Region:
        return Region(self.mask)

    @cached_property
    def filled(self) -> Mask:
        return self.region.filled().mask if self.region.holes_px else self.mask

    @cached_property
    def size(self) -> float:
        return float(np.sqrt(self.region.area_px + self.region.holes_px))

    @cached_property
    def edge(self) -> Array:
        """The outer boundary as evenly spaced x + iy, in the pixels of `mask`."""
        outline = self.region.outline
        count = _POINTS_PER_SIZE * outlines.perimeter(outline) / self.size
        return as_complex(outlines.resample(outline, min(_MOST_POINTS, int(count))))

    @cached_property
    def hollows(self) -> Array:
        """How far the edge turns back at each point and reach, in radians; positive in a notch."""
        edge = self.edge
        turns = [
            (edge - started_at(edge, -reach)) * (started_at(edge, reach) - edge).conj()
            for reach in _REACHES
        ]
        return angles(np.array(turns)).T

    @cached_property
    def notches(self) -> Array:
        """Places in `edge`, the deepest notch first."""
        sharp = self.hollows[:, :2].sum(axis=1)
        near = np.max([started_at(sharp, shift) for shift in (-2, -1, 1, 2)], axis=0)
        places = np.flatnonzero((sharp >= near) & (self.hollows[:, :2].max(axis=1) > _LEAST_NOTCH))
        return places[np.argsort(-self.hollows[places].sum(axis=1))[:_MOST_NOTCHES]]

    @cached_property
    def depth(self) -> Array:
        return distance_to(~self.filled) / self.size

    @cached_property
    def limbs(self) -> Vector:
        """How far each point of the edge lies out along a thin part, such as a stalk."""
        return np.minimum(sampled(distance_to(self.depth > _LIMB_RADIUS), self.edge) / self.size, 2)

    @cached_property
    def _fan(self) -> Array:
        return _triangles(self.edge, started_at(self.edge, 1))

    def arc(self, start: int, stop: int) -> Array:
        """The edge from one place round to another."""
        return started_at(self.edge, start)[: (stop - start) % len(self.edge) + 1]

    def along(self, values: Array, starts: Array, stops: Array) -> Array:
        """The sums of values (n, k), one for each point of the edge, over many arcs at once."""
        running = np.cumsum(values, axis=0) - values
        laps = np.outer(stops < starts, running[-1] + values[-1])
        return np.asarray(running[stops] - running[starts] + laps)

    def moments(self, starts: Array, stops: Array) -> tuple[Array, Array, Array, Array]:
        """Of each arc closed by its chord: area, centre, and the means of |z|² and z² about it."""
        edge = self.edge
        sums = self.along(self._fan, starts, stops)
        area, first, spread, skew = (sums + _triangles(edge[stops], edge[starts])).T
        area = np.maximum(area.real, 1)
        centre = first / area
        return area, centre, spread.real / area - abs(centre) ** 2, skew / area - centre**2

    def are_stalks(self, starts: Array, stops: Array) -> Mask:
        """For each arc closed by its chord, whether it is too slender to be a blade."""
        areas, _, spreads, _ = self.moments(starts, stops)
        return np.asarray(spreads > _THINNEST_BLADE * areas)


def is_nearly_convex(region: Region) -> bool:
    """A quick look that spares most simple leaves a closer one. A thin stalk does not count."""
    step = 1 + int(np.sqrt(region.area_px)) // _GLANCE_SIZE_PX
    pixels = np.ascontiguousarray(region.mask[::step, ::step]).view(np.uint8)
    body = cv2.morphologyEx(pixels, cv2.MORPH_OPEN, SQUARE, borderValue=(0,))
    contours, _ = cv2.findContours(body, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return len(contours) == 1 and solidity(contours[0]) > _CONVEX


def find_necks(shape: Silhouette) -> tuple[Array, Array]:
    """The two ends of each chord, as places in the edge. The arc between is the smaller side."""
    edge, notches = shape.edge, shape.notches
    around = np.abs(notches[:, None] - np.arange(len(edge)))
    around = np.minimum(around, len(edge) - around)
    # A tip that lies along another leaf's side leaves only one notch.
    facing = ((np.abs(edge[notches, None] - edge) + 2) / (around + 1e-6)).argmin(axis=1)
    one, other = np.triu_indices(len(notches), 1)
    starts, stops = np.r_[notches[one], notches], np.r_[notches[other], facing]
    share = shape.moments(starts, stops)[0] / shape.size**2
    starts, stops = np.where(share < 0.5, (starts, stops), (stops, starts))
    share = np.minimum(share, 1 - share)
    widths = np.abs(edge[starts] - edge[stops]) / shape.size
    narrow = (share > _LEAST_SIDE) & (widths**2 < _WIDEST_NECK**2 * share) & (widths > 0)
    starts, stops = starts[narrow], stops[narrow]
    inside = sampled(shape.filled, np.linspace(edge[starts], edge[stops], 12)[2:-2])
    within = (inside.mean(axis=0) > 0.7) | (abs(edge[starts] - edge[stops]) < _THREAD_PX)
    return starts[within], stops[within]


def sampled(image: Array, points: Array) -> Array:
    """An image's pixels at points x + iy, or the nearest that it has."""
    rows = np.rint(points.imag).astype(int).clip(0, image.shape[0] - 1)
    columns = np.rint(points.real).astype(int).clip(0, image.shape[1] - 1)
    return np.asarray(image[rows, columns])


def distance_to_polygon(points: Points, shape: tuple[int, ...]) -> Array:
    """For each pixel of an image of that shape, how far it lies outside the polygon."""
    pixels = np.zeros(shape, np.uint8)
    cv2.fillPoly(pixels, [np.rint(points).astype(np.int32)], (1,))
    return distance_to(pixels.view(bool))


def solidity(points: Array) -> float:
    """The share of its convex hull that a polygon covers, with OpenCV's kinds of points."""
    return cv2.contourArea(points) / max(1.0, cv2.contourArea(cv2.convexHull(points)))


def symmetry(polygon: Array) -> tuple[float, complex]:
    """The greatest share of a polygon x + iy that its mirror image covers, and that mirror's line.

    The lines tried pass through its centre of area, and the best is given as a unit direction.
    """
    rings, rays = 24, 64
    points = polygon - complex(*outlines.centroid(as_points(polygon)))
    points = as_points(points * rings / np.abs(points).max()) + rings
    pixels = np.zeros((2 * rings + 1, 2 * rings + 1), np.uint8)
    cv2.fillPoly(pixels, [np.rint(points).astype(np.int32)], (1,))
    polar = cv2.warpPolar(pixels, (rings, rays), (rings, rings), rings, cv2.WARP_FILL_OUTLIERS)
    # Convolving each ring with itself tries every line at once; outer rings hold more area.
    overlaps = np.fft.irfft(np.fft.rfft(polar, axis=0) ** 2 @ np.arange(rings))
    share = overlaps.max() / max(1, (polar @ np.arange(rings)).sum())
    return float(share), complex(np.exp(1j * np.pi * overlaps.argmax() / rays))


def _slit_open(mask: Mask) -> Mask:
    """Leaves that meet twice enclose a gap. With its thinnest wall slit, one cut can part them."""
    pixels = mask.astype(np.uint8)
    area = cv2.countNonZero(pixels)
    contours, _ = cv2.findContours(pixels, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    least = _LEAST_GAP * area + 8
    gaps = [c[:, 0].astype(int) for c in contours if cv2.contourArea(c, oriented=True) > least]
    if not gaps:
        return mask
    rim = max(contours, key=cv2.contourArea)[:, 0]
    depth = distance_to(~Region(mask).filled().mask)
    for gap in gaps:
        start = gap[depth[gap[:, 1], gap[:, 0]].argmin()]
        lengths = np.hypot(*(rim - start).T)
        if lengths.min() < _LONGEST_SLIT * np.sqrt(area):
            cv2.line(pixels, start.tolist(), rim[lengths.argmin()].tolist(), (0,), 2)
    main = Region(pixels.view(bool)).parts(most=1)
    whole = main and main[0].area_px > 0.99 * cv2.countNonZero(pixels)
    return main[0].within((0, 0, mask.shape[1], mask.shape[0])) if whole else mask


def _triangles(a: Array, b: Array) -> Array:
    """The integrals of 1, z, |z|² and z² over the triangles from the origin to a and b."""
    area, mixed = (a.conj() * b).imag / 2, (a.conj() * b).real
    spread, skew = abs(a) ** 2 + abs(b) ** 2 + mixed, a**2 + b**2 + a * b
    return np.column_stack([area, area * (a + b) / 3, area * spread / 6, area * skew / 6])


def _reduced(image: Array, step: int) -> Array:
    """The means of blocks of step x step pixels, inside an empty margin of one."""
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(
        image, step, step + -height % step, step, step + -width % step, cv2.BORDER_CONSTANT
    )
    return cv2.resize(padded, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
