"""Per-species statistics made from collections, with no picture and no single leaf."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array, Matrix, Points
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.recognition.references import References
from leafgui.core.recognition.scenes import SceneForms
from leafgui.core.recognition.space import Priors

_DRAWN_PX = 300


@dataclass(frozen=True, eq=False)
class Form:
    """A species' leaf, or its leaflet, as one source shows it.

    The outline has unit area and stands on its base. The measurements are medians. A learned
    distance to it is multiplied by its `handicap`.
    """

    species: str
    source: str
    count: int
    outline: Points
    diameter_mm: float | None = None
    measurements: Mapping[str, float] = field(default_factory=dict)
    leaflet: bool = False
    in_colour: bool = False
    handicap: float = 1.0

    def silhouette(self) -> Cutout:
        return Cutout.from_outline(self.outline * _DRAWN_PX)


@dataclass(frozen=True, eq=False)
class Guide:
    """`means` holds, under each descriptor's cache key, a row for every form.

    `components` (forms, COMPONENTS, features) are the ways in which each form's multi-scale
    outline varies most. `credit` has a line for each source, with its terms.
    """

    forms: tuple[Form, ...]
    means: Mapping[str, Matrix]
    components: Array
    credit: str = ""
    priors: Priors | None = None
    scenes: SceneForms | None = None

    def references(self, descriptor: Descriptor) -> References:
        means = self.means.get(descriptor.cache_key)
        if means is None and descriptor.model:
            raise LeafguiError(
                f"This guide holds only outlines. Build it again with the {descriptor.model.title}"
                f" installed, or for {descriptor.key} search a collection alone."
            )
        if means is None and descriptor.learned:
            raise LeafguiError("This guide was made by another version of Leafgui. Build it again.")
        if means is None:  # Other orders than the guide was built with.
            means = np.array([descriptor.describe(form.silhouette()) for form in self.forms])
        joined = self.means.get(descriptor.joined_by.cache_key, ()) if descriptor.joined_by else ()
        unvarying = np.empty((len(means), 0, means.shape[1]))
        return References(
            [form.species for form in self.forms],
            means,
            np.array([form.diameter_mm or np.nan for form in self.forms]),
            dict(enumerate(joined)),
            dict(enumerate(self.components if descriptor.calibrated else unvarying)),
            [row for row, form in enumerate(self.forms) if not form.in_colour],
            {row: form.handicap for row, form in enumerate(self.forms)},
        )
