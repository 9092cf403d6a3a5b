"""Descriptor values of a collection's specimens. Losing them costs only time."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from leafgui.core.arrays import Array, Matrix
from leafgui.core.errors import LeafguiError
from leafgui.storage.archive import ArchiveFormat

_FORMAT = ArchiveFormat("cache", version=1, compress=False, most_bytes=1 << 34)
# One wrong byte can make zipfile or NumPy raise almost anything, and rebuilding is always safe.
_DAMAGE = Exception


def read_cache(collection: Path, cache_key: str) -> tuple[list[str], Array]:
    """Specimen keys and their rows of values; none if the cache is missing or damaged."""
    try:
        return _read(_path(collection, cache_key))
    except _DAMAGE:
        return [], np.empty((0, 0), np.float32)


def damaged_caches(collection: Path) -> list[Path]:
    damaged = []
    for path in sorted((collection / "cache").glob("*.npz")):
        try:
            _read(path)
        except _DAMAGE:
            damaged.append(path)
    return damaged


def write_cache(collection: Path, cache_key: str, keys: list[str], values: Matrix) -> None:
    with suppress(LeafguiError):  # A read-only collection still works.
        _FORMAT.write(_path(collection, cache_key), {"keys": keys}, {"values": values})


def _read(path: Path) -> tuple[list[str], Array]:
    header, arrays = _FORMAT.read(path)
    keys, values = header["keys"], arrays["values"]
    if len(keys) != len(values):
        raise ValueError(path)
    return keys, values


def _path(collection: Path, cache_key: str) -> Path:
    return collection / "cache" / f"{cache_key}.npz"
