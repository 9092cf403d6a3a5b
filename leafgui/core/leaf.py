"""One object found in a picture."""

from dataclasses import dataclass

from leafgui.core.cutout import Cutout
from leafgui.core.region import Region


@dataclass(frozen=True, eq=False)
class Leaf:
    """`tissue` lies in the picture; `cutout` is what descriptors see."""

    tissue: Region
    cutout: Cutout

    @property
    def area_mm2(self) -> float | None:
        mm_per_px = self.cutout.mm_per_px
        return self.tissue.area_px * mm_per_px**2 if mm_per_px else None
