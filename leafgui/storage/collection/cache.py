"""What a collection can afford to lose: descriptor values, and which zips it wrote."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array, Matrix
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.files import write_bytes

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


def note_shared(collection: Path, path: Path) -> None:
    with suppress(OSError, LeafguiError):  # A read-only collection can still be shared.
        write_bytes(_receipt(collection, path), b"")


def has_shared(collection: Path, path: Path) -> bool:
    """Whether this collection wrote this very zip. Nothing inside a zip could prove that."""
    with suppress(OSError):
        return _receipt(collection, path).exists()
    return False


def _receipt(collection: Path, path: Path) -> Path:
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    return collection / "cache" / f"{digest}.shared"


def _read(path: Path) -> tuple[list[str], Array]:
    header, arrays = _FORMAT.read(path)
    keys, values = header["keys"], arrays["values"]
    if len(keys) != len(values):
        raise ValueError(path)
    return keys, values


def _path(collection: Path, cache_key: str) -> Path:
    return collection / "cache" / f"{cache_key}.npz"
