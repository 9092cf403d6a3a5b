"""One object found in a picture."""

from dataclasses import dataclass, replace

import numpy as np

from leafgui.core.arrays import Matrix, Points
from leafgui.core.axis.axis import Axis
from leafgui.core.cached import cached_property
from leafgui.core.cutout import Cutout
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.damage import BITE_OR_GAP, Damage
from leafgui.core.pressed import Pressed, moved
from leafgui.core.shape.doubts import measuring_doubts
from leafgui.core.shape.measure import Measurements
from leafgui.core.shape.terms import Keyword, terms_of

CUT_OFF = "cut by the picture’s edge"


@dataclass(frozen=True, eq=False)
class Leaf:
    """`tissue` and `stalk` lie in the picture; `pressed` is free of it and of its perspective.

    `to_crop` is the homography from the one to the other.
    """

    tissue: Region
    stalk: Region | None
    pressed: Pressed
    to_crop: Matrix
    cut_off: bool = False
    doubts: tuple[str, ...] = ()
    """Those that segmentation had about it."""

    @cached_property
    def blade(self) -> Region:
        return self.tissue.without(self.stalk).trimmed() if self.stalk else self.tissue

    @cached_property
    def axis(self) -> Axis:
        """As it lies in the picture. Its lengths remain those of the pressed leaf."""
        axis, back = self.pressed.axis, np.linalg.inv(self.to_crop)
        return replace(axis, line=moved(axis.line, back), sides=moved(axis.sides, back))

    @cached_property
    def damage(self) -> Damage:
        """As it lies in the picture. Its area remains that of the pressed leaf."""
        back = np.linalg.inv(self.to_crop)
        return self.pressed.damage.moved(lambda points: moved(points, back))

    @property
    def cutout(self) -> Cutout:
        return self.pressed.cutout

    @property
    def measurements(self) -> Measurements:
        return self.pressed.measurements

    @property
    def lesion_borders(self) -> list[Points]:
        """As they lie in the picture."""
        lesions, blade = self.pressed.condition.lesions, self.pressed.blade
        borders = lesions.borders(blade.mask.shape) if lesions else []
        back = np.linalg.inv(self.to_crop)
        return [moved(np.add(border, (blade.x, blade.y)), back) for border in borders]

    @cached_property
    def terms(self) -> tuple[Keyword, ...]:
        return terms_of(self.pressed)

    @cached_property
    def flags(self) -> tuple[str, ...]:
        """Why its outline deserves a look."""
        flags = (CUT_OFF, *self.doubts) if self.cut_off else self.doubts
        return (*flags, BITE_OR_GAP) if self.pressed.damage.doubtful else flags

    @property
    def measuring_flags(self) -> tuple[str, ...]:
        """Why its measurements deserve a look, though its name is none the worse for it."""
        return tuple(measuring_doubts(self.pressed))
