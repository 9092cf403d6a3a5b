"""Every setting that turns a picture into leaves."""

from dataclasses import dataclass, replace

from leafgui.core.arrays import Point
from leafgui.core.corrections.correction import Correction
from leafgui.core.corrections.ignoring import IgnoredRegion
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.core.parameters import Parameter, Value, with_values
from leafgui.core.scale import Calibration
from leafgui.core.segmentation.automatic import AUTOMATIC
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.core.segmentation.threshold import THRESHOLD
from leafgui.core.shape.amendments import Amendment

# Every segmentation method. The first is the default.
METHODS = {method.key: method for method in (AUTOMATIC, THRESHOLD, REGION_GROWING)}
DEFAULT_METHOD = next(iter(METHODS))


@dataclass(frozen=True)
class StalkChoice:
    """The leaf that covers `leaf` has its stalk cut at `cut`, or with none keeps it."""

    leaf: Point
    cut: Point | None


@dataclass(frozen=True)
class Recipe:
    """`settings` holds only the method's parameters that were changed."""

    method: str = DEFAULT_METHOD
    settings: tuple[tuple[str, Value], ...] = ()
    seeds: tuple[Point, ...] = ()
    corrections: tuple[Correction, ...] = ()
    keep_stalks: bool = False
    stalks: tuple[StalkChoice, ...] = ()
    calibration: Calibration | None = None
    amendments: tuple[Amendment, ...] = ()
    ignored: tuple[IgnoredRegion, ...] = ()
    taught: tuple[TaughtColour, ...] = ()

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return with_values(METHODS[self.method].parameters, dict(self.settings))

    def differs_only_by_hand(self, other: "Recipe") -> bool:
        """Whether all is the same but what was done by hand, which concerns a few leaves."""
        return self == replace(
            other,
            corrections=self.corrections,
            stalks=self.stalks,
            amendments=self.amendments,
            ignored=self.ignored,
        )

    def segments_as(self, other: "Recipe") -> bool:
        return (self.method, self.settings, self.seeds) == (
            other.method,
            other.settings,
            other.seeds,
        )

    def with_correction(self, correction: Correction) -> "Recipe":
        return replace(self, corrections=(*self.corrections, correction))

    def with_method(self, method: str) -> "Recipe":
        return replace(self, method=method, settings=(), seeds=())

    def with_setting(self, key: str, value: Value) -> "Recipe":
        """Set one of the method's parameters; None returns it to its default."""
        settings = {**dict(self.settings), key: value}
        return replace(self, settings=tuple((k, v) for k, v in settings.items() if v is not None))
