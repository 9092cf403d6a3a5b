"""Writing files whole or not at all, and where the user's own are kept."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

import platformdirs

from leafgui import LeafguiError
from leafgui.storage.drafts import clear_drafts, open_draft, publish, sync_folder
from leafgui.storage.guard import check_replaceable


def user_folder() -> Path:
    """Settings, logs and downloads; `LEAFGUI_HOME` moves it."""
    return Path(os.environ.get("LEAFGUI_HOME") or platformdirs.user_data_dir("leafgui", False))


def sample_path() -> Path:
    return user_folder().absolute() / "Drawn sample leaves.png"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on disk, if the guard allows."""
    if not path.is_relative_to(user_folder()):  # Leafgui renews its own samples and downloads.
        check_replaceable(path)
    try:
        _make_folder(path.parent)
        _tidy_once(path.parent)
        draft = open_draft(path.parent)
        try:
            with draft:
                yield draft
                publish(draft, path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise LeafguiError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def _make_folder(folder: Path) -> None:
    new = list(takewhile(lambda each: not each.exists(), (folder, *folder.parents)))
    folder.mkdir(parents=True, exist_ok=True)
    for each in new:
        sync_folder(each.parent)


# Listing a folder for every file that is written into it would be quadratic.
_tidy_once = cache(clear_drafts)
