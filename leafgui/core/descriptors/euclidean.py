"""The straight distance between rows of values, and the mean under it."""

import numpy as np

from leafgui.core.arrays import Matrix, Vector


def distances(query: Vector, references: Matrix, **_: object) -> Vector:
    return np.asarray(np.linalg.norm(references - query, axis=1))


def mean(rows: Matrix, **_: object) -> Vector:
    return np.asarray(rows.mean(axis=0))
