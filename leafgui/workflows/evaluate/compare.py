"""Table 1 of Suk, Flusser and Novotný (2013) for any leaves, and tuning their weights."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import final

import numpy as np

from leafgui import LeafguiError
from leafgui.core.descriptors.catalog import OUTLINE_DESCRIPTORS, REGION_DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import APPEARANCE
from leafgui.core.evaluation.confusion import Confusion
from leafgui.core.evaluation.leaves import Clues, Leaves
from leafgui.core.evaluation.scores import Score
from leafgui.core.evaluation.shape_map import UPRIGHT_OUTLINE, ShapeMap
from leafgui.core.evaluation.trials import Trials
from leafgui.core.evaluation.tuning import Tuning, tunable, tune
from leafgui.core.task import Task
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.collection.weights import read_weights, write_weights
from leafgui.workflows.evaluate.leaf_set import LeafSet, collection_leaf_set
from leafgui.workflows.evaluate.scores import Protocol, evaluate, usual_clues
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.identify.references import collection_references
from leafgui.workflows.wording import counted

COMPARED = (*OUTLINE_DESCRIPTORS, *REGION_DESCRIPTORS)
KEY_TO_CLUES = (
    "In the column “test”, f is the descriptor’s features, s the leaf’s size, and c whether it is"
    " simple or compound."
)
NO_SIZE_TERM = "This descriptor has no term for size."


@final
@dataclass(frozen=True, eq=False)
class Comparison:
    """`outcomes` and `scores` are by descriptor key, and hold only the supported rows."""

    leaf_set: LeafSet
    descriptors: Sequence[Descriptor]
    protocol: Protocol
    outcomes: Mapping[str, Mapping[Clues, Trials]]
    scores: Mapping[str, Mapping[Clues, Score]]
    shape_map: ShapeMap

    def confusion(self, key: str, clues: Clues) -> Confusion:
        return Confusion(self.leaf_set.leaves, self.outcomes[key][clues])

    def why_not(self, key: str, clues: Clues) -> str:
        if clues in self.scores[key]:
            return ""
        return self.leaf_set.leaves.why_not(clues) or NO_SIZE_TERM

    def usual_clues(self, key: str) -> Clues:
        return usual_clues(self.scores[key])

    def method(self) -> str:
        leaves, train = self.leaf_set.leaves, self.protocol.train
        trains = f"{counted(train, 'leaf', 'leaves')} of each species" if train else "half"
        return (
            f"{len(leaves.species):,} leaves of {len(leaves.names):,} species; training on {trains}"
            f" and testing on the rest; {counted(self.protocol.repeats, 'split')}."
        )

    def caveats(self) -> Iterator[str]:
        """What flatters or lowers the scores."""
        leaf_set, leaves = self.leaf_set, self.leaf_set.leaves
        if leaf_set.plantless:
            which = "No plants are recorded"
            if leaf_set.plantless < len(leaves.species):
                which = f"No plant is recorded for {counted(leaf_set.plantless, 'leaf', 'leaves')}"
            yield (
                f"{which}, so one plant’s leaves may fall on both sides of a split."
                " This flatters the scores."
            )
        if missed := int((~leaves.found).sum()):
            yield f"No leaf in {missed} of {len(leaves.found)} pictures; they count as wrong."

    def warnings(self) -> Iterator[str]:
        """The caveats, and why a row is missing."""
        yield from self.caveats()
        yield from self.omissions()

    def omissions(self) -> Iterator[str]:
        """Which tests are missing, or leave some leaves out, and why."""
        leaves = self.leaf_set.leaves
        if reason := leaves.why_not(Clues.FS):
            yield f"No scores with size. {reason}"
        elif leaves.unscaled:
            yield f"Size leaves out {counted(leaves.unscaled, 'leaf', 'leaves')} with no scale."
        if reason := leaves.why_not(Clues.FC):
            yield f"No scores with leaf type. {reason}"
        elif untyped := len(leaves.names) - len(leaves.compound):
            yield f"Leaf type never rules out the {untyped:,} species whose type is unknown."

    def notes(self) -> Iterator[str]:
        yield "Each range is a 95% confidence interval, by Wilson’s method."
        yield "No score here uses the guide, or weights tuned for this collection."
        if self.leaf_set.with_appearance:
            yield "Appearance joins Combined."


def describer_for(descriptors: Sequence[Descriptor], appearance: bool = True) -> Describer:
    """It gives all that the leaf set of a comparison must hold."""
    return Describer.of([*descriptors, UPRIGHT_OUTLINE], appearance)


def compare(
    leaf_set: LeafSet, descriptors: Sequence[Descriptor], protocol: Protocol, task: Task
) -> Comparison:
    """The scores of `evaluate`, with the map of shapes."""
    leaves = _of_several_species(leaf_set)
    outcomes = evaluate(leaf_set, descriptors, protocol, task)
    scores = {key: {c: each.score for c, each in rows.items()} for key, rows in outcomes.items()}
    shape_map = ShapeMap.of(
        [name for name, found in zip(leaves.species, leaves.found, strict=True) if found],
        leaf_set.described[UPRIGHT_OUTLINE.key].values[leaves.found],
    )
    return Comparison(leaf_set, descriptors, protocol, outcomes, scores, shape_map)


def compare_all(
    collection: Collection,
    specimens: Sequence[Specimen],
    protocol: Protocol,
    appearance: bool,
    task: Task,
) -> Comparison:
    """Appearance has a score of its own where it has seen every leaf, which costs no more."""
    descriptors: tuple[Descriptor, ...] = COMPARED
    leaf_set = collection_leaf_set(collection, specimens, describer_for(COMPARED, appearance), task)
    if leaf_set.with_appearance == len(specimens):
        descriptors += (APPEARANCE,)
        seen = collection_references(collection, specimens, Describer.of([APPEARANCE]), task)
        leaf_set = replace(leaf_set, described={**leaf_set.described, **seen})
    return compare(leaf_set, descriptors, protocol, task)


def tune_weights(
    leaf_set: LeafSet, descriptors: Sequence[Descriptor], seed: int, task: Task
) -> list[Tuning]:
    """Fit on one half of the leaves, and score on the other."""
    leaves = _of_several_species(leaf_set)
    if not (chosen := [each for each in descriptors if tunable(each, leaves)]):
        raise LeafguiError("Only the descriptors of Suk, Flusser and Novotný have weights to tune.")
    (train,) = Protocol(repeats=1, seed=seed).splits(leaves.species, leaves.groups)
    groups = {(leaves.species[row], leaves.groups[row]) for row in np.flatnonzero(train).tolist()}
    if len(groups) == len(dict(groups)):
        raise LeafguiError(
            "There is too little to tune on: the training half needs two plants or pictures"
            " of one species."
        )
    return [
        tune(leaves, leaf_set.described[each.key], each, train, task)
        for each in task.track("Tuning weights", chosen, len(chosen))
    ]


def keep_tunings(collection: Collection, tunings: Sequence[Tuning]) -> None:
    """Other descriptors keep the weights that they had."""
    new = {each.descriptor.cache_key: each.weights for each in tunings}
    write_weights(collection, {**read_weights(collection), **new})


def _of_several_species(leaf_set: LeafSet) -> Leaves:
    if len(leaf_set.leaves.names) < 2:
        raise LeafguiError("A comparison needs leaves of two or more species.")
    return leaf_set.leaves
