"""What a ranker is given: named references, and leaves to compare with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Query:
    """A leaf's descriptor values (features,), and its diameter, which is NaN without a scale.

    It has an appearance only if it is in colour.
    """

    values: Vector
    diameter_mm: float = np.nan
    appearance: Vector | None = None


@dataclass(frozen=True, eq=False)
class References:
    """Named descriptor values (rows, features), with diameters (rows,) that are NaN if unknown.

    By row, `appearances` holds those that are known, and `components` the principal components
    (components, features) of each of a guide's forms, of which there may be none. Any other row
    is a single specimen. `silhouettes` are the rows of forms that were not seen in colour.
    The distance to a form is multiplied by its entry in `handicaps`.
    """

    species: Sequence[str]
    values: Matrix
    diameters_mm: Vector
    appearances: Mapping[int, Vector] = field(default_factory=dict)
    components: Mapping[int, Matrix] = field(default_factory=dict)
    silhouettes: Sequence[int] = ()
    handicaps: Mapping[int, float] = field(default_factory=dict)

    @classmethod
    def of(cls, species: Sequence[str], leaves: Sequence[Query]) -> "References":
        return cls(
            species,
            np.array([leaf.values for leaf in leaves]),
            np.array([leaf.diameter_mm for leaf in leaves]),
            {
                row: each.appearance
                for row, each in enumerate(leaves)
                if each.appearance is not None
            },
        )

    def __add__(self, other: "References") -> "References":
        start = len(self.species)
        return References(
            [*self.species, *other.species],
            np.concatenate([self.values, other.values]),
            np.concatenate([self.diameters_mm, other.diameters_mm]),
            {**self.appearances, **{start + row: v for row, v in other.appearances.items()}},
            {**self.components, **{start + row: v for row, v in other.components.items()}},
            [*self.silhouettes, *(start + row for row in other.silhouettes)],
            {**self.handicaps, **{start + row: v for row, v in other.handicaps.items()}},
        )

    def redescribed(self, rows: Sequence[int], values: Matrix) -> "References":
        """Some of these specimens and forms, with values of another kind."""
        places = {row: place for place, row in enumerate(rows)}
        no_components = np.empty((0, values.shape[1]))
        return References(
            [self.species[row] for row in rows],
            values,
            self.diameters_mm[list(rows)],
            components={places[row]: no_components for row in self.components if row in places},
            silhouettes=[places[row] for row in self.silhouettes if row in places],
            handicaps={places[row]: v for row, v in self.handicaps.items() if row in places},
        )

    def rows_by_species(self) -> dict[str, Array]:
        """The indices of each species' rows, with the species in alphabetical order."""
        rows: dict[str, list[int]] = {name: [] for name in sorted(set(self.species))}
        for row, name in enumerate(self.species):
            rows[name].append(row)
        return {name: np.array(members) for name, members in rows.items()}
