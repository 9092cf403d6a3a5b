"""How long work reports progress and learns that it should stop."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from threading import Event
from typing import TypeVar

T = TypeVar("T")


class CancelledError(Exception):
    """The work stopped because it was asked to."""


class Task:
    """A cancel token, a progress line and notes for the user, shared between threads."""

    def __init__(
        self,
        on_progress: Callable[[str, int, int], None] | None = None,
        on_note: Callable[[str], None] | None = None,
    ) -> None:
        self._cancelled = Event()
        self._on_progress = on_progress
        self._on_note = on_note

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `CancelledError` if the work should stop."""
        if self._cancelled.is_set():
            raise CancelledError

    def report(self, step: str, done: int, total: int) -> None:
        self.check()
        if self._on_progress:
            self._on_progress(step, done, total)

    def note(self, message: str) -> None:
        """Tell of something that is no failure. The first line sums it up."""
        if self._on_note:
            self._on_note(message)

    def without_notes(self) -> "Task":
        """The same task, for a first look at what will be gone through again."""
        quiet = copy(self)
        quiet._on_note = None
        return quiet

    def track(self, step: str, items: Iterable[T], total: int) -> Iterator[T]:
        """Yield the items, reporting after each."""
        self.report(step, 0, total)
        for done, item in enumerate(items, 1):
            yield item
            self.report(step, done, total)
