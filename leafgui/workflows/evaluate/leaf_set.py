"""What a comparison works on: named leaves, and their values under each descriptor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.evaluation.leaves import Leaves
from leafgui.core.recognition.references import References
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.cache import read_cache, write_cache
from leafgui.storage.collection.collection import Collection, Specimen, is_collection
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import NamedLeaf, group_of, read_dataset
from leafgui.workflows.evaluate.scores import Described
from leafgui.workflows.identify.references import Describer, collection_references
from leafgui.workflows.parallel import in_order


@dataclass(frozen=True, eq=False)
class LeafSet:
    """`described` is by descriptor key; `plantless` counts the leaves of unknown plants."""

    leaves: Leaves
    described: Mapping[str, References]
    sources: Sequence[str]
    plantless: int
    problems: Sequence[str] = ()


def read_leaf_set(
    source: Path,
    descriptors: Sequence[Descriptor],
    appearance: bool,
    recipe: Recipe,
    task: Task,
    group_by: re.Pattern[str] | None = None,
) -> LeafSet:
    """From a collection, or from a folder or zip with one subfolder per name."""
    if is_collection(source):
        collection = Collection(source)
        specimens = collection.specimens()
        return collection_leaf_set(collection, specimens, descriptors, appearance, task, group_by)
    samples = read_dataset(
        source, lambda cutout: Described.of(cutout, descriptors, appearance), recipe, task, group_by
    )
    return _of_samples(samples, descriptors, plantless=0 if group_by else len(samples))


def collection_leaf_set(
    collection: Collection,
    specimens: Sequence[Specimen],
    descriptors: Sequence[Descriptor],
    appearance: bool,
    task: Task,
    group_by: re.Pattern[str] | None = None,
) -> LeafSet:
    if not specimens:
        raise LeafguiError(f"The collection {collection.folder} has no specimens yet.")
    species = [specimen.species for specimen in specimens]
    leaves = Leaves(
        species,
        [group_of(PurePath(s.source).name, group_by) or s.group for s in specimens],
        np.array([specimen.diameter_mm or np.nan for specimen in specimens]),
        np.ones(len(specimens), bool),
        _leaf_types(species, collection.leaf_types()),
    )
    describers = [Describer.of(descriptor, appearance) for descriptor in descriptors]
    _fill_caches(collection, specimens, [each.descriptor for each in describers], task)
    described = {
        each.descriptor.key: collection_references(
            collection, specimens, each.descriptor, task, each.joined_by
        )
        for each in describers
    }
    plantless = 0 if group_by else sum(not specimen.plant for specimen in specimens)
    return LeafSet(leaves, described, [specimen.source for specimen in specimens], plantless)


def _of_samples(
    samples: Sequence[NamedLeaf[Described]], descriptors: Sequence[Descriptor], plantless: int
) -> LeafSet:
    if not (stand_in := next((each.value for each in samples if each.value), None)):
        raise LeafguiError("No leaf was found in any of the pictures.")
    # A picture with no leaf needs a row of values, though they never count.
    values = [each.value or stand_in for each in samples]
    species = [each.species for each in samples]
    leaves = Leaves(
        species,
        [each.group for each in samples],
        np.array([value.diameter_mm for value in values]),
        np.array([each.value is not None for each in samples]),
        _leaf_types(species, {}),
    )
    described = {d.key: References.of(species, [v.query(d) for v in values]) for d in descriptors}
    problems = [each.error for each in samples if each.error]
    return LeafSet(leaves, described, [each.source for each in samples], plantless, problems)


def _leaf_types(species: Sequence[str], given: Mapping[str, bool]) -> dict[str, bool]:
    types = {name: given.get(name, look_up(name).compound) for name in set(species)}
    return {name: compound for name, compound in types.items() if compound is not None}


def _fill_caches(
    collection: Collection,
    specimens: Sequence[Specimen],
    descriptors: Sequence[Descriptor],
    task: Task,
) -> None:
    """Cutting a leaf out costs more than describing it, so do that once for all descriptors."""
    rows = {
        each.cache_key: dict(zip(*read_cache(collection.folder, each.cache_key), strict=True))
        for each in descriptors
    }
    new = [s for s in specimens if any(s.key not in known for known in rows.values())]

    def describe(specimen: Specimen) -> tuple[str, dict[str, Vector]]:
        cutout = collection.pressed(specimen).cutout
        lacking = (each for each in descriptors if specimen.key not in rows[each.cache_key])
        return specimen.key, {each.cache_key: each.describe(cutout) for each in lacking}

    grown: set[str] = set()
    try:
        for key, values in task.track("Describing specimens", in_order(describe, new), len(new)):
            grown.update(values)
            for cache_key, row in values.items():
                rows[cache_key][key] = row
    finally:  # What was done before a cancel need not be done again.
        for cache_key in grown:
            keys = [specimen.key for specimen in specimens if specimen.key in rows[cache_key]]
            table = np.array([rows[cache_key][key] for key in keys])
            write_cache(collection.folder, cache_key, keys, table)
