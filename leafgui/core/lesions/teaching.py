"""Colours that the user has called healthy or diseased. They hold for any leaf on any page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Mask, Point, Vector
from leafgui.core.geometry.morphology import dilated, disc
from leafgui.core.lesions.colours import difference, lab_of
from leafgui.core.picture import Picture

_REACH, _LEAST_REACH = 0.55, 8
_CLICK_PX = _FRINGE_PX = 2


@dataclass(frozen=True)
class TaughtColour:
    lab: tuple[float, float, float]
    diseased: bool

    def __post_init__(self) -> None:
        if len(self.lab) != 3 or not np.isfinite(self.lab).all():
            raise ValueError("A colour is three numbers.")

    @classmethod
    def at(cls, picture: Picture, point: Point, *, diseased: bool) -> "TaughtColour":
        """The median colour round a point of the picture."""
        x, y = (slice(max(0, round(v) - _CLICK_PX), round(v) + _CLICK_PX + 1) for v in point)
        lightness, a, b = np.median(lab_of(picture.rgb[y, x]), axis=(0, 1)).tolist()
        return cls((round(lightness, 1), round(a, 1), round(b, 1)), diseased)

    def reach(self, healthy: Vector) -> float:
        """A little over halfway to a blade's own `healthy` colour."""
        return max(_LEAST_REACH, _REACH * float(self.gaps(healthy)))

    def gaps(self, lab: Array) -> Array:
        return difference(lab, np.array(self.lab, np.float32))


def is_taught(lab: Array, healthy: Vector, taught: Sequence[TaughtColour]) -> Mask:
    """For colours (n, 3), whether any taught colour reaches them."""
    reached = np.zeros(len(lab), bool)
    for colour in taught:
        reached |= colour.gaps(lab) <= colour.reach(healthy)
    return reached


def as_taught(found: Mask, lab: Array, healthy: Vector, taught: Sequence[TaughtColour]) -> Mask:
    """The `found` mask (height, width), overruled where a taught colour reaches `lab`.

    Where several reach a pixel the nearest decides, and of two that are equal, the later.
    """
    diseased, nearest = found.copy(), np.full(found.shape, np.inf, np.float32)
    for colour in taught:
        gaps = colour.gaps(lab)
        claimed = gaps <= np.minimum(nearest, colour.reach(healthy))
        diseased[claimed], nearest[claimed] = colour.diseased, gaps[claimed]
    # The blurred fringe of a patch goes with it.
    cleared = dilated(found & ~diseased, disc(_FRINGE_PX))
    return np.asarray(diseased & ~(cleared & np.isinf(nearest)))
