"""Table 1 of Oujoura, Minaoui and Fakir (2012) for any leaves, with each name as a keyword."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from leafgui.core.evaluation.published import F1_SCORES
from leafgui.core.keywords.network import train_network
from leafgui.core.keywords.training import WordScore, word_scores
from leafgui.core.keywords.vocabulary import Words
from leafgui.core.task import Task
from leafgui.storage.tables.csv_file import Row
from leafgui.workflows.evaluate.leaf_set import LeafSet
from leafgui.workflows.evaluate.scores import Protocol

KeywordScores: TypeAlias = Mapping[str, Mapping[str, WordScore]]
"""By descriptor key, and then by keyword."""


def keyword_scores(leaf_set: LeafSet, protocol: Protocol, task: Task) -> KeywordScores:
    """A network is trained on each split, and the answers for all their test leaves are pooled.

    Every leaf must have been found. A name that is never tested has no score.
    """
    leaves = leaf_set.leaves
    splits = list(protocol.splits(leaves.species, leaves.groups))
    truths = [(leaves.names[truth],) for trains in splits for truth in leaves.truths[~trains]]
    given: dict[str, list[Words]] = {key: [] for key in F1_SCORES}
    rounds = [(key, trains) for key in given for trains in splits]
    for key, trains in task.track("Training networks", rounds, len(rounds)):
        rows = leaf_set.described[key].values
        network = train_network(
            rows[trains], leaves.truths[trains], len(leaves.names), lambda _: task.check()
        )
        answers = network.probabilities(rows[~trains]).argmax(axis=1)
        given[key] += [(leaves.names[answer],) for answer in answers]
    return {key: word_scores(truths, words) for key, words in given.items()}


def keyword_rows(scores: KeywordScores) -> Iterator[Row]:
    for key, by_word in scores.items():
        for word, score in by_word.items():
            figures = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
            yield {"descriptor": key, "keyword": word, **figures}
