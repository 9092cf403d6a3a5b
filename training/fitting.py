"""Fit the three networks to the lessons, and spell them as a Python module."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.segmentation.clutter import REASONS, Judges
from leafgui.core.segmentation.company import in_company
from leafgui.core.segmentation.perceptron import Perceptron, standardised
from training.examples import UNKNOWN, Lesson
from training.pages import LEAF

_STEPS = (0.005,) * 20 + (0.0015,) * 8 + (0.0004,) * 4
_PANEL = 4
_BATCH = 256
_DECAY = 0.03
# Traits are shaken by this share of their spread, since real clutter is never quite as it is drawn.
_JITTER = 0.12
_HEADER = '''"""The weights for `clutter.py`. `python -m training DATA` writes this file.

They were learned from drawn clutter and from Pl@ntLeaves, Porto, the Swedish leaves, Leafsnap and
ETH-80, whose credits and terms are in docs/credits.md. They are code, as the core reads no files.
"""
'''


def fit_judges(lessons: Sequence[Lesson], seed: int) -> Judges:
    kinds = np.concatenate([lesson.kinds for lesson in lessons])
    weights = np.concatenate([_weights(lesson) for lesson in lessons])
    known, named = kinds != UNKNOWN, np.isin(kinds, REASONS)
    leafy = kinds[known] == LEAF
    traits = np.vstack([lesson.page.traits for lesson in lessons])
    seeds = range(_PANEL * seed, _PANEL * (seed + 1))
    alone = _fit(traits[known], leafy, weights[known], (40, 16), seed)
    rows = np.vstack([in_company(each.page, alone.chances(each.page.traits)) for each in lessons])
    reasons = np.array([REASONS.index(kind) for kind in kinds[named]])
    return Judges(
        alone,
        tuple(_fit(rows[known], leafy, weights[known], (32, 12), each) for each in seeds),
        _fit(rows[named], reasons, weights[named], (32,), seed),
    )


def _weights(lesson: Lesson) -> Vector:
    """Fifty of a kind on one page teach less than fifty pages do, and a speck less than a ruler."""
    _, kinds, counts = np.unique(lesson.kinds, return_inverse=True, return_counts=True)
    return np.asarray(
        np.clip(lesson.page.columns("size")[:, 0] - 2.5, 1, 5) / np.sqrt(counts[kinds])
    )


def _fit(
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


def as_module(judges: Judges) -> str:
    panel = "".join(f"    {_as_text(each)},\n" for each in judges.in_company)
    return (
        f"{_HEADER}\nALONE = {_as_text(judges.alone)}\n\nIN_COMPANY = (\n{panel})\n"
        f"\nNAMING = {_as_text(judges.naming)}\n"
    )


def _as_text(network: Perceptron) -> str:
    return f'"""\\\n{network.packed()}\n"""'
