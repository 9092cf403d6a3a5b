"""Fitting the curve that turns distances into probabilities, and the bars for its verdicts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from benchmarks.naming.held_out import Trial
from leafgui.core.arrays import Vector
from leafgui.core.evaluation.scores import wilson
from leafgui.core.recognition.verdict import OddsCurve, Verdict, odds_of_none
from leafgui.core.species import genus_of

SHARPNESSES = np.arange(3, 14.1, 0.5)
HORIZONS = np.arange(0.14, 0.7, 0.01)
BARS = np.arange(0.5, 0.99, 0.01)
# How often a user's leaf is taken to be of each kind: from another plant of a known source,
# from another source, or of a species that the guide lacks.
SHARES = {"plant": 0.4, "source": 0.4, "species": 0.2}
# Without and with appearance: the share of an unknown species' leaves that may be a match in the
# wrong genus, and the share of matches from another source that must be right.
# By outline some lookalikes fool every bar, so the second would only end all matches.
MOST_FALSE_MATCHES = (0.015, 0.025)
LEAST_RIGHT = (0, 0.88)
_FOLDS = 5


class Calibrator:
    """Within each kind of trial, every species weighs the same."""

    def __init__(
        self,
        trials: Mapping[str, Sequence[Trial]],
        appearance: bool,
        shares: Mapping[str, float] = SHARES,
    ) -> None:
        self._shares = np.array([shares[kind] for kind in SHARES])
        self._trials = [trial for kind in SHARES for trial in trials[kind]]
        self._kinds = np.array([kind for kind in SHARES for _ in trials[kind]])
        self._truths = np.array([trial.truth for trial in self._trials])
        self._appearance = appearance
        self._losses = np.array([self._losses_of(trial) for trial in self._trials])
        self._right = np.array([trial.rank(appearance) == 0 for trial in self._trials])
        self._astray = np.array([trial.in_wrong_genus(appearance) for trial in self._trials])

    def fit(self, without: Sequence[str] = ()) -> OddsCurve:
        """The likeliest curve, with the lowest bar for a match that keeps both promises."""
        pairs = list(zip(self._kinds, self._truths, strict=True))
        leaves = Counter(pairs)
        weights = ~np.isin(self._truths, without) / np.array([leaves[pair] for pair in pairs])
        plant, source, species = (
            weights * (self._kinds == kind) / weights[self._kinds == kind].sum() for kind in SHARES
        )
        overall = self._shares @ [plant, source, species]
        best = list(product(SHARPNESSES, HORIZONS))[(overall @ self._losses).argmin()]
        curve = OddsCurve(float(best[0]), round(float(best[1]), 2), 1)
        chances = [curve.probabilities(t.distances[self._appearance]).max() for t in self._trials]
        matched = (np.array(chances) >= BARS[:, None]) & [t.may_match for t in self._trials]
        safe = matched @ (species * self._astray) <= MOST_FALSE_MATCHES[self._appearance]
        safe &= matched @ (source * self._right) >= LEAST_RIGHT[self._appearance] * matched @ source
        return replace(curve, match_probability=round(float(BARS[safe].min(initial=BARS[-1])), 2))

    def fitted_on_others(self, species: Sequence[str]) -> dict[str, OddsCurve]:
        """For each species, a curve that was fitted without it."""
        folds = [species[start::_FOLDS] for start in range(_FOLDS)]
        return {name: curve for held in folds for curve in [self.fit(held)] for name in held}

    def _losses_of(self, trial: Trial) -> Vector:
        """For each sharpness and horizon, minus the logarithm of the truth's probability."""
        distances = np.maximum(trial.distances[self._appearance], 1e-3, dtype=float)
        powers = distances ** -SHARPNESSES[:, None]
        none = odds_of_none(len(trial.species)) * HORIZONS ** -SHARPNESSES[:, None]
        truth = powers[:, [trial.species.index(trial.truth)]] if trial.is_known else none
        return np.log((none + powers.sum(axis=1, keepdims=True)) / truth).ravel()


def verdict_shares(
    asked: Sequence[Trial], curves: Mapping[str, OddsCurve], appearance: bool
) -> dict[str, str]:
    """For each question, a percentage with its interval. Every species weighs the same."""
    answers, leaves = defaultdict(list), Counter(trial.truth for trial in asked)
    for trial in asked:
        curve = curves[trial.truth] if trial.may_match else curves[trial.truth].without_match()
        verdict, genus = curve.judge(trial.species, trial.distances[appearance])
        matched = verdict is Verdict.MATCH
        said = {
            "called `match`": matched,
            "called `unknown`": verdict is Verdict.UNKNOWN,
            "`match` in the wrong genus": matched and trial.in_wrong_genus(appearance),
        }
        if matched:
            said["right, of those called `match`"] = trial.rank(appearance) == 0
        if genus:
            said["right, of genera named alone"] = genus == genus_of(trial.truth)
        for question, answer in said.items():
            answers[question].append((answer, 1 / leaves[trial.truth]))
    return {question: _share(outcomes) for question, outcomes in answers.items()}


def _share(outcomes: Sequence[tuple[bool, float]]) -> str:
    answers, weights = np.transpose(outcomes)
    low, high = wilson(share := float(np.average(answers, weights=weights)), len(outcomes))
    return f"{100 * share:.1f} ({100 * low:.0f} to {100 * high:.0f})"
