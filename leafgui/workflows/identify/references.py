"""A collection's specimens as references, described once and then read from its caches."""

from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.recognition.references import References
from leafgui.core.task import Task
from leafgui.storage.collection.cache import read_cache, write_cache
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.specimens import Specimen
from leafgui.workflows.identify.describer import Describer
from leafgui.workflows.parallel import in_order

_IN_COLOUR = "in-colour-v1"


class _Cache:
    """The rows under one cache key. Once saved, they are in the order of the `wanted` keys."""

    def __init__(self, folder: Path, cache_key: str, wanted: list[str]) -> None:
        self._folder, self._cache_key, self._wanted = folder, cache_key, wanted
        self.keys, self.values = read_cache(folder, cache_key)
        self.lacking = set() if self.keys == wanted else set(wanted).difference(self.keys)
        self.new: dict[str, Vector] = {}

    def rows(self) -> dict[str, Vector]:
        return dict(zip(self.keys, self.values, strict=True)) | self.new

    def save(self) -> None:
        if self.keys == self._wanted:
            return
        rows = self.rows()
        if (keys := [key for key in self._wanted if key in rows]) != self.keys:
            self.keys, self.values = keys, np.array([rows[key] for key in keys])
            write_cache(self._folder, self._cache_key, self.keys, self.values)


def collection_references(
    collection: Collection, specimens: Sequence[Specimen], describer: Describer, task: Task
) -> dict[str, References]:
    """Under each descriptor's key, with a row for each specimen."""
    keys = [specimen.key for specimen in specimens]
    own = {each.cache_key for each in describer.descriptors}
    joining = {each.cache_key for each in describer.partners.values()}
    names = own | joining | ({_IN_COLOUR} if joining else set())
    caches = {name: _Cache(collection.folder, name, keys) for name in names}
    for name in joining - own:  # A leaf that is known to be grey needs none of these.
        colour = caches[_IN_COLOUR]
        caches[name].lacking.difference_update(compress(colour.keys, colour.values.ravel() == 0))
    _fill(caches, collection, specimens, describer, task)

    def appearances(key: str) -> dict[int, Vector]:
        if key not in describer.partners:
            return {}
        rows = caches[describer.partners[key].cache_key].rows()
        return {n: rows[keys[n]] for n in np.flatnonzero(caches[_IN_COLOUR].values).tolist()}

    species = [specimen.species for specimen in specimens]
    diameters = np.array([specimen.diameter_mm or np.nan for specimen in specimens])
    return {
        each.key: References(
            species, caches[each.cache_key].values, diameters, appearances(each.key)
        )
        for each in describer.descriptors
    }


def _fill(
    caches: Mapping[str, _Cache],
    collection: Collection,
    specimens: Sequence[Specimen],
    describer: Describer,
    task: Task,
) -> None:
    """Cutting a leaf out costs more than describing it, so do that once for all that it lacks."""

    def describe(specimen: Specimen) -> tuple[str, dict[str, Vector]]:
        cutout = collection.pressed(specimen).cutout
        known = {name for name, cache in caches.items() if specimen.key not in cache.lacking}
        values = describer.values(cutout, known)
        if _IN_COLOUR in caches:
            values[_IN_COLOUR] = np.array([cutout.in_colour])
        return specimen.key, values

    lacking = {key for cache in caches.values() for key in cache.lacking}
    new = [specimen for specimen in specimens if specimen.key in lacking]
    described = task.track("Describing specimens", in_order(describe, new), len(new)) if new else ()
    try:
        for key, values in described:
            for name, row in values.items():
                caches[name].new[key] = row
    finally:  # What was done before a cancel need not be done again.
        for cache in caches.values():
            cache.save()
