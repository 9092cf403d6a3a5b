"""The files of a collection's specimens: a crop and a PNG mask each, never rewritten.

A crop is a JPEG, unless it was blanked for sharing: that is a PNG, so that the leaf loses nothing.
"""

import os
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from leafgui import LeafguiError
from leafgui.core.pressed import Pressed
from leafgui.storage.files import write_bytes
from leafgui.storage.images.loader import PictureError, decode

_KEY = "[0-9a-f]" * 32


@dataclass(frozen=True)
class Crops:
    collection: Path

    @property
    def folder(self) -> Path:
        return self.collection / "leaves"

    def paths(self, key: str, blanked: bool | None = None) -> tuple[Path, Path]:
        """Of the crop and the mask. Unless told, it looks for which kind of crop there is."""
        if not (isinstance(key, str) and key.isalnum()):
            raise LeafguiError(f"The catalogue of {self.collection} is damaged.")
        stem = self.folder / key[:2] / key
        lossless = stem.with_suffix(".crop.png")
        blanked = os.access(lossless, os.F_OK) if blanked is None else blanked
        return lossless if blanked else stem.with_suffix(".jpg"), stem.with_suffix(".png")

    def exist(self) -> bool:
        return any(self.folder.glob(f"??/{_KEY}.*"))

    def pressed(self, key: str, mm_per_px: float | None, number: int) -> Pressed:
        """`number` is the specimen's id, for the message if its files are damaged."""
        try:
            crop, mask = (decode(path.read_bytes()) for path in self.paths(key))
        except (OSError, PictureError) as error:
            raise LeafguiError(
                f"The crop or mask of specimen {number} in {self.collection} is missing or"
                " damaged. Restore its leaves folder from a backup, or delete the specimen."
            ) from error
        return Pressed(crop, mask, mm_per_px)

    def read(self, key: str) -> tuple[bytes, bytes]:
        try:
            crop, mask = (path.read_bytes() for path in self.paths(key))
        except OSError as error:
            raise LeafguiError(f"Cannot read {error.filename}: {error.strerror}.") from error
        return crop, mask

    def write(self, crop: bytes, mask: bytes) -> str:
        """Returns their new key. Write them before their row, so that no row is without files."""
        key = uuid4().hex
        paths = self.paths(key, blanked=crop.startswith(b"\x89PNG"))
        for path, data in zip(paths, (crop, mask), strict=True):
            write_bytes(path, data)
        return key

    def keep_only(self, keys: Container[str]) -> None:
        """Files that Leafgui did not name are left alone."""
        try:
            for name in (f"{_KEY}.jpg", f"{_KEY}.png", f"{_KEY}.crop.png", f".{_KEY}.part"):
                for path in self.folder.glob(f"??/{name}"):
                    if path.name.partition(".")[0] not in keys:
                        path.unlink()
        except OSError as error:
            raise LeafguiError(f"Cannot tidy {self.folder}: {error.strerror}.") from error
