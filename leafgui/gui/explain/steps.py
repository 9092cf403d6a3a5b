"""The steps of each lesson, in order."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from leafgui.gui.explain import appearance, experiments, finding, keywords, naming
from leafgui.gui.explain.slide import Slide
from leafgui.gui.explain.trial import Knob, Trial

S = TypeVar("S")


@dataclass(frozen=True)
class Step(Generic[S]):
    """It is given its subject and the trial of its `knobs`; those `unseen` have no control here.

    `frame_ms` is the pace of one that plays, and `slider` names what its frames count.
    """

    title: str
    make: Callable[[S, Trial], Slide]
    knobs: tuple[Knob, ...] = ()
    slider: str = ""
    frame_ms: int = 0
    unseen: tuple[Knob, ...] = ()


NAME = Step("Name", naming.name)
DRAW = Step("Draw", naming.sketch, (Knob.STROKE,))
APPEARANCE = Step("Appearance", appearance.attention)

LEAVES: tuple[Step[Any], ...] = (
    Step("Picture", finding.picture),
    Step("Grey", finding.grey),
    Step("Threshold", finding.threshold, (Knob.LEVEL,)),
    Step("Grow", experiments.grow, (Knob.TOLERANCE, Knob.SEED), "Growth", frame_ms=40),
    Step("Mask", finding.mask),
    Step("Boundary", finding.boundary),
    Step("Pose", naming.pose),
    Step("Descriptor", naming.numbers, (Knob.SERIES,)),
    Step("Rebuild", experiments.rebuild, (Knob.SERIES,), "Detail", frame_ms=220),
    Step("Turn", experiments.turn, (Knob.SERIES, Knob.DEGREES, Knob.PERCENT)),
    Step("Nearest", naming.nearest, (Knob.SERIES, Knob.RIVAL)),
    APPEARANCE,
    NAME,
    DRAW,
)

_PARTING = Knob.OWN_PICTURE, Knob.TOLERANCE, Knob.REGION
_DESCRIBING = *_PARTING, Knob.MOMENTS, Knob.DEGREES
_PARTED = Knob.OWN_PICTURE, Knob.TOLERANCE

KEYWORDS: tuple[Step[Any], ...] = (
    Step("Regions", keywords.regions, _PARTING),
    Step("Moments", keywords.moments, _DESCRIBING, unseen=_PARTED),
    Step("Network", keywords.network, _DESCRIBING, "Signal", frame_ms=50, unseen=_PARTED),
    Step("Scores", keywords.scores, _DESCRIBING, unseen=_PARTED),
    Step("Annotation", keywords.annotation, (*_PARTED, Knob.MOMENTS)),
)

LESSONS = {"Leaves": LEAVES, "Keywords": KEYWORDS}
