"""How well `combined` names leaves, within one set and across sources, and its calibration.

The last row gives the constants for `verdict.FOR_STRANGERS`. The rows on verdicts do not use
them: each species is judged with constants fitted on all the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np
from leafgui.core.guide.variation import learn_variation, with_redrawings

from leafgui.core.arrays import Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.core.guide.guide import Guide
from leafgui.core.recognition.fitting import fit_ranker
from leafgui.core.recognition.ranker import Ranker
from leafgui.core.recognition.references import References
from leafgui.core.recognition.space import Prior
from leafgui.core.recognition.verdict import OddsCurve, Verdict, odds_of_none
from leafgui.core.species import genus_of
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.guide import built_in_guide
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import NamedLeaf, read_dataset
from leafgui.workflows.evaluate.leaf_set import leaf_set_of
from leafgui.workflows.evaluate.scores import Protocol, evaluate, usual_clues
from leafgui.workflows.identify.describer import Described, Describer

SETS = ("kew", "porto", "swedish", "field-known", "field-unknown", "lab")
SHARPNESSES = np.arange(3, 10.1, 0.5)
HORIZONS = np.arange(0.2, 0.7, 0.02)
MATCH_PROBABILITIES = np.arange(0.5, 0.96, 0.01)
# How often a user's leaf is taken to be of a species that was searched.
KNOWN_SHARE = 0.8
MOST_FALSE_MATCHES = 0.05

Leaves = Sequence[NamedLeaf[Described]]


@dataclass(frozen=True, eq=False)
class Trial:
    """A leaf against references from another source; infinitely far if none was found."""

    truth: str
    species: Sequence[str]
    distances: Vector

    @property
    def is_known(self) -> bool:
        return self.truth in self.species

    @property
    def rank(self) -> float:
        if not self.is_known or np.isinf(self.distances[0]):
            return np.inf
        return float(np.sum(self.distances < self.distances[self.species.index(self.truth)]))

    @property
    def in_wrong_genus(self) -> bool:
        return genus_of(self.species[self.distances.argmin()]) != genus_of(self.truth)


class Calibrator:
    """Fits a calibration on all species but one. Every species weighs the same."""

    def __init__(self, trials: Sequence[Trial], unseen: Sequence[Trial]) -> None:
        """The odds come from `trials`, and the bar for a match from false ones among `unseen`."""
        self._trials = [trial for trial in trials if np.isfinite(trial.distances[0])]
        self._unseen = unseen
        self._grid = [OddsCurve(s, h, 1) for s, h in product(SHARPNESSES, HORIZONS)]
        self._losses = np.array([self._losses_of(trial) for trial in self._trials])

    def fit(self, without: str | None = None) -> OddsCurve:
        kinds = [(trial.is_known, trial.truth) for trial in self._trials]
        leaves = Counter(kinds)
        species = Counter(known for known, name in leaves if name != without)
        shares = {True: KNOWN_SHARE, False: 1 - KNOWN_SHARE}
        weights = [(n != without) * shares[k] / species[k] / leaves[k, n] for k, n in kinds]
        odds = self._grid[(weights @ self._losses).argmin()]
        false = [
            odds.probabilities(trial.distances).max() * trial.in_wrong_genus
            for trial in self._unseen
            if trial.truth != without
        ]
        safe = MATCH_PROBABILITIES[np.quantile(false, 1 - MOST_FALSE_MATCHES) < MATCH_PROBABILITIES]
        return replace(odds, match_probability=safe.min(initial=MATCH_PROBABILITIES[-1]))

    def _losses_of(self, trial: Trial) -> Vector:
        """For each point of the grid, minus the logarithm of the truth's probability."""
        powers = np.maximum(trial.distances, 1e-3, dtype=float) ** -SHARPNESSES[:, None]
        none = odds_of_none(len(trial.species)) * HORIZONS ** -SHARPNESSES[:, None]
        truth = powers[:, [trial.species.index(trial.truth)]] if trial.is_known else none
        return np.log((none + powers.sum(axis=1, keepdims=True)) / truth).ravel()


def score_of(leaves: Leaves, descriptor: Descriptor, protocol: Protocol) -> Score:
    """What `leafgui evaluate` would print."""
    (trials,) = evaluate(leaf_set_of(leaves), [descriptor], protocol, Task()).values()
    return trials[usual_clues(trials)].score


def without(leaves: Leaves, **blanks: object) -> Leaves:
    """The same leaves, with some fields of their queries blanked."""
    return [
        replace(s, value=s.value and {key: replace(q, **blanks) for key, q in s.value.items()})
        for s in leaves
    ]


def row(test: str, target: str, share: float, count: int) -> str:
    low, high = wilson(share, count)
    return (
        f"| {test} | {target} | {100 * share:.1f} | {100 * low:.1f} to {100 * high:.1f} | {count} |"
    )


def share_row(test: str, target: str, outcomes: Sequence[bool]) -> str:
    return row(test, target, float(np.mean(outcomes)), len(outcomes))


def species_rows(test: str, targets: tuple[str, str], trials: Sequence[Trial]) -> Iterator[str]:
    ranks = defaultdict(list)
    for trial in trials:
        ranks[trial.truth].append(trial.rank)
    for top, target in zip((1, 5), targets, strict=True):
        share = float(np.mean([np.mean(np.less(each, top)) for each in ranks.values()]))
        yield row(f"{test}, top-{top}, mean over {len(ranks)} species", target, share, len(trials))


def trials_of(leaves: Leaves, ranker: Ranker) -> list[Trial]:
    lost = np.full(len(ranker.species), np.inf)
    return [
        Trial(
            look_up(leaf.species).name,
            ranker.species,
            ranker.measure([leaf.value[COMBINED.key]])[0][0] if leaf.value else lost,
        )
        for leaf in leaves
    ]


def learned_from(redrawn: Mapping[str, list[Matrix]]) -> tuple[References, Prior]:
    """What a guide of only these species would hold for `combined`."""
    means, variation = learn_variation([np.array(leaves) for leaves in redrawn.values()])
    no_sizes, components = np.full(len(means), np.nan), dict(enumerate(variation.components))
    return References(list(redrawn), means, no_sizes, components=components), Prior(
        variation.whitening, means
    )


def within_sets(sets: Mapping[str, Leaves]) -> Iterator[str]:
    for name, protocol, title, by_outline, with_appearance in (
        ("kew", Protocol(), "Kew, half split", "94", ""),
        ("swedish", Protocol(train=25), "Swedish, 25 of each species train", "98.5", "99.7"),
        ("porto", Protocol(), "Porto, half split", "87", "97"),
    ):
        leaves = sets[name]
        score = score_of(without(leaves, appearance=None), COMBINED, protocol)
        yield row(f"{title}, outline alone", by_outline, score.top1, score.tested)
        if leaf_set_of(leaves).with_appearance:
            score = score_of(leaves, COMBINED, protocol)
            yield row(f"{title}, with appearance", with_appearance, score.top1, score.tested)


def from_one_leaf(kew: Leaves, redrawn: Mapping[str, list[Matrix]]) -> str:
    """Five times: fifty species are taught by one leaf each, with a prior from the others."""
    rng, shares, count = np.random.default_rng(0), [], 0
    for _ in range(5):
        taught = rng.permutation(sorted(redrawn))[:50].tolist()
        _, prior = learned_from({k: v for k, v in redrawn.items() if k not in taught})
        pupils = [[s for s in kew if look_up(s.species).name == name] for name in taught]
        teachers = [leaves.pop(rng.integers(len(leaves))).value for leaves in pupils]
        references = References.of(taught, [each[COMBINED.key] for each in teachers if each])
        ranker = fit_ranker(COMBINED, references, prior)
        trials = trials_of([leaf for leaves in pupils for leaf in leaves], ranker)
        shares.append(np.mean([trial.rank == 0 for trial in trials]))
        count = len(trials)
    return row("One leaf each of 50 Kew species new to the prior", "80", np.mean(shares), count)


def verdict_rows(
    known: list[Trial], unseen: list[Trial], others: list[Trial], swedish: list[Trial]
) -> Iterator[str]:
    calibrator = Calibrator(known + unseen + others, unseen)
    fitted = {
        name: calibrator.fit(without=name) for name in {t.truth for t in known + unseen + swedish}
    }

    def verdict(trial: Trial) -> Verdict:
        return fitted[trial.truth].judge(trial.species, trial.distances)[0]

    false = [verdict(t) is Verdict.MATCH and t.in_wrong_genus for t in unseen]
    yield share_row("field-unknown and lab: `match` in the wrong genus", "at most 8", false)
    false = [verdict(t) is Verdict.MATCH and t.in_wrong_genus for t in swedish]
    yield share_row("Swedish, some names doubtful: `match` in the wrong genus", "", false)
    for title, trials in (("field-unknown and lab", unseen), ("field-known", known)):
        yield share_row(f"{title}: `unknown`", "", [verdict(t) is Verdict.UNKNOWN for t in trials])
    matched = [verdict(trial) is Verdict.MATCH for trial in known]
    yield share_row("field-known: `match`", "50", matched)
    right = [trial.rank == 0 for trial, match in zip(known, matched, strict=True) if match]
    yield share_row("field-known: right, of those called `match`", "92", right)
    constants = ", ".join(f"{key} {value:.2f}" for key, value in vars(calibrator.fit()).items())
    yield f"| Calibration on all species: {constants} | | | | {len(known + unseen + others)} |"


def rows(
    sets: Mapping[str, Leaves], redrawn: Mapping[str, list[Matrix]], guide: Guide
) -> Iterator[str]:
    yield "| Test | Target | Percent | 95% interval | Leaves |"
    yield "|---|---|---|---|---|"
    yield from within_sets(sets)
    yield from_one_leaf(sets["kew"], redrawn)
    by_guide = fit_ranker(COMBINED, guide.references(COMBINED), guide.prior)
    known = trials_of(sets["field-known"], by_guide)
    yield from species_rows("field-known against the guide", ("80", "95"), known)
    swedish = trials_of(sets["swedish"], by_guide)
    beeches = [trial for trial in swedish if trial.truth == "Fagus sylvatica"]
    for top in (1, 5):
        right = [trial.rank < top for trial in beeches]
        yield share_row(f"Swedish `Fagus silvatica` against the guide, top-{top}", "", right)
    porto = trials_of(sets["porto"], fit_ranker(COMBINED, *learned_from(redrawn)))
    yield from species_rows(
        "Porto against Kew alone", ("48", "78"), [t for t in porto if t.is_known]
    )
    unseen = trials_of([*sets["field-unknown"], *sets["lab"]], by_guide)
    yield from verdict_rows(known, unseen, porto + beeches, swedish)


def report(data: Path) -> Iterator[str]:
    """The rows with appearance need its model to be installed."""
    sets: dict[str, Leaves] = {}
    redrawn = defaultdict(list)
    for name in SETS:

        def keep(cutout: Cutout, name: str = name) -> tuple[Described, Matrix | None]:
            described = Describer.of([COMBINED], name in ("porto", "swedish")).describe(cutout)
            return described, with_redrawings(cutout.outline) if name == "kew" else None

        samples = read_dataset(data / name, keep, Recipe(), Task())
        sets[name] = [
            NamedLeaf(s.species, s.group, s.source, s.value and s.value[0]) for s in samples
        ]
        for sample in samples:
            if sample.value and sample.value[1] is not None and sample.species != "Populus_Nigra":
                redrawn[look_up(sample.species).name].append(sample.value[1])
    yield from rows(sets, redrawn, built_in_guide())
