"""Which stretches of an outline were cut, by a small convolutional network that runs round it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.segmentation.perceptron import Perceptron, standardised

STRIDES = 1, 2, 4, 8, 16, 32, 3, 1
"""How far each hidden layer looks to either side, in points of the ring."""

_FEWEST_POINTS = 3


@dataclass(frozen=True)
class Stretch:
    """The points of a ring between two sound ones. `stop` may count on past the ring's end."""

    start: int
    stop: int

    def of(self, values: Array) -> Array:
        """Its part of the values (n, ...) round the ring, with both ends."""
        return values[np.arange(self.start, self.stop + 1) % len(values)]


def cut_chances(network: Perceptron, clues: Matrix) -> Vector:
    """For each row of a ring's clues (n, inputs), the probability (n,) that its point was cut.

    Between the first layer and the last, each adds to what it is given (He and others 2016).
    """
    first, *hidden, last = network.layers
    values = standardised(clues, network.scaling) @ first[:-1] + first[-1]
    for layer, around in zip(hidden, _neighbours(len(values)), strict=True):
        added = values.take(around, axis=0).reshape(len(values), -1) @ layer[:-1]
        added += layer[-1]
        values += np.maximum(added, 0, out=added)
    return np.asarray(0.5 + 0.5 * np.tanh((values @ last[:-1, 0] + last[-1, 0]) / 2))


def _neighbours(count: int) -> Array:
    """The indices (layers, count, 3) of the points that each hidden layer sees from each point."""
    reaches = np.multiply.outer(STRIDES, (-1, 0, 1))
    return np.asarray((np.arange(count)[:, None] + reaches[:, None]) % count)


def stretches(is_cut: Array) -> Iterator[Stretch]:
    """The runs in flags (n,) that go round a ring."""
    sound = np.flatnonzero(~is_cut)
    following = np.append(sound[1:], sound[:1] + len(is_cut))
    for place in np.flatnonzero(following - sound > _FEWEST_POINTS):
        yield Stretch(int(sound[place]), int(following[place]))
