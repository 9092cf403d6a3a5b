"""An experiment's leaves, and their rows in Table 1 of Suk, Flusser and Novotný (2013)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.cached import cached_property
from leafgui.core.ordering import natural_key

# A leaf with no scale pays nothing for its size, so many such leaves would attract every query.
_LEAST_SCALED_SHARE = 0.9


class Clues(Enum):
    """What the classifier is told: features, size, and whether the leaf is compound."""

    F = "f"
    FC = "f & c"
    FS = "f & s"
    FSC = "f & s & c"

    @property
    def size(self) -> bool:
        return "s" in self.value

    @property
    def leaf_type(self) -> bool:
        return "c" in self.value

    @property
    def words(self) -> str:
        """For people; the values are the published table's short forms, and stand in ours."""
        extras = ["size"] * self.size + ["leaf type"] * self.leaf_type
        return f"With {' and '.join(extras)}" if extras else "Descriptor alone"


@dataclass(frozen=True, eq=False)
class Leaves:
    """A row for each specimen or picture; `found` is False where a picture showed no leaf.

    `compound` holds the species whose leaf type is known.
    """

    species: Sequence[str]
    groups: Sequence[str]
    diameters_mm: Vector
    found: Array
    compound: Mapping[str, bool]

    @cached_property
    def names(self) -> list[str]:
        return sorted(set(self.species), key=natural_key)

    @cached_property
    def truths(self) -> Array:
        """Each leaf's place in `names`."""
        places = {name: place for place, name in enumerate(self.names)}
        return np.array([places[name] for name in self.species], int)

    @cached_property
    def unscaled(self) -> int:
        return int(np.isnan(self.diameters_mm[self.found]).sum())

    @cached_property
    def of_other_type(self) -> Array:
        """By species and species: whether one is known to be simple and the other compound."""
        types = np.array([self.compound.get(name, np.nan) for name in self.names], float)
        return np.asarray(np.abs(types[:, None] - types) == 1)

    def why_not(self, clues: Clues) -> str:
        """Empty if these leaves support the row."""
        reasons = [self._why_no_size() * clues.size, self._why_no_type() * clues.leaf_type]
        return " ".join(filter(None, reasons))

    def _why_no_size(self) -> str:
        total = int(self.found.sum())
        if self.unscaled == total:
            return "No leaf has a scale, so sizes are not known."
        if (total - self.unscaled) / total < _LEAST_SCALED_SHARE:
            return f"Only {total - self.unscaled:,} of {total:,} leaves have a scale."
        return ""

    def _why_no_type(self) -> str:
        if not self.compound:
            return "No species is marked as simple or compound."
        if not self.of_other_type.any():
            kind = "compound" if any(self.compound.values()) else "simple"
            return f"Every species of known leaf type is {kind}, so the type rules nothing out."
        return ""
