"""Results on standard output; progress and problems on standard error."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from leafgui.core.task import Task
from leafgui.storage.images.sources import PictureFile, find_pictures
from leafgui.workflows.pages.copies import note_identical
from leafgui.workflows.pages.pages import Page, pages_of
from leafgui.workflows.pages.saved_work import WorkSource

_ERASE_LINE = "\r\x1b[K"


class Console:
    """One command's progress and problems. Leaving it exits with 1 if there were any."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._failed = False
        self.task = Task(self._show_progress, self.note)

    def __enter__(self) -> "Console":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._erase_progress()
        if self._failed and failure is None:
            sys.exit(1)

    def say(self, line: str) -> None:
        self._erase_progress()
        encoding = sys.stdout.encoding or "utf-8"
        click.echo(line.encode(encoding, "backslashreplace").decode(encoding))

    def json(self, record: Mapping[str, object]) -> None:
        self.say(json.dumps(record, allow_nan=False))

    def note(self, line: str) -> None:
        self._erase_progress()
        click.echo(line, err=True)

    def note_saved(self, source: WorkSource) -> None:
        if note := source.note(advice="--no-saved ignores it."):
            self.note(note)

    def problems(self, messages: Iterable[str | None]) -> None:
        for message in filter(None, messages):
            self._failed = True
            self.note(message)

    def pages(self, paths: Sequence[str]) -> dict[Page, str]:
        """The pages under the paths, each with its file's name as the user gave it."""
        given: dict[PictureFile, str] = {}
        for path in paths:
            files = find_pictures([Path(path)], self.task)
            if not files:
                self.problems([f"{path}: this folder holds no pictures."])
            for file in files:
                given[file] = path if file.path == Path(path) else str(file)
        note_identical(given, self.task)
        return {page: given[page.file] for page in pages_of(given, self.task)}

    def _show_progress(self, step: str, done: int, total: int) -> None:
        if self._live:
            click.echo(f"{_ERASE_LINE}{step}: {done}/{total}", nl=False, err=True)

    def _erase_progress(self) -> None:
        if self._live:
            click.echo(_ERASE_LINE, nl=False, err=True)
