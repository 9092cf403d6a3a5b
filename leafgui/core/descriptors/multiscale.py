"""A blade's outline at every scale, from its teeth to its lobes.

No number depends on the leaf's pose, size or face. Roots and logarithms make each vary about
as much in one species as in another, which the learned distance assumes.
"""

import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.descriptors import rings
from leafgui.core.geometry import outline as outlines

_FINE_POINTS, _COARSE_POINTS = 1024, 256
_FINE_SPANS = np.array([2, 4, 8, 16])
_COARSE_SPANS = np.array([4, 8, 16, 32, 48, 64, 96])
_BLURS = 1 / np.array([[600], [250], [150], [80], [35]])
_SMOOTH, _TOOTHLESS = 1, 3  # Rows of the blurs.
# For each blur, a turn from one point to the next that is clearly more than noise, in radians.
_CLEAR_TURNS = 1 / np.array([[15], [50], [120], [200], [400]])
_SHARES = np.array([0, 0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98, 1])
_BAND_EDGES = np.array([2, 4, 6, 9, 13, 18, 25, 35, 50, 70, 100, 140, 200, 280])
_DIRECTIONS = np.exp(2j * np.pi * np.arange(64) / 64)
# Places along one side of a coarse ring, from the tip to the base.
_STATIONS = np.array([0, 3, 7, 12, 20, 30, 42, 56, 72, 86, 98, 108, 116, 121, 125, 128])
_STRETCHES = np.array([0, 21, 43, 64, 85, 107, 128])


def multiscale(outline: Points) -> Vector:
    """The shape features of an outline (n, 2), as a vector of fixed length with no units.

    They are quantiles, spectra and tip-to-base profiles of its curvature at several scales, its
    convexity defects, its radii and its local thickness. They are invariant to translation,
    rotation, scale, starting point and reflection, up to sampling.
    """
    fine = rings.ring_of(outline, _FINE_POINTS)
    blurs = rings.blurred(fine, _BLURS)
    coarse, places = rings.respaced(blurs[_SMOOTH], _COARSE_POINTS)
    tip = rings.tip_weights(coarse)
    parts = [
        *_margin(fine, blurs),
        *_waves(blurs),
        *_lobes(coarse, tip),
        *_bays(coarse, tip),
        *_mass(coarse),
        *_thickness(coarse),
        *_half_outline(coarse, tip),
        *_teeth_along(fine, blurs[_TOOTHLESS], places, tip),
    ]
    return np.concatenate([np.ravel(part) for part in parts])


def _margin(fine: Array, blurs: Array) -> list[Array]:
    """How sharp, deep and frequent the teeth are."""
    turns, slack = rings.bends(fine, _FINE_SPANS)
    lengths = np.log(rings.length(np.vstack([fine, blurs])) + rings.TINY)
    spectrum = np.abs(np.fft.fft(fine, norm="forward"))
    return [
        np.arcsinh(4 * _quantiles(turns)),
        np.log(_quantiles(slack)[:, 4:] + 0.002),
        _bands(_amplitudes(turns[1]), floor=0.005),
        _bands(np.hypot(spectrum, np.roll(spectrum[::-1], 1)), floor=0.00015),
        np.log(np.maximum(-np.diff(lengths), 0) + 0.003),
    ]


def _waves(blurs: Array) -> list[Array]:
    """At each blur: how many waves are left, how far they turn back, and how high they were."""
    steps = np.diff(blurs, append=blurs[:, :1])
    turns = np.angle(steps * np.roll(steps, 1, axis=1).conj())
    sides = np.tanh(turns / _CLEAR_TURNS)
    heights = np.abs(
        (np.diff(blurs, axis=0) * rings.unit(steps[1:] + np.roll(steps[1:], 1, axis=1)).conj()).imag
    )
    return [
        np.log1p(np.abs(np.diff(sides, append=sides[:, :1])).sum(axis=1) / 4),
        np.log(np.maximum(-turns, 0).sum(axis=1) + 0.3),
        np.log(_quantiles(heights)[:, 3:7] + 3e-4),
    ]


def _lobes(ring: Array, tip: Vector) -> list[Array]:
    """How the outline turns over longer reaches: how much, how often and where."""
    turns, slack = rings.bends(ring, _COARSE_SPANS)
    return [
        np.arcsinh(2 * _quantiles(turns)),
        np.sqrt(_quantiles(slack) + 0.001),
        np.sqrt(_amplitudes(turns[:4])[:, 1:9] + 0.005),
        np.arcsinh(2 * _from_tip(turns[:4], tip, 1 / 140).real[:, _STATIONS]),
    ]


def _bays(ring: Array, tip: Vector) -> list[Array]:
    """The convex hull, and how far the outline falls inside it."""
    reaches = np.outer(ring * rings.unit(ring[0]).conj(), _DIRECTIONS).real
    support = reaches.max(axis=0)
    depths = (support - reaches).min(axis=1)
    widths = support.reshape(2, -1).sum(axis=0)
    hull_area = abs(outlines.area(outlines.convex_hull(outlines.as_points(ring))))
    return [
        np.log([max(hull_area - 1, 0) + 0.01, widths.mean() + 0.01]),
        np.log(_quantiles(depths)[3:] + 0.01),
        np.log(_quantiles(widths)[::2] + 0.01),
        np.sqrt(_amplitudes(support)[1:9] + 0.001),
        np.arcsinh(8 * _from_tip(depths, tip, 1 / 140).real[_STATIONS]),
    ]


def _mass(ring: Array) -> list[Array]:
    """How the blade lies round its centre. Moments of the area care little for narrow slits."""
    radii = np.abs(ring)
    wedges = (ring.conj() * (np.roll(ring, -1) - np.roll(ring, 1))).imag
    moments = np.abs([wedges, wedges * radii**2] @ np.vander(rings.unit(ring), 13, increasing=True))
    symmetries = [rings.symmetry(signal).max() for signal in (ring, rings.headings(ring))]
    return [
        np.log(_quantiles(radii) + 0.1),
        np.sqrt(_amplitudes(radii)[1:13] + 0.001),
        np.sqrt(moments[:, 1:] / (moments[:, :1] + 0.001) + 0.005),
        np.log(1.003 - np.array(symmetries)),
    ]


def _thickness(ring: Array) -> list[Array]:
    """The largest circles that touch each point from inside and from outside."""
    points, inwards = ring[::2], 1j * rings.headings(ring)[::2]
    chords = ((points - points[:, None]) * inwards.conj()[:, None]).astype(np.complex64)
    curvatures = 2 * chords.real / (chords.real**2 + chords.imag**2 + 0.001)
    inside, outside = curvatures.max(axis=1), -curvatures.min(axis=1)
    return [np.log(_quantiles(inside) + 0.5), np.log(_quantiles(outside)[2:] + 1)]


def _half_outline(ring: Array, tip: Vector) -> list[Array]:
    """The mean of the two sides, laid along the line from base to tip."""
    axes = rings.unit(ring - np.roll(ring, len(ring) // 2))
    laid = np.fft.ifft(np.fft.fft(ring) * np.fft.fft(tip * axes).conj())
    side = (laid[_STATIONS] + laid[-_STATIONS].conj()) / 2
    return [side.real, np.log(np.abs(side.imag[1:-1]) + 0.03)]


def _teeth_along(fine: Array, toothless: Array, places: Array, tip: Vector) -> list[Array]:
    """Where between tip and base the teeth are, and which way they lean."""
    turns, _ = rings.bends(fine, _FINE_SPANS[1:3])
    slopes = rings.unit(np.roll(fine, -1) - np.roll(fine, 1)) * rings.headings(toothless).conj()
    signals = np.vstack([np.abs(turns[0]), np.maximum(-turns, 0), slopes.imag**3])
    thinned = outlines.smooth(signals.T, 2).T[:, places]
    profiles = _from_tip(thinned, tip, 1 / 40)
    return [
        np.log(np.maximum(profiles[:-1, _STRETCHES].real, 0) + 0.01),
        np.arcsinh(100 * profiles[-1, _STRETCHES[1:-1]].imag),
    ]


def _from_tip(signals: Array, tip: Vector, blur: float) -> Array:
    """Signals restarted at the tip: the two sides' mean, plus i times half their difference."""
    kernel = np.fft.rfft(tip).conj()
    kernel *= np.exp(-2 * (np.pi * blur * np.arange(len(kernel))) ** 2)
    one_side = np.fft.irfft(np.fft.rfft(signals) * kernel)
    other_side = one_side[..., -np.arange(len(tip))]
    return np.asarray((one_side + other_side + 1j * (one_side - other_side)) / 2)


def _quantiles(signals: Array) -> Array:
    return np.sort(signals)[..., np.rint(_SHARES * (signals.shape[-1] - 1)).astype(int)]


def _amplitudes(signals: Array) -> Array:
    return np.abs(np.fft.rfft(signals, norm="forward"))


def _bands(amplitudes: Vector, floor: float) -> Vector:
    """The logarithm of each band's amplitude. The floor hides the staircase of pixels."""
    return np.asarray(np.log(np.add.reduceat(amplitudes**2, _BAND_EDGES)[:-1] + floor**2) / 2)
