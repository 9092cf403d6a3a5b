"""The files of a collection's specimens: a JPEG crop and a PNG mask each, never rewritten."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from leafgui.core.errors import LeafguiError
from leafgui.storage.files import write_bytes


@dataclass(frozen=True)
class Crops:
    collection: Path

    @property
    def folder(self) -> Path:
        return self.collection / "leaves"

    def paths(self, key: str) -> tuple[Path, Path]:
        if not (isinstance(key, str) and key.isalnum()):
            raise LeafguiError(f"The catalogue of {self.collection} is damaged.")
        stem = self.folder / key[:2] / key
        return stem.with_suffix(".jpg"), stem.with_suffix(".png")

    def read(self, key: str) -> tuple[bytes, bytes]:
        try:
            crop, mask = (path.read_bytes() for path in self.paths(key))
        except OSError as error:
            raise LeafguiError(f"Cannot read {error.filename}: {error.strerror}.") from error
        return crop, mask

    def write(self, crop: bytes, mask: bytes) -> str:
        """Returns their new key. Write them before their row, so that no row is without files."""
        key = uuid4().hex
        for path, data in zip(self.paths(key), (crop, mask), strict=True):
            write_bytes(path, data)
        return key

    def keep_only(self, keys: Container[str]) -> None:
        """Files that Leafgui did not name are left alone."""
        key = "[0-9a-f]" * 32
        try:
            for pattern in (f"??/{key}.jpg", f"??/{key}.png", f"??/.{key}.part"):
                for path in self.folder.glob(pattern):
                    if path.stem not in keys:
                        path.unlink()
        except OSError as error:
            raise LeafguiError(f"Cannot tidy {self.folder}: {error.strerror}.") from error
