"""Closed outlines: (n, 2) points, clockwise on screen, the first not repeated at the end.

Lengths and areas are in the units of the points, which are pixels for a traced outline.
NumPy is slow along an axis of length two, so the sums are done on a *ring*: the same points as
complex numbers (n,).
"""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Point, Points, Vector

_STAIRCASE_SIGMA_PX = 1.0


def trace(mask: Mask) -> Points:
    """The longest outer boundary (n, 2) of a mask (height, width) that is not empty."""
    return outline_around(max(outer_borders(mask), key=len))


def outer_borders(mask: Mask) -> list[Array]:
    """The edge pixels (n, 2) of each piece, clockwise, as Suzuki and Abe (1985) follow them."""
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [cv2.flip(contour, 0).reshape(-1, 2) for contour in contours]


def outline_around(border: Array) -> Points:
    """The outline (n, 2) that runs round a border's pixels (n, 2).

    Their staircase is smoothed away, since its length depends on how the leaf lies, and the line
    is moved from their centres to their outer side.
    """
    points = border.astype(float)
    if len(points) < 8:
        (left, top), (right, bottom) = points.min(axis=0) - 0.5, points.max(axis=0) + 0.5
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    points = smooth(points, _STAIRCASE_SIGMA_PX)
    return np.asarray(points + 0.5 * normals(points))


def smooth(outline: Array, sigma: float) -> Array:
    """A Gaussian blur along a closed, real sequence (n, ...); `sigma` counts points."""
    reach = max(1, round(3 * sigma))
    wrapped = outline.take(np.arange(-reach, len(outline) + reach), axis=0, mode="wrap")
    row = wrapped.reshape(1, len(wrapped), -1)  # OpenCV is slow down a narrow column.
    blurred = cv2.GaussianBlur(row, (2 * reach + 1, 1), sigma)
    return blurred[0, reach:-reach].reshape(outline.shape)


def started_at(ring: Array, start: int | np.integer) -> Array:
    """The same closed sequence from another point. `np.roll` takes several times as long."""
    start %= len(ring)
    return np.concatenate([ring[start:], ring[:start]])


def normals(outline: Points) -> Points:
    """A unit vector at each point, as (n, 2), that points out of the shape."""
    ring = as_complex(outline)
    return as_points(unit(started_at(ring, 1) - started_at(ring, -1)) * -1j)


def as_complex(outline: Points) -> Array:
    """Points (n, 2) as a new array (n,) of x + iy."""
    return np.array(outline, float, order="C").view(complex)[:, 0]


def as_points(values: Array) -> Points:
    """Complex numbers (n,) as a new array of points (n, 2)."""
    return np.array(values, complex).view(float).reshape(-1, 2)


def angles(values: Array) -> Array:
    """The arguments of complex numbers, to a hundredth of a degree, far sooner than `np.angle`."""
    unsigned = cv2.phase(values.real.copy(), np.abs(values.imag)).reshape(values.shape)
    return np.asarray(np.copysign(unsigned, values.imag))


def turns(ring: Array, span: int = 1) -> Vector:
    """The turn at each point of a complex ring (n,), between chords of `span` steps.

    It is in radians, and negative where the ring is hollow.
    """
    ahead = started_at(ring, span) - ring
    return angles(ahead * started_at(ahead, -span).conj())


def unit(values: Array) -> Array:
    """Complex numbers at a length of 1. Zero stays as it is."""
    return np.asarray(values * (1 / np.maximum(np.abs(values), 1e-12)))


def shifted(outline: Points, x: float, y: float) -> Points:
    return as_points(as_complex(outline) + complex(x, y))


def nearest(outline: Points, point: Point) -> int:
    """The index of the outline's point that is nearest to this one."""
    return int(np.abs(as_complex(outline) - complex(*point)).argmin())


def steps(outline: Points) -> Vector:
    """The distances (n,) from each point to the next, and from the last to the first."""
    ring = _closed(outline)
    return np.asarray(np.abs(ring[1:] - ring[:-1]))


def perimeter(outline: Points) -> float:
    return float(steps(outline).sum())


def area(outline: Points) -> float:
    """The enclosed area, by the shoelace formula; negative if the outline runs anticlockwise."""
    ring = _closed(outline)
    return float(np.vdot(ring[:-1], ring[1:]).imag / 2)


def centroid(outline: Points) -> Vector:
    """The centre (x, y) of the enclosed area, or the mean of the points if they enclose none."""
    ring = _closed(outline)
    cross = (ring[:-1].conj() * ring[1:]).imag
    total = cross.sum()
    centre = ring[1:].mean() if abs(total) < 1e-9 else cross @ (ring[:-1] + ring[1:]) / (3 * total)
    return np.array([centre.real, centre.imag])


def convex_hull(outline: Points) -> Points:
    """The points (m, 2) that are corners of the convex hull, in the outline's own order."""
    return outline.take(hull_corners(outline), axis=0)


def hull_corners(outline: Points) -> Array:
    """The indices (m,) of the convex hull's corners, in order."""
    return np.sort(cv2.convexHull(outline.astype(np.float32), returnPoints=False).ravel())


def diameter(outline: Points) -> float:
    """The maximum Feret diameter: the greatest distance between two of its points."""
    hull = as_complex(convex_hull(outline))
    return float(np.abs(hull[:, None] - hull).max())


def resample(outline: Points, count: int) -> Points:
    """Points (count, 2) evenly spaced by arc length, from the same starting point."""
    ring = _closed(outline)
    travelled = np.zeros(len(ring))
    np.abs(ring[1:] - ring[:-1]).cumsum(out=travelled[1:])
    return as_points(np.interp(np.arange(count) * (travelled[-1] / count), travelled, ring))


def mirror(outline: Points) -> Points:
    """The reflection (n, 2) in the x axis, still clockwise and from the same starting point."""
    return as_points(started_at(as_complex(outline)[::-1], -1).conj())


def _closed(outline: Points) -> Array:
    """As x + iy (n + 1,), with the first point again at the end."""
    return as_complex(np.concatenate([outline, outline[:1]]))
