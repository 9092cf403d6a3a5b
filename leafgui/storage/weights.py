"""Weights tuned for a collection. They are in its catalogue, and so are shared with it."""

import json
from collections.abc import Mapping
from typing import TypeAlias

from leafgui.core.errors import LeafguiError
from leafgui.storage.collection import Collection

Weights: TypeAlias = Mapping[str, Mapping[str, float]]
"""By a descriptor's cache key, since they suit only the values that they were fitted on."""

_KEY = "weights-v1"


def has_weights(collection: Collection) -> bool:
    return _stored(collection) is not None


def read_weights(collection: Collection) -> Weights:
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


def write_weights(collection: Collection, weights: Weights) -> None:
    with collection.writing() as db:
        db.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", (_KEY, json.dumps(weights)))


def forget_weights(collection: Collection) -> None:
    with collection.writing() as db:
        db.execute("DELETE FROM about WHERE key = ?", (_KEY,))


def _stored(collection: Collection) -> str | None:
    with collection.reading() as db:
        row = db.execute("SELECT text FROM about WHERE key = ?", (_KEY,)).fetchone()
    return row[0] if row else None
