"""Giving regions keywords from a trained vocabulary, and training one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.keywords.features import (
    FEATURES,
    REGION_COMBINED,
    reduced,
    smoothed,
    without_fringe,
)
from leafgui.core.keywords.regions import OBJECTS, analyse_objects
from leafgui.core.keywords.training import (
    TrainingRegion,
    TrainingSet,
    WordScore,
    set_aside,
    teachable,
)
from leafgui.core.keywords.vocabulary import (
    EMBEDDING,
    UNSMOOTHED,
    WITH_APPEARANCE,
    KeywordGuess,
    Vocabulary,
    guesses_from,
    is_familiar,
    keywords_from,
)
from leafgui.core.shape.terms import Keyword
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.resources import resource
from leafgui.storage.vocabulary import SUFFIX, read_vocabulary
from leafgui.workflows.evaluate.dataset import NamedLeaf, read_dataset
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.parallel import in_order

T = TypeVar("T")

ETH_80 = "eth-80"
KEYWORD_DESCRIPTORS: Mapping[str, str] = {key: each.title for key, each in FEATURES.items()}
_COMBINED = REGION_COMBINED.key


@dataclass(frozen=True, eq=False)
class Example:
    """A region with its keywords. `group` is its picture, or the object that it shows."""

    cutout: Cutout
    words: tuple[str, ...]
    group: str


@dataclass(frozen=True, eq=False)
class Training:
    """`losses` has one for each epoch, and `scores` are from held-out groups.

    `aside` holds the words that had too few examples, each with what it lacks.
    """

    vocabulary: Vocabulary
    losses: tuple[float, ...]
    scores: Mapping[str, WordScore]
    aside: Mapping[str, str]


@dataclass(frozen=True)
class InputReader:
    """Turns a region into the inputs of some networks; one more if appearance joins them."""

    describer: Describer
    ignores_fringes: bool = True

    @classmethod
    def of(cls, descriptors: Sequence[Descriptor], appearance: bool = True) -> "InputReader":
        return cls(Describer.of(descriptors, appearance))

    @property
    def descriptors(self) -> tuple[Descriptor, ...]:
        return tuple(self.describer.descriptors)

    def best_key(self, descriptor: Descriptor) -> str:
        return WITH_APPEARANCE if descriptor.key in self.describer.partners else descriptor.key

    def inputs(self, cutout: Cutout) -> dict[str, Vector]:
        """Always with those by which strange regions are told."""
        cutout = shape = reduced(cutout)
        if self.ignores_fringes:
            cutout = without_fringe(cutout)
            shape = smoothed(cutout)
        inputs = {each.key: each.describe(shape) for each in self.descriptors}
        inputs[UNSMOOTHED] = REGION_COMBINED.describe(cutout)
        for key, partner in self.describer.partners.items():  # A network needs it even for grey.
            inputs[EMBEDDING] = partner.describe(cutout)
            inputs[WITH_APPEARANCE] = np.append(inputs[key], inputs[EMBEDDING])
        return inputs


class Labeller:
    """A vocabulary that is ready to use, from any thread."""

    def __init__(self, name_or_path: str, descriptor: str | None = None) -> None:
        self._vocabulary = vocabulary = read_vocabulary(_path_of(name_or_path))
        self.title, self.method = vocabulary.title, vocabulary.method
        trained = {each.key: each for each in vocabulary.descriptors}
        chosen = trained.get(descriptor) if descriptor else vocabulary.descriptors[0]
        if chosen is None:
            raise LeafguiError(
                f"{self.title} was not trained with {descriptor}. It has: {', '.join(trained)}."
            )
        reader = InputReader.of([chosen], WITH_APPEARANCE in vocabulary.networks)
        self._reader = replace(reader, ignores_fringes=vocabulary.ignores_fringes)
        self._key = self._reader.best_key(chosen)
        self._resemblance = vocabulary.resemblance if self._key == WITH_APPEARANCE else None

    def judge(self, cutout: Cutout) -> tuple[tuple[Keyword, ...], tuple[KeywordGuess, ...]]:
        """Keywords, best first; or only guesses, for a region unlike all that it was taught."""
        vocabulary, inputs = self._vocabulary, self._reader.inputs(cutout)
        (probabilities,) = vocabulary.networks[self._key].probabilities(inputs[self._key][None])
        if is_familiar(inputs, vocabulary.familiarity, self._resemblance):
            return keywords_from(vocabulary.classes, probabilities), ()
        return (), guesses_from(vocabulary.classes, probabilities)


def largest_regions(
    source: Path,
    keep: Callable[[Cutout], T],
    method: str,
    task: Task,
    group_by: re.Pattern[str] | None = None,
    *,
    apart: bool = False,
) -> list[NamedLeaf[T]]:
    """`keep` of each picture's largest region, found by one of the `FINDERS`."""
    if method == OBJECTS:
        return read_dataset(source, keep, Recipe(), task, group_by, analyse_objects, apart=apart)
    return read_dataset(source, keep, Recipe(method, keep_stalks=True), task, group_by, apart=apart)


def examples_in(source: Path, task: Task, group_by: re.Pattern[str] | None = None) -> list[Example]:
    """The largest object of each picture that has one, reduced, with its subfolder's name."""
    samples = largest_regions(source, reduced, OBJECTS, task, group_by)
    return [Example(each.value, (each.species,), each.group) for each in samples if each.value]


def train_vocabulary(
    examples: Sequence[Example],
    title: str,
    task: Task,
    descriptor: str = _COMBINED,
    method: str = OBJECTS,
    on_loss: Callable[[float], None] | None = None,
) -> Training:
    if descriptor not in FEATURES:
        raise LeafguiError(f"Keywords cannot use {descriptor}. There are: {', '.join(FEATURES)}.")
    aside = set_aside([(each.words, each.group) for each in examples])
    taught = (replace(each, words=teachable(each.words, aside)) for each in examples)
    examples = [each for each in taught if each.words]
    reader = InputReader.of([FEATURES[descriptor]])
    regions = in_order(
        lambda e: TrainingRegion(e.words, e.group, reader.inputs(e.cutout)), examples
    )
    training_set = TrainingSet(list(task.track("Describing regions", regions, len(examples))))
    losses: list[float] = []

    def record(loss: float) -> None:
        losses.append(loss)
        if on_loss:
            on_loss(loss)

    vocabulary = teach(training_set, reader, title, method, task, record)
    scores = training_set.scores(reader.best_key(FEATURES[descriptor]), task)
    return Training(vocabulary, tuple(losses), scores, aside)


def teach(
    training_set: TrainingSet,
    reader: InputReader,
    title: str,
    method: str,
    task: Task,
    on_loss: Callable[[float], None] | None = None,
) -> Vocabulary:
    """Train every network that the reader has inputs for. `on_loss` follows the default one."""
    keys = [reader.best_key(each) for each in reader.descriptors]
    keys += [each.key for each in reader.descriptors if each.key not in keys]
    networks = {
        key: training_set.network(key, task, on_loss if key == keys[0] else None) for key in keys
    }
    familiarity = training_set.familiarity()
    resemblance = training_set.resemblance() if WITH_APPEARANCE in networks else None
    return Vocabulary(
        title, method, training_set.classes, reader.descriptors, networks, familiarity, resemblance
    )


def _path_of(name_or_path: str) -> Path:
    if name_or_path.casefold() == ETH_80:
        return resource(ETH_80 + SUFFIX)
    if not Path(name_or_path).exists():
        raise LeafguiError(f"{name_or_path} is neither a built-in vocabulary nor a {SUFFIX} file.")
    return Path(name_or_path)
