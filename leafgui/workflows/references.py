"""A collection's descriptor values, from its cache where they are there."""

from collections.abc import Sequence

import numpy as np

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.recognition.neighbour import References
from leafgui.core.task import Task
from leafgui.storage.cache import read_cache, write_cache
from leafgui.storage.collection import Collection, Specimen
from leafgui.workflows.parallel import in_order


def collection_references(
    collection: Collection, specimens: Sequence[Specimen], descriptor: Descriptor, task: Task
) -> References:
    keys, values = read_cache(collection.folder, descriptor.cache_key)
    wanted = [specimen.key for specimen in specimens]
    if keys != wanted:
        rows = dict(zip(keys, values, strict=True))
        new = [specimen for specimen in specimens if specimen.key not in rows]
        described = in_order(
            lambda s: (s.key, descriptor.describe(collection.pressed(s).cutout)), new
        )
        try:
            rows.update(task.track("Describing specimens", described, len(new)))
        finally:  # What was done before a cancel need not be done again.
            keys = [key for key in wanted if key in rows]
            values = np.array([rows[key] for key in keys])
            write_cache(collection.folder, descriptor.cache_key, keys, values)
    diameters = np.array([specimen.diameter_mm or np.nan for specimen in specimens])
    return References([specimen.species for specimen in specimens], values, diameters)
