"""Closed outlines: (n, 2) points, clockwise on screen, the first not repeated at the end."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Points, Vector

_STAIRCASE_SIGMA_PX = 1.0


def trace(mask: Mask) -> Points:
    """The longest outer boundary of a mask that is not empty.

    The pixel staircase is smoothed away, since its length depends on how the leaf lies, and
    the line is moved from the centres of the edge pixels to their outer side.
    """
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    points = max(contours, key=len)[::-1, 0].astype(float)
    if len(points) < 8:
        (left, top), (right, bottom) = points.min(axis=0) - 0.5, points.max(axis=0) + 0.5
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
    points = smooth(points, _STAIRCASE_SIGMA_PX)
    return np.asarray(points + 0.5 * normals(points))


def smooth(outline: Array, sigma: float) -> Array:
    """A Gaussian blur along a closed sequence; `sigma` counts points."""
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
    """Unit vectors that point out of the shape."""
    dx, dy = (started_at(outline, 1) - started_at(outline, -1)).T
    return np.asarray(np.column_stack([dy, -dx]) / np.maximum(np.hypot(dx, dy), 1e-12)[:, None])


def as_complex(outline: Points) -> Array:
    return np.array(outline, float, order="C").view(complex)[:, 0]


def as_points(values: Array) -> Points:
    return np.column_stack([values.real, values.imag])


def steps(outline: Points) -> Vector:
    """The distance from each point to the next."""
    return np.asarray(np.abs(as_complex(started_at(outline, 1) - outline)))


def perimeter(outline: Points) -> float:
    return float(steps(outline).sum())


def area(outline: Points) -> float:
    """The enclosed area; negative if the outline runs the wrong way round."""
    return float(_cross_products(outline).sum() / 2)


def centroid(outline: Points) -> Vector:
    """The centre of the enclosed area."""
    cross = _cross_products(outline)
    if abs(cross.sum()) < 1e-9:
        return np.asarray(outline.mean(axis=0))
    return np.asarray(cross @ (outline + started_at(outline, 1)) / (3 * cross.sum()))


def convex_hull(outline: Points) -> Points:
    return outline[np.sort(cv2.convexHull(outline.astype(np.float32), returnPoints=False).ravel())]


def diameter(outline: Points) -> float:
    """The greatest distance between two of its points."""
    hull = as_complex(convex_hull(outline))
    return float(np.abs(hull[:, None] - hull).max())


def resample(outline: Points, count: int) -> Points:
    """`count` points evenly spaced by arc length, from the same starting point."""
    travelled = np.concatenate([[0], np.cumsum(steps(outline))])
    closed = as_complex(np.vstack([outline, outline[:1]]))
    stops = np.linspace(0, travelled[-1], count, endpoint=False)
    return as_points(np.interp(stops, travelled, closed))


def mirror(outline: Points) -> Points:
    """The leaf on its other face, still clockwise and from the same starting point."""
    return np.asarray(started_at(outline[::-1], -1) * (1, -1))


def _cross_products(outline: Points) -> Vector:
    x, y = outline.T
    return np.asarray(x * started_at(y, 1) - started_at(x, 1) * y)
