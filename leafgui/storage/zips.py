"""Reading a user's zip in place, within limits."""

import lzma
import struct
import threading
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from leafgui import LeafguiError

MAX_ENTRIES = 200_000
MAX_UNPACKED_GB = 100
MAX_MEMBER_GB = 2

_GB = 10**9
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_ZIP64_END = b"PK\x06\x06"
_ZIP64_ENTRIES = struct.Struct("<32xQ")
_TAIL_BYTES = 66_000  # the end records, and the longest comment that may follow them

_lock = threading.Lock()


def list_members(path: Path) -> list[str]:
    """The entries' names, with forward slashes."""
    with _explained(str(path)):
        return list(_index(path)[1])


def read_member(path: Path, member: str) -> bytes:
    label = f"{path}/{member}"
    with _explained(label):
        archive, entries = _index(path)
        if member not in entries:
            raise LeafguiError(f"{label}: there is no such file in the zip")
        entry = entries[member]
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise LeafguiError(f"{label}: the zip is protected by a password")
        if entry.file_size > MAX_MEMBER_GB * _GB:
            raise LeafguiError(f"{label}: it unpacks to more than the limit of {MAX_MEMBER_GB} GB")
        with _lock, path.open("rb") as archive.fp, archive.open(entry) as stream:
            return stream.read(entry.file_size)  # no further, even if the stated size is false


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise LeafguiError(f"{label}: this kind of zip cannot be read ({error})") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        struct.error,
        EOFError,
        ValueError,
    ) as error:
        raise LeafguiError(f"{label}: not a zip, or a damaged one") from error
    except OSError as error:
        raise LeafguiError(
            f"{label}: the zip cannot be read ({error.strerror or error})"
        ) from error


def _index(path: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    status = path.stat()
    with _lock:
        return _read_index(path.absolute(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4)
def _read_index(
    path: Path, size: int, _modified_ns: int
) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """Kept until the file changes: reading the index for every member would be quadratic.

    The file itself is open only while it is read, as Windows cannot delete or replace an open one.
    """
    _check_entries(path, _stated_entries(path, size))
    with path.open("rb") as stream:
        archive = zipfile.ZipFile(stream)
    entries = archive.infolist()
    _check_entries(path, len(entries))
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_GB * _GB:
        raise LeafguiError(f"{path}: it unpacks to more than the limit of {MAX_UNPACKED_GB} GB")
    return archive, {_name(entry): entry for entry in entries}


def _check_entries(path: Path, count: int) -> None:
    if count > MAX_ENTRIES:
        raise LeafguiError(f"{path}: {count:,} entries is over the limit of {MAX_ENTRIES:,}")


def _stated_entries(path: Path, size: int) -> int:
    """The count that a zip of over 65,535 entries gives at its end; 0 for a smaller one."""
    with path.open("rb") as stream:
        stream.seek(max(0, size - _TAIL_BYTES))
        tail = stream.read()
    start = tail.rfind(_ZIP64_END + b"\x2c\0\0\0")  # the record's length follows its mark
    return 0 if start < 0 else int(_ZIP64_ENTRIES.unpack_from(tail, start)[0])


def _name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")
