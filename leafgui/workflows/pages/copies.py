"""Pointing out pictures that are in one batch twice."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.wording import counted

_SAMPLE_BYTES = 1 << 14


def note_identical(
    files: Iterable[PictureFile], task: Task, earlier: Iterable[PictureFile] = ()
) -> None:
    """Point out files that are copies of one another, or of `earlier` ones."""
    old = dict.fromkeys(earlier)
    alike = _groups([*{**old, **dict.fromkeys(files)}], _sample, task)
    copies = [
        f"{file} is the same picture as {first}."
        for group in alike
        if any(file not in old for file in group)
        for first, *others in _groups(group, PictureFile.sha256, task)
        for file in others
        if file not in old
    ]
    if copies:
        summary = f"Found {counted(len(copies), 'identical copy', 'identical copies')}"
        task.note("\n".join([f"{summary} among the pictures.", *copies]))


def _groups(
    files: Sequence[PictureFile], key: Callable[[PictureFile], Hashable], task: Task
) -> list[list[PictureFile]]:
    """Those of two or more files with one key."""
    groups = defaultdict(list)
    for file in files:
        task.check()
        with suppress(OSError, LeafguiError):  # Loading it will give the cause.
            groups[key(file)].append(file)
    return [group for found, group in groups.items() if found and len(group) > 1]


def _sample(file: PictureFile) -> Hashable:
    """Enough to tell most files apart without reading them whole; None if it is empty."""
    with file.open() as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(size // 2)
        return (size, hashlib.sha256(stream.read(_SAMPLE_BYTES)).digest()) if size else None
