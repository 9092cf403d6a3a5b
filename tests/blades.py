"""The outlines of the leaves that Leafgui draws."""

from dataclasses import replace

import numpy as np

from leafgui.core.arrays import Points
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.painting import coverage, framed
from leafgui.core.drawn.pictures import chance_for
from leafgui.core.drawn.shapes import grow
from leafgui.core.geometry.outline import trace

_TRACED_LENGTH_PX = 800  # Outlines are traced at one size, so that their shape ignores length.


def blade_outline(kind: str, seed: int = 0, length_px: float = 400) -> Points:
    """The outline of a blade without its stalk, tip up and `length_px` high."""
    leaf = grow(KINDS[kind], chance_for(kind, seed), _TRACED_LENGTH_PX)
    leaf, width, height = framed(replace(leaf, stalks=[]), margin_px=2)
    outline = trace(coverage(leaf.blades, width, height) > 0.5)
    return np.asarray((outline - outline.min(axis=0)) * length_px / np.ptp(outline[:, 1]))
