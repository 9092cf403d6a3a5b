"""Outlines as rings: complex points, evenly spaced, round the origin and at unit area."""

import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.geometry import outline as outlines

TINY = 1e-9


def ring_of(outline: Points, count: int) -> Array:
    """It starts farthest from the centre, so that every pose of a leaf gives the same points."""
    centred = outline - outlines.centroid(outline)
    started = outlines.started_at(centred, np.abs(outlines.as_complex(centred)).argmax())
    points = outlines.as_complex(outlines.resample(started, count))
    return np.asarray(points / np.sqrt(max(abs(outlines.area(centred)), TINY)))


def respaced(ring: Array, count: int) -> tuple[Array, Array]:
    """`count` evenly spaced points from the same start, and the nearest old point to each."""
    closed = np.append(ring, ring[0])
    travelled = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    stops = np.linspace(0, travelled[-1], count, endpoint=False)
    places = np.rint(np.interp(stops, travelled, np.arange(len(closed)))).astype(int)
    return np.interp(stops, travelled, closed), places % len(ring)


def blurred(ring: Array, sigmas: float | Array) -> Array:
    """A Gaussian blur along the ring, by shares of its length; a column of them gives rows."""
    harmonics = np.fft.fftfreq(len(ring), 1 / len(ring))
    return np.fft.ifft(np.fft.fft(ring) * np.exp(-2 * (np.pi * sigmas * harmonics) ** 2))


def length(rings: Array) -> Array:
    return np.asarray(np.abs(np.diff(rings, append=rings[..., :1])).sum(axis=-1))


def headings(ring: Array) -> Array:
    """The direction of travel at each point, as a unit complex number."""
    return unit(outlines.started_at(ring, 2) - outlines.started_at(ring, -2))


def unit(values: Array) -> Array:
    return np.asarray(values / (np.abs(values) + TINY))


def bends(ring: Array, spans: Array) -> tuple[Array, Array]:
    """For each span and point: the turning angle, and the share of the arc that its chord saves."""
    places, reach = np.arange(len(ring)), spans[:, None]
    ahead = ring.take(places + reach, mode="wrap") - ring
    behind = ring - ring.take(places - reach, mode="wrap")
    arcs = 2 * reach * length(ring) / len(ring) + TINY
    return np.angle(ahead * behind.conj()), np.maximum(1 - np.abs(ahead + behind) / arcs, 0)


def symmetry(signal: Array) -> Vector:
    """From 0 to 1 for each point: how well a ring, or its headings, mirrors itself from there."""
    spectrum = np.fft.fft(signal - signal.mean())
    fits = np.abs(np.fft.ifft(spectrum**2)) * len(signal) / (np.sum(np.abs(spectrum) ** 2) + TINY)
    return np.asarray(np.tile(fits[::2], 2))


def tip_weights(ring: Array) -> Vector:
    """How likely each point is to be the tip: on the line of symmetry, far out and pointed.

    Weights, unlike a choice, change only a little when the leaf does.
    """
    asymmetry = 1.003 - (symmetry(ring) + symmetry(headings(ring))) / 2
    turns, _ = bends(ring, len(ring) // np.array([32, 16, 8]))
    odds = 3 * (turns.sum(axis=0) + 2 * np.abs(ring)) - 4 * np.log(asymmetry)
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum())
