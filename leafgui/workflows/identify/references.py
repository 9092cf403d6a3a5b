"""Descriptor values for searches: with the appearance model, and from a collection's cache."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED, NOT_INSTALLED, appearance_by
from leafgui.core.recognition.references import Query, References
from leafgui.core.task import Task
from leafgui.storage.collection.cache import read_cache, write_cache
from leafgui.storage.collection.collection import Collection, Specimen
from leafgui.storage.models.appearance import installed_network
from leafgui.workflows.parallel import in_order

_IN_COLOUR = "in-colour-v1"


@dataclass(frozen=True)
class Describer:
    """A descriptor that is ready to use, and the appearance that joins it for leaves in colour."""

    descriptor: Descriptor
    joined_by: Descriptor | None = None

    @classmethod
    def of(cls, descriptor: Descriptor, appearance: bool = True) -> "Describer":
        """`appearance` lets the model, if it is installed, join `combined`."""
        if descriptor.key == APPEARANCE.key:
            if not (network := installed_network()):
                raise LeafguiError(NOT_INSTALLED)
            return cls(appearance_by(network))
        if descriptor.key == COMBINED.key and appearance and (network := installed_network()):
            return cls(descriptor, appearance_by(network))
        return cls(descriptor)

    def query(self, cutout: Cutout) -> Query:
        joined = self.joined_by.describe(cutout) if self.joined_by and cutout.in_colour else None
        return Query(self.descriptor.describe(cutout), cutout.diameter_mm, joined)


def collection_references(
    collection: Collection,
    specimens: Sequence[Specimen],
    descriptor: Descriptor,
    task: Task,
    joined_by: Descriptor | None = None,
) -> References:
    def cached(key: str, describe: Callable[[Cutout], Vector], step: str) -> Matrix:
        return _cached(collection, specimens, key, describe, step, task)

    values = cached(descriptor.cache_key, descriptor.describe, "Describing specimens")
    appearances: dict[int, Vector] = {}
    if joined_by:
        in_colour = cached(_IN_COLOUR, lambda c: np.array([c.in_colour]), "Looking for colour")
        if rows := np.flatnonzero(in_colour).tolist():
            coloured = [specimens[row] for row in rows]
            key, step = joined_by.cache_key, "Describing appearance"
            seen = _cached(collection, coloured, key, joined_by.describe, step, task)
            appearances = dict(zip(rows, seen, strict=True))
    diameters = np.array([specimen.diameter_mm or np.nan for specimen in specimens])
    return References([specimen.species for specimen in specimens], values, diameters, appearances)


def _cached(
    collection: Collection,
    specimens: Sequence[Specimen],
    cache_key: str,
    describe: Callable[[Cutout], Vector],
    step: str,
    task: Task,
) -> Matrix:
    keys, values = read_cache(collection.folder, cache_key)
    wanted = [specimen.key for specimen in specimens]
    if keys != wanted:
        rows = dict(zip(keys, values, strict=True))
        new = [specimen for specimen in specimens if specimen.key not in rows]
        described = in_order(lambda s: (s.key, describe(collection.pressed(s).cutout)), new)
        try:
            rows.update(task.track(step, described, len(new)))
        finally:  # What was done before a cancel need not be done again.
            keys = [key for key in wanted if key in rows]
            values = np.array([rows[key] for key in keys])
            write_cache(collection.folder, cache_key, keys, values)
    return values
