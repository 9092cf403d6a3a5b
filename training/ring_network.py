"""Fit the network of `core/herbivory/cuts.py`, by backpropagation with Adam."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import Array, Matrix
from leafgui.core.herbivory.cuts import STRIDES
from leafgui.core.segmentation.perceptron import Perceptron, standardised

_WIDTH, _RINGS_AT_ONCE, _EPOCHS = 32, 8, 5
_STEP, _WARMING, _DECAY = 0.004, 100, 0.03


def fit_ring_network(
    clues: Sequence[Matrix], is_cut: Sequence[Array], rng: Generator, epochs: int = _EPOCHS
) -> Perceptron:
    """From each ring's clues (n, inputs), and which of its points (n,) were cut."""
    sample = np.vstack(clues[::10])
    scaling = np.array([sample.mean(axis=0), sample.std(axis=0) + 1e-3])
    inputs = [standardised(each, scaling) for each in clues]
    shapes = [(sample.shape[1], _WIDTH), *[(3 * _WIDTH, _WIDTH)] * len(STRIDES), (_WIDTH, 1)]
    layers = [rng.normal(0, 0.5 / n**0.5, (n + 1, m)).astype(np.float32) for n, m in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    order = np.concatenate([rng.permutation(len(clues)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _RINGS_AT_ONCE)
    for done, batch in enumerate(batches, 1):
        slopes = _gradients(layers, [inputs[i] for i in batch], [is_cut[i] for i in batch])
        step = _STEP * min(done / _WARMING, 1, 1.5 * (1 - done / len(batches)))
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / done) * (slope**2 - square)
            layer -= step * (mean / (np.sqrt(square) + 1e-8) + _DECAY * layer)
    return Perceptron(scaling, tuple(layers))


def _gradients(layers: list[Matrix], rings: list[Matrix], is_cut: list[Array]) -> list[Matrix]:
    """Of the cross-entropy. The rings are stacked, and each point's neighbours are in its own."""
    counts = np.array([len(ring) for ring in rings])
    start, count = np.repeat(np.cumsum(counts) - counts, counts), np.repeat(counts, counts)
    place = np.arange(len(start)) - start
    (first, *hidden, last), rows = layers, np.vstack(rings)

    values, passed = rows @ first[:-1] + first[-1], []
    for layer, stride in zip(hidden, STRIDES, strict=True):
        behind, ahead = start + (place - stride) % count, start + (place + stride) % count
        around = values.take(np.column_stack([behind, start + place, ahead]), axis=0)
        around = around.reshape(len(rows), -1)
        added = np.maximum(around @ layer[:-1] + layer[-1], 0)
        passed.append((layer, around, added > 0, behind, ahead))
        values = values + added

    chances = 0.5 + 0.5 * np.tanh((values @ last[:-1] + last[-1]) / 2)
    error = (chances - np.concatenate(is_cut)[:, None]) / len(rows)
    slopes, error = [_slope(values, error)], error * last[:-1].T
    for layer, around, active, behind, ahead in reversed(passed):
        through = error * active
        slopes.append(_slope(around, through))
        from_behind, own, from_ahead = (through @ part.T for part in np.split(layer[:-1], 3))
        error += own + from_behind.take(ahead, axis=0) + from_ahead.take(behind, axis=0)
    return [_slope(rows, error), *reversed(slopes)]


def _slope(inputs: Matrix, error: Matrix) -> Matrix:
    return np.vstack([inputs.T @ error, np.ones(len(error), np.float32) @ error])
