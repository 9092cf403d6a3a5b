"""Keywords on ordinary grounds, and vocabularies that are taught from a few objects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.annotate.keywords import COMBINED
from benchmarks.annotate.pasting import GROUNDS, TO_A_PICTURE, pasted
from benchmarks.tables import heading, row
from leafgui.core.arrays import Vector
from leafgui.core.keywords.features import REGION_COMBINED
from leafgui.core.keywords.regions import OBJECTS, analyse_objects
from leafgui.core.keywords.training import TrainingRegion, TrainingSet, mean_f1, word_scores
from leafgui.core.keywords.vocabulary import UNSMOOTHED, WITH_APPEARANCE, Words, is_familiar
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.resources import resource
from leafgui.storage.vocabulary import SUFFIX, read_vocabulary
from leafgui.workflows.annotate.vocabulary import ETH_80, InputReader, largest_regions
from leafgui.workflows.parallel import in_order

# The views that the built-in vocabulary learns from.
TRAINING_VIEWS = ("*-000-*", "*-035-*", "*-068-*", "*-090-??5.*")
WHOLE_IOU = 0.85
TAUGHT = 4
SEED = 1


@dataclass(frozen=True)
class PastedObject:
    """`inputs` are those of the region that fits it best, if any has half of their pixels."""

    word: str
    name: str
    ground: str
    iou: float
    inputs: Mapping[str, Vector] | None


def report(data: Path) -> Iterator[str]:
    """Lines of Markdown tables. Appearance is scored if its model is installed."""
    reader = InputReader.of([REGION_COMBINED])
    keys = list(dict.fromkeys([COMBINED, reader.best_key(REGION_COMBINED)]))
    objects, strays = pasted_objects(data, reader, SEED)
    yield from on_grounds(on_cloth(data, reader), objects, keys)

    yield ""
    yield from heading("Two keywords from four objects each", "Right", "Reported")
    right, reported, misled = 100 * np.array(list(few_examples(objects, keys[-1], SEED))).T
    for title, figures in (("Mean", np.mean), ("Worst pair", np.min)):
        yield row(title, *(f"{figures(each):.1f}" for each in (right, reported)))
    gaps = np.abs(right - reported)
    yield f"\nThe gap is {gaps.mean():.1f} on average, and over 10 for {np.sum(gaps > 10)} pairs."
    yield f"Of the objects of the other six kinds, {misled.mean():.1f}% get a keyword."

    plain = InputReader.of([])
    leaves = [each.value for each in largest_regions(data / "porto", plain.inputs, OBJECTS, Task())]
    familiarity = read_vocabulary(resource(ETH_80 + SUFFIX)).familiarity
    known = familiarity.knows(np.array([each[UNSMOOTHED] for each in leaves if each]))
    yield ""
    yield f"Regions that are no whole object: {strays}."
    yield f"Of Porto's {len(known)} leaves, {1 - known.mean():.1%} get no ETH-80 keyword."


def on_cloth(data: Path, reader: InputReader) -> TrainingSet:
    def read(path: Path) -> TrainingRegion:
        largest = analyse_objects(load_picture(PictureFile(path)), Recipe()).leaves[0]
        return TrainingRegion((path.parent.name,), _name(path), reader.inputs(largest.cutout))

    paths = sorted(path for views in TRAINING_VIEWS for path in data.glob(f"eth80/*/{views}"))
    return TrainingSet(list(in_order(read, paths)))


def pasted_objects(data: Path, reader: InputReader, seed: int) -> tuple[list[PastedObject], int]:
    """A random view of every object on every ground, and how many regions were found besides."""
    rng, views = np.random.default_rng(seed), sorted(data.glob("eth80/*/*"))
    names = sorted(set(map(_name, views)))
    objects, region_count = [], 0
    for ground in GROUNDS:
        of_each = ([path for path in views if _name(path) == n] for n in rng.permutation(names))
        chosen = [paths[rng.integers(len(paths))] for paths in of_each]
        for first in range(0, len(chosen), TO_A_PICTURE):
            paths = chosen[first : first + TO_A_PICTURE]
            picture, truths = pasted(paths, ground, rng)
            found = analyse_objects(picture, Recipe()).leaves
            region_count += len(found)
            for path, truth in zip(paths, truths, strict=True):
                ious = [truth.iou(each.tissue) for each in found]
                iou = max(ious, default=0)
                inputs = reader.inputs(found[ious.index(iou)].cutout) if iou >= 0.5 else None
                objects.append(PastedObject(path.parent.name, _name(path), ground, iou, inputs))
    return objects, region_count - sum(each.iou >= WHOLE_IOU for each in objects)


def on_grounds(
    cloth: TrainingSet, objects: Sequence[PastedObject], keys: Sequence[str]
) -> Iterator[str]:
    """Each object is put to a vocabulary that learned from other objects, on their cloth."""
    given: dict[str, dict[int, Words]] = {key: {} for key in keys}
    for held in cloth.folds:
        rest = TrainingSet([cloth.regions[index] for index in np.flatnonzero(~held)])
        seen = {region.group for region in rest.regions}
        unseen = {place: each for place, each in enumerate(objects) if each.name not in seen}
        for key in keys:
            given[key].update(zip(unseen, answers(rest, key, list(unseen.values())), strict=True))
    yield from heading("Ground", "Objects", "Found whole", *(f"F1, {key}" for key in keys))
    for ground in (*GROUNDS, "all"):
        places = [place for place, each in enumerate(objects) if ground in (each.ground, "all")]
        truths = [(objects[place].word,) for place in places]
        whole = np.mean([objects[place].iou >= WHOLE_IOU for place in places])
        f1s = (mean_f1(word_scores(truths, [given[key][p] for p in places])) for key in keys)
        yield row(ground, str(len(places)), f"{whole:.1%}", *(f"{100 * f1:.1f}" for f1 in f1s))


def few_examples(
    objects: Sequence[PastedObject], key: str, seed: int
) -> Iterator[tuple[float, float, float]]:
    """For each pair of kinds, the share of new objects that are right, the F1 reported, and the
    share of the objects of other kinds that get a keyword.

    It is taught one view of each object on one ground, and tried on the others on every ground.
    """
    rng = np.random.default_rng(seed)
    for trial, words in enumerate(combinations(sorted({each.word for each in objects}), 2)):
        ground, taught = GROUNDS[trial % len(GROUNDS)], []
        for word in words:
            kind = [each for each in objects if (each.word, each.ground) == (word, ground)]
            found = [TrainingRegion((word,), e.name, e.inputs) for e in kind if e.inputs]
            taught += [found[place] for place in rng.permutation(len(found))[:TAUGHT]]
        training_set, seen = TrainingSet(taught), {region.group for region in taught}
        new = [each for each in objects if each.word in words and each.name not in seen]
        others = [each for each in objects if each.word not in words and each.inputs]
        said, misled = (answers(training_set, key, each) for each in (new, others))
        right = np.mean([answer == (each.word,) for each, answer in zip(new, said, strict=True)])
        reported = mean_f1(training_set.scores(key, Task()))
        yield float(right), reported, sum(map(bool, misled)) / len(misled)


def answers(training_set: TrainingSet, key: str, objects: Sequence[PastedObject]) -> list[Words]:
    """An object that is refused, or was not found, gets no words."""
    network, familiarity = training_set.network(key, Task()), training_set.familiarity()
    resemblance = training_set.resemblance() if key == WITH_APPEARANCE else None
    return [
        training_set.classes[int(network.probabilities(each.inputs[key][None]).argmax())]
        if each.inputs and is_familiar(each.inputs, familiarity, resemblance)
        else ()
        for each in objects
    ]


def _name(view: Path) -> str:
    return view.name.split("-")[0]
