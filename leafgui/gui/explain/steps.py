"""The steps of the lesson, in order."""

from collections.abc import Callable
from dataclasses import dataclass

from leafgui.gui.explain import experiments, finding, naming
from leafgui.gui.explain.slide import Slide, Subject


@dataclass(frozen=True)
class Step:
    """`frame_ms` is the pace of one that plays, and `slider` names what its frames count."""

    title: str
    make: Callable[[Subject], Slide]
    slider: str = ""
    frame_ms: int = 0


NEAREST = Step("Nearest", naming.nearest)
GROW = Step("Grow", experiments.grow, "Growth", frame_ms=40)
REBUILD = Step("Rebuild", experiments.rebuild, "Detail", frame_ms=220)
TURN = Step("Turn", experiments.turn)

STEPS = (
    Step("Picture", finding.picture),
    Step("Grey", finding.grey),
    Step("Threshold", finding.threshold),
    Step("Mask", finding.mask),
    Step("Boundary", finding.boundary),
    Step("Pose", naming.pose),
    Step("Descriptor", naming.numbers),
    NEAREST,
    GROW,
    REBUILD,
    TURN,
)
