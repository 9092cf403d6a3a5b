"""Finding picture files in folders and zips."""

import hashlib
import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TypeAlias

from leafgui.core.errors import LeafguiError
from leafgui.storage import zips

PICTURE_SUFFIXES = frozenset(
    {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp"}
)


@dataclass(frozen=True)
class PictureFile:
    """A file on disk, or the entry `member` of the zip at `path`."""

    path: Path
    member: str | None = None

    @property
    def name(self) -> str:
        return self.path.name if self.member is None else PurePosixPath(self.member).name

    def __str__(self) -> str:
        return str(self.path) if self.member is None else f"{self.path}/{self.member}"

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """A seekable stream of the file's bytes, which no other thread shares."""
        if self.member is None:
            with self.path.open("rb") as stream:
                yield stream
        else:
            yield io.BytesIO(zips.read_member(self.path, self.member))

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with self.open() as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()


# A picture, with the folders that lead to it from its source.
_Entry: TypeAlias = tuple[tuple[str, ...], PictureFile]


def find_pictures(paths: Iterable[Path]) -> list[PictureFile]:
    """The named files, whatever they are, and the pictures anywhere inside the named folders."""
    found: list[PictureFile] = []
    for path in paths:
        found += [file for _, file in _in_folder(path)] if path.is_dir() else [PictureFile(path)]
    return found


def named_pictures(source: Path) -> list[tuple[str, PictureFile]]:
    """The pictures of a folder or zip, each with its subfolder's name, or "" if it lies loose."""
    if not source.exists():
        raise LeafguiError(f"{source}: there is no such folder or zip")
    entries = _in_folder(source) if source.is_dir() else _in_zip(source)
    if not entries:
        raise LeafguiError(f"{source}: there are no pictures in it")
    while _is_wrapped([folders for folders, _ in entries if folders]):
        entries = [(folders[1:], file) for folders, file in entries]
    return [
        (unicodedata.normalize("NFC", folders[0]) if folders else "", file)
        for folders, file in entries
    ]


def _is_wrapped(places: list[tuple[str, ...]]) -> bool:
    """Whether there is one top folder, and it keeps most of its pictures in subfolders."""
    nested = sum(len(folders) > 1 for folders in places)
    return len({folders[0] for folders in places}) == 1 and 2 * nested > len(places)


def _in_folder(root: Path) -> list[_Entry]:
    entries: list[_Entry] = []

    def keep_unreadable(error: OSError) -> None:
        """As if it were a picture, so that loading reports it and the others go on."""
        folder = Path(error.filename)
        entries.append((folder.relative_to(root).parts, PictureFile(folder)))

    for folder, subfolders, names in os.walk(root, onerror=keep_unreadable, followlinks=True):
        here = Path(folder)
        subfolders[:] = [
            name for name in subfolders if not _is_hidden(name) and not _loops(here / name, root)
        ]
        folders = here.relative_to(root).parts
        entries.extend((folders, PictureFile(here / name)) for name in names if _is_picture(name))
    return _in_natural_order(entries)


def _loops(folder: Path, root: Path) -> bool:
    """Whether the folder is a link back to, or above, one of those that led to it from `root`."""
    return folder.is_symlink() and any(
        (root / step).resolve().is_relative_to(folder.resolve())
        for step in folder.relative_to(root).parents
    )


def _in_zip(path: Path) -> list[_Entry]:
    entries: list[_Entry] = []
    for member in zips.list_members(path):
        *folders, name = member.split("/")
        folders = [folder for folder in folders if folder not in ("", ".")]
        if _is_picture(name) and not any(map(_is_hidden, folders)):
            entries.append((tuple(folders), PictureFile(path, member)))
    return _in_natural_order(entries)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_picture(name: str) -> bool:
    return not _is_hidden(name) and PurePosixPath(name).suffix.lower() in PICTURE_SUFFIXES


def _in_natural_order(entries: list[_Entry]) -> list[_Entry]:
    return sorted(
        entries, key=lambda entry: ([*map(_natural_key, entry[0])], _natural_key(entry[1].name))
    )


def _natural_key(name: str) -> tuple[list[str | int], str]:
    """Puts leaf2 before leaf10, whatever the letter case."""
    pieces = re.split(r"(\d+)", unicodedata.normalize("NFC", name).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
