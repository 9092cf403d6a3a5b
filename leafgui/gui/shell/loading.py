"""Making workspaces ready behind a window that already shows, without holding it up."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from importlib import import_module
from pkgutil import iter_modules

from leafgui.core.task import Task
from leafgui.gui.jobs import Jobs, Lane
from leafgui.gui.shell.workspaces import WORKSPACES
from leafgui.runtime import building_colour_tables, lasting_imports, reuse_freed_memory

_SLICE_S = 0.005


class Loader:
    """A worker imports what a workspace needs of the lower layers.

    Its widgets follow on the GUI thread, a few at a time, since PySide sets up each of Qt's
    classes when it is first imported, and takes no lock for that.
    """

    def __init__(self, jobs: Jobs, build: Callable[[str], Iterator[object]]) -> None:
        self._jobs, self._build = jobs, build
        self._ready: set[str] = set()
        self._waiting: deque[tuple[str, Callable[[], object]]] = deque()

    def when_ready(self, title: str, then: Callable[[], object]) -> None:
        """At once if the workspace is built, but never before what was asked for earlier."""
        if title in self._ready and not self._waiting:
            then()
            return
        self._waiting.append((title, then))
        if len(self._waiting) == 1:
            self._load_next()

    def mark_ready(self, title: str) -> None:
        self._ready.add(title)

    def _load_next(self) -> None:
        title, _ = self._waiting[0]
        needs, steps = WORKSPACES[title].needs, self._steps(title)
        # Building the tables stops OpenCV's threads, which is safe only before any job uses them.
        meanwhile = nullcontext if self._ready else building_colour_tables

        def import_needs(_: Task) -> None:
            reuse_freed_memory()
            with lasting_imports(), meanwhile():
                list(_imports(needs))

        def go_on(_: object) -> None:
            """Also after a failed import, which then fails again where the user is told."""
            self._take_slice(steps)

        self._jobs.submit(self, import_needs, go_on, go_on, lane=Lane.LOADING)

    def _steps(self, title: str) -> Iterator[object]:
        yield from _imports(f"gui.{folder}" for folder in WORKSPACES[title].folders)
        yield from self._build(title)

    def _take_slice(self, steps: Iterator[object]) -> None:
        end = time.monotonic() + _SLICE_S
        try:
            unfinished = any(time.monotonic() > end for _ in steps)
        except Exception:
            self._waiting.clear()
            raise
        if unfinished:  # An empty job lets the window's events in, and shows that work goes on.
            self._jobs.submit(
                self, lambda _: None, lambda _: self._take_slice(steps), lane=Lane.LOADING
            )
            return
        _, then = self._waiting.popleft()
        if self._waiting:
            self._load_next()
        then()


def _imports(names: Iterable[str]) -> Iterator[object]:
    """One for each step. A package stands for all its modules."""
    for name in names:
        yield (module := import_module(f"leafgui.{name}"))
        inner = iter_modules(getattr(module, "__path__", []))
        yield from _imports(f"{name}.{each.name}" for each in inner)
