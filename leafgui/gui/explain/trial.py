"""What a teacher has tried in a lesson. It lives here alone, and never reaches a page's work."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from leafgui.core.arrays import Point
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.region_moments import HU


class Knob(StrEnum):
    """A field of a `Trial`."""

    LEVEL = auto()
    TOLERANCE = auto()
    SEED = auto()
    SERIES = auto()
    RIVAL = auto()
    DEGREES = auto()
    PERCENT = auto()
    STROKE = auto()
    OWN_PICTURE = auto()
    REGION = auto()
    MOMENTS = auto()


@dataclass(frozen=True)
class Trial:
    """None leaves the choice to the step. Points are in shares of what was clicked or drawn on."""

    level: int | None = None
    tolerance: int | None = None
    seed: Point | None = None
    series: str = FOURIER.key
    rival: int = 0
    degrees: int = 0
    percent: int = 100
    stroke: tuple[Point, ...] = ()
    own_picture: bool = False
    region: int = 0
    moments: str = HU.key

    def only(self, knobs: Iterable[Knob]) -> "Trial":
        """With every other knob as it was at the start."""
        return Trial(**{knob.value: getattr(self, knob) for knob in knobs})

    def without(self, knobs: Iterable[Knob]) -> "Trial":
        return self.only(set(Knob).difference(knobs))
