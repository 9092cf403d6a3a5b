"""Fit the three networks to the lessons."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.segmentation.clutter import REASONS, Judges
from leafgui.core.segmentation.company import in_company
from training.examples import UNKNOWN, Lesson
from training.networks import fit
from training.pages import LEAF

_PANEL = 4


def fit_judges(lessons: Sequence[Lesson], seed: int) -> Judges:
    kinds = np.concatenate([lesson.kinds for lesson in lessons])
    weights = np.concatenate([_weights(lesson) for lesson in lessons])
    known, named = kinds != UNKNOWN, np.isin(kinds, REASONS)
    leafy = kinds[known] == LEAF
    traits = np.vstack([lesson.page.traits for lesson in lessons])
    seeds = range(_PANEL * seed, _PANEL * (seed + 1))
    alone = fit(traits[known], leafy, weights[known], (40, 16), seed)
    rows = np.vstack([in_company(each.page, alone.chances(each.page.traits)) for each in lessons])
    reasons = np.array([REASONS.index(kind) for kind in kinds[named]])
    return Judges(
        alone,
        tuple(fit(rows[known], leafy, weights[known], (32, 12), each) for each in seeds),
        fit(rows[named], reasons, weights[named], (32,), seed),
    )


def _weights(lesson: Lesson) -> Vector:
    """Fifty of a kind on one page teach less than fifty pages do, and a speck less than a ruler."""
    _, kinds, counts = np.unique(lesson.kinds, return_inverse=True, return_counts=True)
    return np.asarray(
        np.clip(lesson.page.columns("size")[:, 0] - 2.5, 1, 5) / np.sqrt(counts[kinds])
    )
