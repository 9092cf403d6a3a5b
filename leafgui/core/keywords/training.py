"""Training a vocabulary, and scoring it on groups that it has not seen."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.cached import cached_property
from leafgui.core.keywords.familiarity import Familiarity, learn_familiarity
from leafgui.core.keywords.features import balance
from leafgui.core.keywords.network import EPOCHS, KeywordNetwork, train_network
from leafgui.core.keywords.resemblance import Resemblance, learn_resemblance
from leafgui.core.keywords.vocabulary import (
    EMBEDDING,
    UNSMOOTHED,
    WITH_APPEARANCE,
    Words,
    keywords_from,
)
from leafgui.core.task import Task

FOLDS = 5
FEWEST_EXAMPLES, FEWEST_GROUPS = 3, 2
ONLY_THESE_KINDS = (
    "Objects of a kind that it was not taught often get one of these keywords all the same."
    " Teach those a keyword of their own, such as “other”."
)


@dataclass(frozen=True)
class WordScore:
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, eq=False)
class TrainingRegion:
    """A region's words, its group, and its inputs for each network by that network's key."""

    words: Words
    group: str
    inputs: Mapping[str, Vector]


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """All that a vocabulary learns from."""

    regions: Sequence[TrainingRegion]

    @cached_property
    def classes(self) -> tuple[Words, ...]:
        return tuple(sorted({region.words for region in self.regions}))

    @cached_property
    def numbers(self) -> Array:
        return np.array([self.classes.index(region.words) for region in self.regions])

    @cached_property
    def folds(self) -> list[Array]:
        """Which regions each fold holds out: whole groups, dealt out class by class."""
        words = {region.group: region.words for region in self.regions}
        dealt = sorted(words, key=lambda group: (words[group], group))
        fold_of = {group: place % FOLDS for place, group in enumerate(dealt)}
        folds = np.array([fold_of[region.group] for region in self.regions])
        return [folds == fold for fold in np.unique(folds)]

    def rows(self, key: str) -> Matrix:
        return np.array([region.inputs[key] for region in self.regions], np.float32)

    def network(
        self, key: str, task: Task, on_loss: Callable[[float], None] | None = None
    ) -> KeywordNetwork:
        epochs = count(1)

        def on_epoch(loss: float) -> None:
            task.report("Training", next(epochs), EPOCHS)
            if on_loss:
                on_loss(loss)

        return train_network(self.rows(key), self.numbers, len(self.classes), on_epoch)

    def familiarity(self) -> Familiarity:
        rows, folds = self.rows(UNSMOOTHED), self.folds
        if len(folds) == 1:  # One group is all that a fold leaves of two.
            folds = [np.arange(len(rows)) % FOLDS == fold for fold in range(FOLDS)]
        return learn_familiarity(rows, balance(rows.shape[1]), self.numbers, folds)

    def resemblance(self) -> Resemblance:
        return learn_resemblance(self.rows(EMBEDDING), self.numbers)

    @cached_property
    def held_out_known(self) -> Array:
        """Whether each region is familiar, by limits that were set without its group."""
        return self._held_out(TrainingSet.familiarity, UNSMOOTHED)

    def held_out_kept(self, key: str) -> Array:
        """Whether each region passes every test that goes with the network `key`, likewise."""
        if key != WITH_APPEARANCE:
            return self.held_out_known
        return np.asarray(self.held_out_known & self._held_out(TrainingSet.resemblance, EMBEDDING))

    def _held_out(
        self, learn: Callable[["TrainingSet"], Familiarity | Resemblance], key: str
    ) -> Array:
        rows, known = self.rows(key), np.zeros(len(self.regions), bool)
        for held in self.folds:
            if len(rest := np.flatnonzero(~held).tolist()) > 1:
                test = learn(TrainingSet([self.regions[index] for index in rest]))
                known[held] = test.knows(rows[held])
        return known

    def held_out_words(self, key: str, task: Task) -> list[Words]:
        """The words for each region from a network that never saw its group."""
        rows = self.rows(key)
        probabilities = np.empty((len(rows), len(self.classes)))
        for held in task.track("Testing on held-out pictures", self.folds, len(self.folds)):
            network = train_network(
                rows[~held], self.numbers[~held], len(self.classes), lambda _: task.check()
            )
            probabilities[held] = network.probabilities(rows[held])
        return [tuple(k.word for k in keywords_from(self.classes, row)) for row in probabilities]

    def scores(self, key: str, task: Task, missed: Sequence[Words] = ()) -> dict[str, WordScore]:
        """Regions that would be refused count as missed.

        So do those in `missed`: the words of pictures in which no region was found.
        """
        truths = [*(region.words for region in self.regions), *missed]
        answers = zip(self.held_out_words(key, task), self.held_out_kept(key), strict=True)
        given = [words if is_known else () for words, is_known in answers]
        return word_scores(truths, [*given, *(() for _ in missed)])


def word_scores(truths: Sequence[Words], given: Sequence[Words]) -> dict[str, WordScore]:
    """Each word's precision, recall and F1, from 0 to 1, given each region's true and given words.

    F1 is Eq. 39 of Oujoura, Minaoui and Fakir (2012). A word that is never true has no score.
    """
    scores = {}
    for word in sorted({word for words in truths for word in words}):
        true, said = (np.array([word in words for words in each]) for each in (truths, given))
        right, trues, saids = (int(each.sum()) for each in (true & said, true, said))
        scores[word] = WordScore(right / max(saids, 1), right / trues, 2 * right / (trues + saids))
    return scores


def mean_f1(scores: Mapping[str, WordScore]) -> float:
    """The macro-averaged F1, in which every word counts alike, however rare."""
    return float(np.mean([score.f1 for score in scores.values()]))


def set_aside(examples: Collection[tuple[Words, str]]) -> dict[str, str]:
    """The words that these (words, group) pairs are too few to teach, each with what it lacks.

    Raises if too little would be left to train on.
    """
    groups_of = defaultdict(list)
    for words, group in examples:
        for word in words:
            groups_of[word].append(group)
    lacks = {}
    for word, groups in sorted(groups_of.items()):
        if (more := FEWEST_EXAMPLES - len(groups)) > 0:
            lacks[word] = f"“{word}” has {len(groups)} and needs {more} more."
        elif len(set(groups)) < FEWEST_GROUPS:
            lacks[word] = f"“{word}” needs 1 more, from another picture or object."
    if len({teachable(words, lacks) for words, _ in examples} - {()}) < 2:
        rule = (
            "A vocabulary needs at least 2 keywords, on different regions. Each needs"
            f" {FEWEST_EXAMPLES} examples from {FEWEST_GROUPS} or more pictures."
        )
        raise LeafguiError(" ".join([rule, *lacks.values()]))
    return lacks


def teachable(words: Words, aside: Collection[str]) -> Words:
    return tuple(sorted(set(words).difference(aside)))


def aside_note(aside: Mapping[str, str]) -> str:
    return " ".join(["Set aside, with too few examples:", *aside.values()]) if aside else ""
