"""The machines that a quiz can be played against."""

from dataclasses import dataclass

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.descriptors.region_moments import HU
from leafgui.core.descriptors.zernike import ZERNIKE


@dataclass(frozen=True)
class Strength:
    """With `appearance` None, that model joins in wherever it can."""

    key: str
    title: str
    descriptor: Descriptor
    appearance: bool | None = None

    @property
    def needs_colour(self) -> bool:
        return self.descriptor.needs_colour or bool(self.appearance)


LADDER = {
    "Beginner": Strength(HU.key, HU.title, HU),
    "Student": Strength(ZERNIKE.key, ZERNIKE.title, ZERNIKE),
    "Botanist": Strength(FOURIER.key, FOURIER.title, FOURIER),
    "Expert": Strength("combined-outline", COMBINED.title, COMBINED, appearance=False),
    "Champion": Strength(
        "combined-appearance", f"{COMBINED.title} with appearance", COMBINED, appearance=True
    ),
}
"""What a teacher is offered, the weakest first."""

STRENGTHS = {key: Strength(key, each.title, each) for key, each in DESCRIPTORS.items()} | {
    each.key: each for each in LADDER.values()
}
