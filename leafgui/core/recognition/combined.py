"""Outline, real size and appearance together, fair to references that lack the last two."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.recognition.by_appearance import ByAppearance
from leafgui.core.recognition.discriminant import Discriminant
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import Query, References
from leafgui.core.recognition.space import Priors
from leafgui.core.recognition.verdict import BY_OUTLINE, WITH_APPEARANCE, OddsCurve

# The weight of appearance, in a geometric mean with the outline.
_APPEARANCE_SHARE = 0.7
_LEAST_DISTANCE = 1e-4
# Standard deviations of the logarithm of a leaf's diameter.
_WITHIN_SPECIES, _AMONG_SPECIES = 0.25, 0.6
_LEAVES_TO_TRUST_A_SPREAD = 4
# A seedling, a sucker shoot or a wrong scale.
_ODD_SIZE_CHANCE = 0.05
# Turns a ratio of likelihoods into one of distances.
_SIZE_POWER = -1 / 6


class Combined(Ranker):
    """With a guide's priors it gives probabilities and a verdict; without, only distances."""

    def __init__(self, references: References, size_weight: float, priors: Priors | None) -> None:
        super().__init__(references)
        self._calibrated = priors is not None
        # The two rankers are fitted at once. The thread ends with its one job, since a batch
        # forks its workers only when no other thread is left.
        beside = ThreadPoolExecutor(1)
        appearance = beside.submit(_appearance_ranker, references, priors)
        beside.shutdown(wait=False)
        self._outline = Discriminant(references, priors.outline if priors else None)
        self._appearance = appearance.result()
        self._seen = self.places_of(self._appearance.species if self._appearance else [])
        self._size_weight = size_weight
        logs = np.log(references.diameters_mm)
        self._sizes = np.array([_typical_size(logs[rows]) for rows in self.rows.values()]).T

    def uses_appearance(self, query: Query) -> bool:
        return self._appearance is not None and query.appearance is not None

    def curve(self, with_appearance: bool) -> OddsCurve | None:
        if not self._calibrated:
            return None
        return WITH_APPEARANCE if with_appearance else BY_OUTLINE

    def measure(self, queries: Sequence[Query]) -> tuple[Matrix, Matrix]:
        """Distances to species (queries, species) and to references (queries, rows).

        Those to species are a geometric mean of the outline's and the appearance's, times a power
        of the size's likelihood ratio, where each is known. Diameters are taken as log-normal
        within a species. Those to references are the outline's alone.
        """
        to_species, to_rows = self._outline.measure(queries)
        seen = {n: Query(q.appearance) for n, q in enumerate(queries) if q.appearance is not None}
        if self._appearance and seen:
            by_appearance, _ = self._appearance.measure(list(seen.values()))
            to_species[list(seen)] = self._blended(to_species[list(seen)], by_appearance)
        diameters_mm = np.array([query.diameter_mm for query in queries])
        odds = _size_odds(np.log(diameters_mm)[:, None], *self._sizes)
        return to_species * odds ** (_SIZE_POWER * self._size_weight), to_rows

    def _blended(self, by_outline: Matrix, by_appearance: Matrix) -> Matrix:
        """A species of unknown appearance keeps the place that its outline gives it.

        It is as much nearer, or further, than the best of the others as it was without them.
        """
        distances = np.maximum(by_outline, _LEAST_DISTANCE)
        outline = distances[:, self._seen]
        blend = (
            outline * (np.maximum(by_appearance, _LEAST_DISTANCE) / outline) ** _APPEARANCE_SHARE
        )
        distances *= (blend.min(axis=1) / outline.min(axis=1))[:, None]
        distances[:, self._seen] = blend
        return np.asarray(distances)


def _appearance_ranker(references: References, priors: Priors | None) -> ByAppearance | None:
    """None unless it has two species to choose between."""
    rows = list(references.appearances)
    if len({references.species[row] for row in rows}) < 2:
        return None
    values = np.array(list(references.appearances.values()))
    return ByAppearance(references.redescribed(rows, values), priors)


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
