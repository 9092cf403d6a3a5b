"""Averages that are taken thousands of times on a page."""

import numpy as np

from leafgui.core.arrays import Array, Vector


def median(values: Array) -> float:
    """Of values (n,); of an even number, the upper one. Several times as quick as NumPy's."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def medians(rows: Array) -> Vector:
    """The `median` of each column (k,) of rows (n, k)."""
    return np.sort(rows.T)[:, len(rows) // 2]
