"""The hidden files that writes go to first, and clearing away those that a kill left."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

_PATTERN = f".{'[0-9a-f]' * 32}.part"

if sys.platform == "win32":
    _RENAMED_WITHIN_S = 60

    def _hold(file: BinaryIO) -> None:
        """Windows deletes no file that is open."""

    def _remove_if_dead(draft: Path) -> None:
        if time.time() - draft.stat().st_mtime > _RENAMED_WITHIN_S:
            draft.unlink()

    def _rename(file: BinaryIO, path: Path) -> None:
        file.close()
        Path(file.name).replace(path)

else:
    import fcntl

    def _hold(file: BinaryIO) -> None:
        """The system lets go of the lock however the process ends."""
        with suppress(OSError):  # Where there are no locks, no draft is taken for dead either.
            fcntl.flock(file, fcntl.LOCK_EX)

    def _remove_if_dead(draft: Path) -> None:
        with draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()

    def _rename(file: BinaryIO, path: Path) -> None:
        Path(file.name).replace(path)


def open_draft(folder: Path) -> BinaryIO:
    """A new file, which `clear_drafts` leaves alone for as long as it is open."""
    while True:
        draft = folder / f".{uuid4().hex}.part"
        file = draft.open("xb")
        _hold(file)
        if draft.exists():  # Another process may have cleared it before it was held.
            return file
        file.close()


def publish(draft: BinaryIO, path: Path) -> None:
    """Give a draft its name, so that both it and the name outlast a power cut."""
    draft.flush()
    os.fsync(draft.fileno())
    _rename(draft, path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def clear_drafts(folder: Path) -> None:
    """Remove those that no process is writing."""
    with suppress(OSError):
        for draft in folder.glob(_PATTERN):
            with suppress(OSError):
                _remove_if_dead(draft)
