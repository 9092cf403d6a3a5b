"""The course that a margin took across a bite, from the margin beside it and opposite it.

A bridge is its chord plus a sine series. A small network gives the series' coefficients, in a frame
where the chord runs from 0 to 1.
"""

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.herbivory.clues import Rim
from leafgui.core.herbivory.cuts import Stretch
from leafgui.core.segmentation.perceptron import Perceptron

_ALONG = np.linspace(0, 1, 25)
_WAVES = np.sin(np.pi * _ALONG[:, None] * np.arange(1, 6))
_GAIN = 4  # Brings the coefficients near 1, where a network learns best.
_BESIDE = np.array([1, 2, 4, 7, 12, 20])
_LEAST_CHORD, _FARTHEST = 1e-3, 3


def bridge(network: Perceptron, rim: Rim, cut: Stretch) -> Array:
    """Complex points (25,) in the ring's units, from one end of the cut to the other."""
    start, stop = cut.of(rim.ring)[[0, -1]]
    coefficients = network.scores(surroundings(rim, cut)[None])[0].astype(float).view(complex)
    return np.asarray(start + (stop - start) * (_ALONG + _WAVES @ coefficients / _GAIN))


def series_of(arc: Array) -> Vector:
    """The coefficients (10,) of an arc of complex points, as real and imaginary parts in turn."""
    inner = len(_ALONG) - 1
    offsets = (_evenly(arc, len(_ALONG)) - arc[0]) / _chord(arc) - _ALONG
    return np.asarray(_GAIN * 2 / inner * offsets @ _WAVES).view(float)


def surroundings(rim: Rim, cut: Stretch) -> Vector:
    """What the network is shown of one cut."""
    ring, count, edge = rim.ring, len(rim.ring), cut.of(rim.ring)
    chord, middle = _chord(edge), (edge[0] + edge[-1]) / 2
    heading, step = chord / abs(chord), abs(ring[1] - ring[0]) + _LEAST_CHORD
    before = (ring[(cut.start - _BESIDE) % count] - edge[0]) / _BESIDE / step
    after = (ring[(cut.stop + _BESIDE) % count] - edge[-1]) / _BESIDE / step
    last, first = cut.of(rim.partners)[[0, -1]]
    opposite = Stretch(first, first + (last - first) % count).of(rim.reflection)[::-1]
    normal, offset = rim.mirror
    sides = (edge[[0, -1]] * normal.conjugate()).real - offset
    joint = 0 if rim.joint is None else rim.joint - middle
    places = [*before, *after, -middle, joint, opposite[0] - edge[0], opposite[-1] - edge[-1]]
    return np.concatenate(
        [
            np.append(np.array(places) / heading, (normal / heading) ** 2).view(float),
            *(
                series_of(arc).clip(-_FARTHEST * _GAIN, _FARTHEST * _GAIN)
                for arc in (edge, opposite)
            ),
            [np.log(abs(chord)), np.log(len(edge)), np.log(len(opposite) / len(edge))],
            [*np.abs(sides), np.sign(sides.prod())],
            rim.habit,
        ]
    )


def _chord(arc: Array) -> complex:
    chord = complex(arc[-1] - arc[0])
    return chord if abs(chord) > _LEAST_CHORD else _LEAST_CHORD


def _evenly(arc: Array, count: int) -> Array:
    """The arc's own points are evenly spaced already."""
    return np.asarray(np.interp(np.linspace(0, len(arc) - 1, count), np.arange(len(arc)), arc))
