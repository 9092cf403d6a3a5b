"""Fit a small network, and spell it as text."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import numpy as np
from sklearn.neural_network import MLPClassifier

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.segmentation.perceptron import Perceptron, standardised

_STEPS = (0.005,) * 20 + (0.0015,) * 8 + (0.0004,) * 4
_BATCH = 256
_DECAY = 0.03
# Traits are shaken by this share of their spread, since real clutter is never quite as it is drawn.
_JITTER = 0.12


def fit(
    rows: Matrix, classes: Array, weights: Vector, hidden: tuple[int, ...], seed: int
) -> Perceptron:
    rng = np.random.default_rng(seed)
    scaling = np.array([rows.mean(axis=0), rows.std(axis=0) + 1e-3])
    inputs = standardised(rows, scaling).astype(np.float32)
    model = MLPClassifier(
        hidden, alpha=_DECAY, batch_size=_BATCH, random_state=np.random.RandomState(seed)
    )
    for step in _STEPS:
        shaken = inputs + _JITTER * rng.standard_normal(inputs.shape, np.float32)
        model.partial_fit(shaken, classes, weights / weights.mean(), classes=np.unique(classes))
        model._optimizer.learning_rate_init = step  # scikit-learn has no schedule for Adam.
    return Perceptron(
        scaling, tuple(map(np.vstack, zip(model.coefs_, model.intercepts_, strict=True)))
    )


def write_networks(module: ModuleType, **networks: Perceptron | Sequence[Perceptron]) -> None:
    """Rewrite a module of weights. Its docstring stays, with its credit for the data."""
    constants = (f"{name} = {_as_literal(each)}\n" for name, each in networks.items())
    Path(module.__file__).write_text("\n".join([f'"""{module.__doc__}"""\n', *constants]), "utf-8")


def _as_literal(network: Perceptron | Sequence[Perceptron]) -> str:
    """A string that `Perceptron.unpacked` reads, or a tuple of them."""
    if isinstance(network, Perceptron):
        return f'"""\\\n{network.packed()}\n"""'
    return "(\n" + "".join(f"    {_as_literal(each)},\n" for each in network) + ")"
