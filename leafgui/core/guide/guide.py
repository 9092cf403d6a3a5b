"""Per-species statistics made from collections, with no picture and no single leaf."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Matrix, Points
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.guide.variation import Variation
from leafgui.core.recognition.references import References
from leafgui.core.recognition.space import Prior

# A mean of fewer leaves would give one of them away.
FEWEST_LEAVES = 3
_DRAWN_PX = 300


@dataclass(frozen=True, eq=False)
class Form:
    """A species as one source shows it. The outline has unit area; figures are medians."""

    species: str
    source: str
    count: int
    outline: Points
    diameter_mm: float | None = None
    measurements: Mapping[str, float] = field(default_factory=dict)

    def silhouette(self) -> Cutout:
        return Cutout.from_outline(self.outline * _DRAWN_PX)


@dataclass(frozen=True, eq=False)
class Guide:
    """`means` holds, under each descriptor's cache key, a row for every form."""

    forms: tuple[Form, ...]
    means: Mapping[str, Matrix]
    credit: str = ""
    variation: Variation | None = None

    @property
    def prior(self) -> Prior:
        return Prior(self._current_variation().whitening, self.means[COMBINED.cache_key])

    def references(self, descriptor: Descriptor) -> References:
        components = {}
        if descriptor.calibrated:
            components = dict(enumerate(self._current_variation().components))
        elif descriptor.needs_colour:
            raise LeafguiError(
                f"A guide holds only outlines. For {descriptor.key}, search a collection alone."
            )
        means = self.means.get(descriptor.cache_key)
        if means is None:  # Other orders than the guide was built with.
            means = np.array([descriptor.describe(form.silhouette()) for form in self.forms])
        diameters = np.array([form.diameter_mm or np.nan for form in self.forms])
        return References(
            [form.species for form in self.forms], means, diameters, components=components
        )

    def _current_variation(self) -> Variation:
        if self.variation is None or COMBINED.cache_key not in self.means:
            raise LeafguiError("This guide was made by another version of Leafgui. Build it again.")
        return self.variation
