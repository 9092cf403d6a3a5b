"""What a comparison works on: named leaves, and their values under each descriptor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

import numpy as np

from leafgui import LeafguiError
from leafgui.core.evaluation.leaves import Leaves
from leafgui.core.recognition.references import References
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.collection.catalogue import is_collection
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.storage.species.tables import look_up
from leafgui.workflows.evaluate.dataset import NamedLeaf, group_of, read_dataset
from leafgui.workflows.identify.describer import Described, Describer
from leafgui.workflows.identify.references import collection_references


@dataclass(frozen=True, eq=False)
class LeafSet:
    """`described` is by descriptor key; `plantless` counts the leaves of unknown plants."""

    leaves: Leaves
    described: Mapping[str, References]
    sources: Sequence[str]
    plantless: int
    problems: Sequence[str] = ()

    @property
    def with_appearance(self) -> int:
        """How many leaves have an appearance that joins their descriptor."""
        return max(len(each.appearances) for each in self.described.values())


def read_leaf_set(
    source: Path,
    describer: Describer,
    recipe: Recipe,
    task: Task,
    group_by: re.Pattern[str] | None = None,
) -> LeafSet:
    """From a collection, or from a folder or zip with one subfolder per name."""
    if is_collection(source):
        collection = Collection(source)
        specimens = collection.specimens()
        return collection_leaf_set(collection, specimens, describer, task, group_by)
    apart = not describer.uses_model
    samples = read_dataset(source, describer.describe, recipe, task, group_by, apart=apart)
    return leaf_set_of(samples, plantless=0 if group_by else len(samples))


def collection_leaf_set(
    collection: Collection,
    specimens: Sequence[Specimen],
    describer: Describer,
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
    described = collection_references(collection, specimens, describer, task)
    plantless = 0 if group_by else sum(not specimen.plant for specimen in specimens)
    return LeafSet(leaves, described, [specimen.source for specimen in specimens], plantless)


def leaf_set_of(samples: Sequence[NamedLeaf[Described]], plantless: int = 0) -> LeafSet:
    if not (stand_in := next((each.value for each in samples if each.value), None)):
        raise LeafguiError("No leaf was found in any of the pictures.")
    # A picture with no leaf needs a row of values, though they never count.
    values = [each.value or stand_in for each in samples]
    species = [each.species for each in samples]
    described = {key: References.of(species, [each[key] for each in values]) for key in stand_in}
    leaves = Leaves(
        species,
        [each.group for each in samples],
        next(iter(described.values())).diameters_mm,
        np.array([each.value is not None for each in samples]),
        _leaf_types(species, {}),
    )
    problems = [each.error for each in samples if each.error]
    return LeafSet(leaves, described, [each.source for each in samples], plantless, problems)


def _leaf_types(species: Sequence[str], given: Mapping[str, bool]) -> dict[str, bool]:
    types = {name: given.get(name, look_up(name).compound) for name in set(species)}
    return {name: compound for name, compound in types.items() if compound is not None}
