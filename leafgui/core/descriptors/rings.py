"""Outlines as rings: complex points, evenly spaced, round the origin and at unit area."""

import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.geometry import outline as outlines

TINY = 1e-9


def ring_of(outline: Points, count: int) -> Array:
    """An outline (n, 2) as a ring (count,), which is invariant to translation and scale.

    It starts farthest from the centroid, so that every pose of a leaf gives the same points.
    """
    centred = outline - outlines.centroid(outline)
    started = outlines.started_at(centred, np.abs(outlines.as_complex(centred)).argmax())
    points = outlines.as_complex(outlines.resample(started, count))
    return np.asarray(points / np.sqrt(max(abs(outlines.area(centred)), TINY)))


def respaced(ring: Array, count: int) -> tuple[Array, Array]:
    """Evenly spaced points (count,) from the same start, and the nearest old index to each."""
    closed = np.append(ring, ring[0])
    travelled = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    stops = np.linspace(0, travelled[-1], count, endpoint=False)
    places = np.rint(np.interp(stops, travelled, np.arange(len(closed)))).astype(int)
    return np.interp(stops, travelled, closed), places % len(ring)


def blurred(ring: Array, sigmas: float | Array) -> Array:
    """A Gaussian blur along a ring (n,), with `sigmas` as shares of its length.

    One sigma gives (n,), and a column (scales, 1) of them gives the scale space (scales, n).
    """
    harmonics = np.fft.fftfreq(len(ring), 1 / len(ring))
    return np.fft.ifft(np.fft.fft(ring) * np.exp(-2 * (np.pi * sigmas * harmonics) ** 2))


def length(rings: Array) -> Array:
    """The perimeters (...) of rings (..., n)."""
    return np.asarray(np.abs(np.diff(rings, append=rings[..., :1])).sum(axis=-1))


def headings(ring: Array) -> Array:
    """The unit tangents (n,) of a ring, as complex numbers."""
    return unit(outlines.started_at(ring, 2) - outlines.started_at(ring, -2))


def unit(values: Array) -> Array:
    """Complex numbers scaled to a modulus of 1. Zero stays zero."""
    return np.asarray(values / (np.abs(values) + TINY))


def bends(ring: Array, spans: Array) -> tuple[Array, Array]:
    """The turning angles, and the shares of each arc that its chord saves, both as (spans, n).

    Each arc reaches a span of points to either side. Angles are in radians, and negative where the
    margin is hollow. Both are invariant to translation, rotation and scale.
    """
    places, reach = np.arange(len(ring)), spans[:, None]
    ahead = ring.take(places + reach, mode="wrap") - ring
    behind = ring - ring.take(places - reach, mode="wrap")
    arcs = 2 * reach * length(ring) / len(ring) + TINY
    return np.angle(ahead * behind.conj()), np.maximum(1 - np.abs(ahead + behind) / arcs, 0)


def symmetry(signal: Array) -> Vector:
    """The mirror symmetry (n,), from 0 to 1, about the axis through each point of a ring.

    `signal` (n,) is the ring or its headings, and n is even. One circular convolution scores every
    axis at once.
    """
    spectrum = np.fft.fft(signal - signal.mean())
    fits = np.abs(np.fft.ifft(spectrum**2)) * len(signal) / (np.sum(np.abs(spectrum) ** 2) + TINY)
    return np.asarray(np.tile(fits[::2], 2))


def tip_weights(ring: Array) -> Vector:
    """How likely each point is to be the tip: on the line of symmetry, far out and pointed.

    The weights (n,) sum to 1. Unlike a choice, they change only a little when the leaf does.
    """
    asymmetry = 1.003 - (symmetry(ring) + symmetry(headings(ring))) / 2
    turns, _ = bends(ring, len(ring) // np.array([32, 16, 8]))
    odds = 3 * (turns.sum(axis=0) + 2 * np.abs(ring)) - 4 * np.log(asymmetry)
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum())
