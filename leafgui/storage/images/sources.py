"""Finding picture files in folders and zips."""

import hashlib
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TypeAlias

from leafgui import LeafguiError
from leafgui.core.ordering import natural_key
from leafgui.core.task import Task
from leafgui.storage import zips
from leafgui.storage.signatures import is_crop, is_own_picture

PICTURE_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".jfi", ".jif", ".pjpeg", ".pjp"}
    | {".jp2", ".j2k", ".j2c", ".jpc", ".jpf", ".jpx"}
    | {".heic", ".heif", ".hif", ".avif"}
    | {".tif", ".tiff", ".btf", ".tf8"}
    | {".png", ".apng", ".bmp", ".gif", ".webp", ".pdf"}
)
_UNREAD_SUFFIXES = frozenset(
    {".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dcr", ".dng", ".erf", ".fff", ".gpr", ".iiq", ".kdc"}
    | {".mef", ".mos", ".mrw", ".nef", ".nrw", ".orf", ".pef", ".raf", ".raw", ".rw2", ".rwl"}
    | {".sr2", ".srf", ".srw", ".x3f"}
    | {".psd", ".psb", ".xcf", ".kra", ".ora", ".ai", ".eps", ".ps", ".svg", ".svgz"}
    | {".jxl", ".jxr", ".wdp", ".mpo", ".dib", ".tga", ".pcx", ".qoi", ".exr", ".hdr", ".djvu"}
    | {".pbm", ".pgm", ".ppm", ".pnm", ".pict", ".pct", ".sgi", ".dds", ".emf", ".wmf"}
    | {".czi", ".lif", ".lsm", ".nd2", ".ndpi", ".svs", ".dcm", ".fits"}
)


@dataclass(frozen=True)
class PictureFile:
    """A file on disk, or the entry `member` of the zip at `path`.

    `opened` is the folder in which it was found, if it was not named itself.
    """

    path: Path
    member: str | None = None
    opened: Path | None = field(default=None, compare=False)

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
_ListedFile: TypeAlias = tuple[tuple[str, ...], PictureFile]


def looks_like_picture(name: str) -> bool:
    """By its suffix, whether or not Leafgui reads that kind."""
    suffix = _suffix(name)
    return not _is_hidden(name) and (suffix in PICTURE_SUFFIXES or suffix in _UNREAD_SUFFIXES)


def find_pictures(paths: Iterable[Path], task: Task | None = None) -> list[PictureFile]:
    """The named files, whatever they are, and the pictures anywhere inside the named folders.

    What Leafgui wrote is left out of folders. The task is told of pictures that cannot be read.
    """
    found: list[PictureFile] = []
    for path in paths:
        if path.is_dir():
            found += [file for _, file in _sifted(_in_folder(path), path, task or Task())]
        else:
            found.append(PictureFile(path))
    return found


def named_pictures(source: Path, task: Task | None = None) -> list[tuple[str, PictureFile]]:
    """The pictures of a folder or zip, each with its subfolder's name, or "" if it lies loose."""
    if not source.exists():
        raise LeafguiError(f"{source}: there is no such folder or zip")
    listed = _in_folder(source) if source.is_dir() else _in_zip(source)
    entries = _sifted(listed, source, task or Task())
    if not entries:
        raise LeafguiError(f"{source}: there are no pictures in it")
    while _is_wrapped([folders for folders, _ in entries if folders]):
        entries = [(folders[1:], file) for folders, file in entries]
    return [
        (unicodedata.normalize("NFC", folders[0]) if folders else "", file)
        for folders, file in entries
    ]


def _sifted(entries: list[_ListedFile], source: Path, task: Task) -> list[_ListedFile]:
    """Without Leafgui's own output, and without the kinds of picture that it does not read."""
    kept: list[_ListedFile] = []
    unread: list[PictureFile] = []
    for folders, file in entries:
        task.check()
        if _is_own(file):
            continue
        if _suffix(file.name) in _UNREAD_SUFFIXES:
            unread.append(file)
        else:
            kept.append((folders, file))
    if unread:
        kinds = ", ".join(sorted({_suffix(file.name) for file in unread}))
        count = f"{len(unread):,} file{'s' * (len(unread) > 1)}"
        summary = f"Passed over {count} that Leafgui cannot read ({kinds})."
        task.note("\n".join([summary, *map(str, unread), "Save such pictures as TIFF or JPEG."]))
    elif entries and not kept:
        task.note(f"{source} holds only Leafgui’s own output, which opens only if it is named.")
    return kept


def _is_own(file: PictureFile) -> bool:
    def open_beside(name: str) -> AbstractContextManager[BinaryIO]:
        if file.member is None:
            return PictureFile(file.path.with_name(name)).open()
        return PictureFile(file.path, file.member.removesuffix(file.name) + name).open()

    place = file.member or file.path.absolute().as_posix()
    return is_crop(place) or is_own_picture(file.name, open_beside)


def _is_wrapped(places: list[tuple[str, ...]]) -> bool:
    """Whether there is one top folder, and it keeps most of its pictures in subfolders."""
    nested = sum(len(folders) > 1 for folders in places)
    return len({folders[0] for folders in places}) == 1 and 2 * nested > len(places)


def _in_folder(root: Path) -> list[_ListedFile]:
    entries: list[_ListedFile] = []

    def keep_unreadable(error: OSError) -> None:
        """As if it were a picture, so that loading reports it and the others go on."""
        folder = Path(error.filename)
        entries.append((folder.relative_to(root).parts, PictureFile(folder, opened=root)))

    for folder, subfolders, names in os.walk(root, onerror=keep_unreadable, followlinks=True):
        here = Path(folder)
        subfolders[:] = [
            name for name in subfolders if not _is_hidden(name) and not _loops(here / name, root)
        ]
        folders = here.relative_to(root).parts
        pictures = filter(looks_like_picture, names)
        entries.extend((folders, PictureFile(here / name, opened=root)) for name in pictures)
    return _in_natural_order(entries)


def _loops(folder: Path, root: Path) -> bool:
    """Whether the folder is a link back to, or above, one of those that led to it from `root`."""
    return folder.is_symlink() and any(
        (root / step).resolve().is_relative_to(folder.resolve())
        for step in folder.relative_to(root).parents
    )


def _in_zip(path: Path) -> list[_ListedFile]:
    entries: list[_ListedFile] = []
    for member in zips.list_members(path):
        *folders, name = member.split("/")
        folders = [folder for folder in folders if folder not in ("", ".")]
        if looks_like_picture(name) and not any(map(_is_hidden, folders)):
            entries.append((tuple(folders), PictureFile(path, member)))
    return _in_natural_order(entries)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _in_natural_order(entries: list[_ListedFile]) -> list[_ListedFile]:
    return sorted(
        entries, key=lambda entry: ([*map(natural_key, entry[0])], natural_key(entry[1].name))
    )
