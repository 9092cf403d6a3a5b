"""Closed outlines: (n, 2) points, clockwise on screen, the first not repeated at the end.

Lengths and areas are in the units of the points, which are pixels for a traced outline.
"""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Points, Vector

_STAIRCASE_SIGMA_PX = 1.0


def trace(mask: Mask) -> Points:
    """The longest outer boundary (n, 2) of a mask (height, width) that is not empty.

    It is found by border following (Suzuki and Abe 1985). The pixel staircase is smoothed away,
    since its length depends on how the leaf lies, and the line is moved from the centres of the
    edge pixels to their outer side.
    """
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    points = max(contours, key=len)[::-1, 0].astype(float)
    if len(points) < 8:
        (left, top), (right, bottom) = points.min(axis=0) - 0.5, points.max(axis=0) + 0.5
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    points = smooth(points, _STAIRCASE_SIGMA_PX)
    return np.asarray(points + 0.5 * normals(points))


def smooth(outline: Array, sigma: float) -> Array:
    """A Gaussian blur along a closed, real sequence (n, ...); `sigma` counts points."""
    reach = max(1, round(3 * sigma))
    wrapped = outline[np.arange(-reach, len(outline) + reach) % len(outline)]
    rows = wrapped.reshape(len(wrapped), -1).T  # OpenCV is slow down a narrow column.
    blurred = cv2.GaussianBlur(rows, (2 * reach + 1, 1), sigma)
    return blurred.T[reach:-reach].reshape(outline.shape)


def started_at(ring: Array, start: int | np.integer) -> Array:
    """The same closed sequence from another point. `np.roll` takes several times as long."""
    start %= len(ring)
    return np.concatenate([ring[start:], ring[:start]])


def normals(outline: Points) -> Points:
    """A unit vector at each point, as (n, 2), that points out of the shape."""
    dx, dy = (started_at(outline, 1) - started_at(outline, -1)).T
    return np.asarray(np.column_stack([dy, -dx]) / np.maximum(np.hypot(dx, dy), 1e-12)[:, None])


def as_complex(outline: Points) -> Array:
    """Points (n, 2) as a new array (n,) of x + iy."""
    return np.array(outline, float, order="C").view(complex)[:, 0]


def as_points(values: Array) -> Points:
    """Complex numbers (n,) as points (n, 2)."""
    return np.column_stack([values.real, values.imag])


def steps(outline: Points) -> Vector:
    """The distances (n,) from each point to the next, and from the last to the first."""
    return np.asarray(np.abs(as_complex(started_at(outline, 1) - outline)))


def perimeter(outline: Points) -> float:
    return float(steps(outline).sum())


def area(outline: Points) -> float:
    """The enclosed area, by the shoelace formula; negative if the outline runs anticlockwise."""
    return float(_cross_products(outline).sum() / 2)


def centroid(outline: Points) -> Vector:
    """The centre (x, y) of the enclosed area, or the mean of the points if they enclose none."""
    cross = _cross_products(outline)
    if abs(cross.sum()) < 1e-9:
        return np.asarray(outline.mean(axis=0))
    return np.asarray(cross @ (outline + started_at(outline, 1)) / (3 * cross.sum()))


def convex_hull(outline: Points) -> Points:
    """The points (m, 2) that are corners of the convex hull, in the outline's own order."""
    return outline[np.sort(cv2.convexHull(outline.astype(np.float32), returnPoints=False).ravel())]


def diameter(outline: Points) -> float:
    """The maximum Feret diameter: the greatest distance between two of its points."""
    hull = as_complex(convex_hull(outline))
    return float(np.abs(hull[:, None] - hull).max())


def resample(outline: Points, count: int) -> Points:
    """Points (count, 2) evenly spaced by arc length, from the same starting point."""
    travelled = np.concatenate([[0], np.cumsum(steps(outline))])
    closed = as_complex(np.vstack([outline, outline[:1]]))
    stops = np.linspace(0, travelled[-1], count, endpoint=False)
    return as_points(np.interp(stops, travelled, closed))


def mirror(outline: Points) -> Points:
    """The reflection (n, 2) in the x axis, still clockwise and from the same starting point."""
    return np.asarray(started_at(outline[::-1], -1) * (1, -1))


def _cross_products(outline: Points) -> Vector:
    x, y = outline.T
    return np.asarray(x * started_at(y, 1) - started_at(x, 1) * y)
