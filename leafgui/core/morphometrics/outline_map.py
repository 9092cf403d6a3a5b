"""The principal components of aligned outlines."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.evaluation.shape_map import ShapeMap
from leafgui.core.morphometrics.aligned import POINTS


def map_of(groups: Sequence[str], outlines: Array) -> ShapeMap:
    """The map of two or more aligned outlines (leaves, 128, 2), each in one of the `groups`."""
    from_tip = outlines[:, (POINTS // 2 - np.arange(POINTS)) % POINTS] * (1, -1)
    centred = (from_tip - from_tip.mean(axis=1, keepdims=True)).reshape(len(outlines), -1)
    return ShapeMap.of(groups, centred / np.linalg.norm(centred, axis=1, keepdims=True))
