"""A leaf from a line that was drawn by hand."""

import numpy as np

from leafgui.core.analysis import leaf_of
from leafgui.core.arrays import Points
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.leaf import Leaf
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe

PAD_PX = 600
_LEAST_AREA_PX = 0.004 * PAD_PX**2


def sketched_leaf(stroke: Points) -> Leaf | None:
    """The largest shape that a line (n, 2) encloses once its ends are joined, if it is not tiny.

    The line is in shares of a square pad, and the leaf lies in a picture of it of `PAD_PX`.
    """
    if len(stroke) < 3:
        return None
    parts = enclosed_by(stroke.clip(0.01, 0.99) * PAD_PX).filled().parts(_LEAST_AREA_PX)
    if not parts:
        return None
    rgb = np.full((PAD_PX, PAD_PX, 3), 255, np.uint8)
    parts[0].crop(rgb)[parts[0].mask] = 0
    return leaf_of(Picture(rgb), parts[0], Recipe())
