"""Which parts of a picture matter to the appearance model, found by hiding each in turn."""

import numpy as np

from leafgui.core.appearance.network import Network
from leafgui.core.arrays import RGB, Mask, Matrix
from leafgui.core.task import Task

GRID = 16
"""Patches along each side of a portrait of `OBJECT_PX`."""

_HIDDEN_PATCHES = 6


def reliance(network: Network, square: RGB, shown: Mask, task: Task) -> Matrix:
    """How far the class token moves when each patch is hidden, as (GRID, GRID) from 0 to 1.

    Only the patches that are `shown` (GRID, GRID) are ever given to the network. They are hidden
    in overlapping clumps, after Zeiler and Fergus (2014), and a patch has the mean of its clumps.
    The clumps are of one size, or the middle would seem to matter most for having more to hide.
    """
    whole = network.tokens(square, shown.ravel())[0]
    places = np.argwhere(shown)
    moves, counts = np.zeros((2, GRID, GRID))
    centres = places[places.sum(axis=1) % 2 == 0]
    for centre in task.track("Hiding each part", centres, len(centres)):
        nearest = np.argsort(np.linalg.norm(places - centre, axis=1), kind="stable")
        clump, left = tuple(places[nearest[:_HIDDEN_PATCHES]].T), shown.copy()
        left[clump] = False
        if left.any():
            moves[clump] += np.linalg.norm(network.tokens(square, left.ravel())[0] - whole)
            counts[clump] += 1
    means = moves / np.maximum(counts, 1)
    return np.asarray(means / max(means.max(), 1e-9))
