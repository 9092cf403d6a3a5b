"""The machines that a quiz can be played against."""

from dataclasses import dataclass
from typing import Any

from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.descriptors.region_moments import HU
from leafgui.core.descriptors.zernike import ZERNIKE
from leafgui.core.models import Model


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

    @property
    def model(self) -> Model[Any] | None:
        """What it cannot play without."""
        partner = self.descriptor.joined_by
        return partner.model if partner and self.appearance else self.descriptor.model


LADDER = {
    "Easy": Strength(HU.key, HU.title, HU),
    "Medium": Strength(ZERNIKE.key, ZERNIKE.title, ZERNIKE),
    "Hard": Strength(FOURIER.key, FOURIER.title, FOURIER),
    "Very hard": Strength("combined-outline", COMBINED.title, COMBINED, appearance=False),
    "Hardest": Strength(
        "combined-appearance", f"{COMBINED.title} with appearance", COMBINED, appearance=True
    ),
}
"""What a teacher is offered, the weakest first."""

STRENGTHS = {key: Strength(key, each.title, each) for key, each in DESCRIPTORS.items()} | {
    each.key: each for each in LADDER.values()
}
