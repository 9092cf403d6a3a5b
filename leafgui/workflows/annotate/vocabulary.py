"""Giving regions keywords from a trained vocabulary, and training one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.keywords.features import FEATURES, REGION_COMBINED, reduced
from leafgui.core.keywords.training import TrainingRegion, TrainingSet, WordScore, check_enough
from leafgui.core.keywords.vocabulary import WITH_APPEARANCE, Vocabulary, Words, keywords_from
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.core.shape.terms import Keyword
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.resources import resource
from leafgui.storage.vocabulary import SUFFIX, read_vocabulary
from leafgui.workflows.evaluate.dataset import read_dataset
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.parallel import in_order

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
    """`losses` has one for each epoch, and `scores` are from held-out groups."""

    vocabulary: Vocabulary
    losses: tuple[float, ...]
    scores: Mapping[str, WordScore]


@dataclass(frozen=True)
class InputReader:
    """Turns a region into the inputs of some networks; one more if appearance joins them."""

    describer: Describer

    @classmethod
    def of(cls, descriptors: Sequence[Descriptor], appearance: bool = True) -> "InputReader":
        return cls(Describer.of(descriptors, appearance))

    @property
    def descriptors(self) -> tuple[Descriptor, ...]:
        return tuple(self.describer.descriptors)

    def best_key(self, descriptor: Descriptor) -> str:
        return WITH_APPEARANCE if descriptor.key in self.describer.partners else descriptor.key

    def inputs(self, cutout: Cutout) -> dict[str, Vector]:
        """Always with `combined`, by which strange regions are told."""
        cutout = reduced(cutout)
        wanted = {each.key: each for each in (REGION_COMBINED, *self.descriptors)}
        inputs = {key: descriptor.describe(cutout) for key, descriptor in wanted.items()}
        for key, partner in self.describer.partners.items():  # A network needs it even for grey.
            inputs[WITH_APPEARANCE] = np.append(inputs[key], partner.describe(cutout))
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
        self._reader = InputReader.of([chosen], WITH_APPEARANCE in vocabulary.networks)
        self._key = self._reader.best_key(chosen)

    def keywords(self, cutout: Cutout) -> tuple[Keyword, ...]:
        """Best first; none for a region unlike all that the vocabulary was trained on."""
        vocabulary, inputs = self._vocabulary, self._reader.inputs(cutout)
        if not vocabulary.familiarity.knows(inputs[_COMBINED][None])[0]:
            return ()
        probabilities = vocabulary.networks[self._key].probabilities(inputs[self._key][None])
        return keywords_from(vocabulary.classes, probabilities[0])


def examples_in(source: Path, task: Task, group_by: re.Pattern[str] | None = None) -> list[Example]:
    """The largest region of each picture that has one, reduced, with its subfolder's name."""
    recipe = Recipe(REGION_GROWING.key, keep_stalks=True)
    samples = read_dataset(source, reduced, recipe, task, group_by)
    return [Example(each.value, (each.species,), each.group) for each in samples if each.value]


def train_vocabulary(
    examples: Sequence[Example],
    title: str,
    task: Task,
    descriptor: str = _COMBINED,
    method: str = REGION_GROWING.key,
    on_loss: Callable[[float], None] | None = None,
) -> Training:
    if descriptor not in FEATURES:
        raise LeafguiError(f"Keywords cannot use {descriptor}. There are: {', '.join(FEATURES)}.")
    examples = [example for example in examples if example.words]
    check_enough([(_words(example), example.group) for example in examples])
    reader = InputReader.of([FEATURES[descriptor]])
    regions = in_order(
        lambda e: TrainingRegion(_words(e), e.group, reader.inputs(e.cutout)), examples
    )
    training_set = TrainingSet(list(task.track("Describing regions", regions, len(examples))))
    losses: list[float] = []

    def record(loss: float) -> None:
        losses.append(loss)
        if on_loss:
            on_loss(loss)

    vocabulary = teach(training_set, reader, title, method, task, record)
    scores = training_set.scores(reader.best_key(FEATURES[descriptor]), task)
    return Training(vocabulary, tuple(losses), scores)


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
    return Vocabulary(
        title, method, training_set.classes, reader.descriptors, networks, familiarity
    )


def _words(example: Example) -> Words:
    return tuple(sorted(set(example.words)))


def _path_of(name_or_path: str) -> Path:
    if name_or_path.casefold() == ETH_80:
        return resource(ETH_80 + SUFFIX)
    if not Path(name_or_path).exists():
        raise LeafguiError(f"{name_or_path} is neither a built-in vocabulary nor a {SUFFIX} file.")
    return Path(name_or_path)
