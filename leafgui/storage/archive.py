"""The container of guides and caches: a zip of plain arrays with a versioned JSON header."""

import json
import mmap
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from leafgui import LeafguiError
from leafgui.core.arrays import Array
from leafgui.storage.files import replacing
from leafgui.storage.versions import refuse_newer


@dataclass(frozen=True)
class ArchiveFormat:
    kind: str
    version: int
    compress: bool = True
    most_bytes: int = 1 << 30

    def write(self, path: Path, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        text = json.dumps({"kind": self.kind, "version": self.version, **header})
        entries: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
        with replacing(path) as file:
            (np.savez_compressed if self.compress else np.savez)(file, **entries)

    def read(self, path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
        with self._reading(path):
            with zipfile.ZipFile(path) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > self.most_bytes:
                    raise LeafguiError(f"{path} unpacks to over {self.most_bytes >> 30} GiB.")
            with np.load(path, allow_pickle=False) as entries:
                header = json.loads(entries["header"].tobytes())
                if header["kind"] != self.kind:
                    raise LeafguiError(f"{path} is a {header['kind']}, not a {self.kind}.")
                refuse_newer(path, header["version"], self.version)
                return header, {name: entries[name] for name in entries if name != "header"}

    def map(self, path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
        """As `read`, for an uncompressed archive that ships with Leafgui and so needs no checks.

        An array is read from the disk only when it is used.
        """
        arrays = {}
        with self._reading(path), path.open("rb") as file, zipfile.ZipFile(file) as archive:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            for entry in archive.infolist():
                content.seek(content.find(np.lib.format.MAGIC_PREFIX, entry.header_offset))
                np.lib.format.read_magic(content)
                shape, by_column, dtype = np.lib.format.read_array_header_1_0(content)
                arrays[entry.filename.removesuffix(".npy")] = np.ndarray(
                    shape, dtype, content, content.tell(), order="F" if by_column else "C"
                )
            return json.loads(arrays.pop("header").tobytes()), arrays

    def checksums(self, path: Path) -> list[int]:
        """Those that the archive lists for its entries, so none has to be read."""
        with self._reading(path), zipfile.ZipFile(path) as archive:
            return [entry.CRC for entry in archive.infolist()]

    @contextmanager
    def _reading(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise LeafguiError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
            raise LeafguiError(f"{path} is not a Leafgui {self.kind}, or is damaged.") from error
