"""Outline, real size and appearance together, fair to references that lack the last two."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.recognition.discriminant import Discriminant
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.space import Prior
from leafgui.core.recognition.verdict import FOR_STRANGERS

# Together they pass 1, since the two are partly independent evidence.
_OUTLINE_POWER, _APPEARANCE_POWER = 0.5, 0.9
_LEAST_DISTANCE = 1e-4
# Standard deviations of the logarithm of a leaf's diameter.
_WITHIN_SPECIES, _AMONG_SPECIES = 0.25, 0.6
_LEAVES_TO_TRUST_A_SPREAD = 4
# A seedling, a sucker shoot or a wrong scale.
_ODD_SIZE_CHANCE = 0.05
# Turns a ratio of likelihoods into one of distances.
_SIZE_POWER = -1 / 6


class Combined(Ranker):
    """With a guide's prior it gives probabilities and a verdict; without one, only distances."""

    def __init__(self, references: References, size_weight: float, prior: Prior | None) -> None:
        super().__init__(references, FOR_STRANGERS if prior else None)
        self._outline = Discriminant(references, prior)
        self._appearance = _appearance_ranker(references)
        in_colour = self._appearance.species if self._appearance else []
        self._in_colour = np.flatnonzero(np.isin(self.species, in_colour))
        self._size_weight = size_weight
        logs = np.log(references.diameters_mm)
        self._sizes = np.array([_typical_size(logs[rows]) for rows in self.rows.values()]).T

    def uses_appearance(self, query: Query) -> bool:
        return self._appearance is not None and query.appearance is not None

    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Distances to species (queries, species) and to references (queries, rows).

        Those to species are the outline's, times a power of the appearance's and of the size's
        likelihood ratio, where each is known. Diameters are taken as log-normal within a species.
        Those to references are the outline's alone.
        """
        to_species, to_rows = self._outline.measure(queries)
        seen = {n: Query(q.appearance) for n, q in enumerate(queries) if q.appearance is not None}
        if self._appearance and seen:
            both = np.ix_(np.fromiter(seen, int), self._in_colour)
            by_appearance, _ = self._appearance.measure(list(seen.values()))
            to_species[both] = _blended(to_species[both], by_appearance)
        diameters_mm = np.array([query.diameter_mm for query in queries])
        odds = _size_odds(np.log(diameters_mm)[:, None], *self._sizes)
        return to_species * odds ** (_SIZE_POWER * self._size_weight), to_rows


def _appearance_ranker(references: References) -> Discriminant | None:
    """None unless it has two species to choose between."""
    species = [references.species[row] for row in references.appearances]
    if len(set(species)) < 2:
        return None
    values = np.array(list(references.appearances.values()))
    return Discriminant(References(species, values, np.full(len(species), np.nan)))


def _blended(by_outline: Matrix, by_appearance: Matrix) -> Matrix:
    """Appearance says which species in colour is nearest, and the outline how near that is.

    So those species as a whole gain nothing over the others, and the calibration still holds.
    """
    outline, appearance = np.maximum([by_outline, by_appearance], _LEAST_DISTANCE)
    blend = outline**_OUTLINE_POWER * appearance**_APPEARANCE_POWER
    return np.asarray(blend * (outline.min(axis=1) / blend.min(axis=1))[:, None])


def _typical_size(logs: Vector) -> tuple[float, float]:
    """The mean and the spread of those that are known."""
    known = logs[np.isfinite(logs)]
    if not len(known):
        return np.nan, np.nan
    squares = len(known) * known.var() + _LEAVES_TO_TRUST_A_SPREAD * _WITHIN_SPECIES**2
    return known.mean(), np.sqrt(squares / (len(known) - 1 + _LEAVES_TO_TRUST_A_SPREAD))


def _size_odds(logs: Matrix, means: Vector, spreads: Vector) -> Matrix:
    """How much likelier a size is for each species than for any leaf; 1 where either is unknown."""
    usual = _AMONG_SPECIES / spreads * np.exp(-(((logs - means) / spreads) ** 2) / 2)
    return np.where(np.isnan(usual), 1, _ODD_SIZE_CHANCE + (1 - _ODD_SIZE_CHANCE) * usual)
