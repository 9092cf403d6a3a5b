"""Weights tuned for a collection. They are in its catalogue, and so are shared with it."""

import json
from collections.abc import Mapping
from typing import TypeAlias

from leafgui import LeafguiError
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.storage.collection.collection import Collection

TunedWeights: TypeAlias = Mapping[str, Mapping[str, float]]
"""By a descriptor's cache key, since they suit only the values that they were fitted on."""

_KEY = "weights-v1"


def has_weights(collection: Collection) -> bool:
    return _stored(collection) is not None


def read_weights(collection: Collection) -> TunedWeights:
    try:
        return {
            descriptor: {key: float(value) for key, value in weights.items()}
            for descriptor, weights in json.loads(_stored(collection) or "{}").items()
        }
    except (ValueError, TypeError, AttributeError) as error:
        raise LeafguiError(
            f"The tuned weights of {collection.folder} are damaged. Forget them in Compare,"
            " or with leafgui evaluate --forget-tuning."
        ) from error


def tuned_for(collection: Collection, descriptor: Descriptor) -> Descriptor:
    """The descriptor with the collection's weights in place of those that the user left alone."""
    tuned = read_weights(collection).get(descriptor.cache_key, {})
    pairs = zip(descriptor.metric.weights, DESCRIPTORS[descriptor.key].metric.weights, strict=True)
    # Setting a weight makes a new object, so one set to its usual value still counts as set.
    left_alone = {weight.key for weight, usual in pairs if weight is usual}
    return descriptor.with_settings({key: tuned[key] for key in left_alone & tuned.keys()})


def write_weights(collection: Collection, weights: TunedWeights) -> None:
    with collection.writing() as db:
        db.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", (_KEY, json.dumps(weights)))


def forget_weights(collection: Collection) -> None:
    with collection.writing() as db:
        db.execute("DELETE FROM about WHERE key = ?", (_KEY,))


def _stored(collection: Collection) -> str | None:
    with collection.reading() as db:
        row = db.execute("SELECT text FROM about WHERE key = ?", (_KEY,)).fetchone()
    return row[0] if row else None
