"""Pages, and going through many without letting a bad one stop the rest."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from leafgui import LeafguiError
from leafgui.core.picture import Picture
from leafgui.core.task import CancelledError, Task
from leafgui.storage.files import sample_path, write_bytes
from leafgui.storage.images.loader import PictureError, count_pages, encode_png, load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.parallel import in_order, in_processes

T = TypeVar("T")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Page:
    """Page `number`, from 1, of the `count` in a file."""

    file: PictureFile
    number: int = 1
    count: int = 1

    @property
    def title(self) -> str:
        return f"{self.file.name}, page {self.number}" if self.count > 1 else self.file.name

    def __str__(self) -> str:
        return f"{self.file}, page {self.number}" if self.count > 1 else str(self.file)

    def load(self) -> Picture:
        return load_picture(self.file, self.number)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """What became of a page: a value, or else a message that names the file and the cause."""

    page: Page
    value: T | None = None
    error: str | None = None


def pages_of(files: Iterable[PictureFile], task: Task) -> list[Page]:
    pages: list[Page] = []
    for file in files:
        task.check()
        count = 1
        with suppress(PictureError):  # Loading its one page will give the cause.
            count = count_pages(file)
        pages += (Page(file, number, count) for number in range(1, count + 1))
    return pages


def inputs_of(pages: Iterable[Page]) -> set[Path]:
    """The pages' files, and the folders that were opened to find them."""
    return {path for page in pages for path in (page.file.path, page.file.opened) if path}


def write_sample() -> Path:
    """The page behind "Try a sample"."""
    from leafgui.core.drawn.pictures import sample_page  # Drawing would slow every start.

    path, page = sample_path(), sample_page()
    write_bytes(path, encode_png(page.rgb, dpi=page.tag.dpi if page.tag else None))
    return path


def each_page(
    pages: Sequence[Page], work: Callable[[Page], T], step: str, task: Task, *, apart: bool = False
) -> Iterator[Outcome[T]]:
    """Do the work for every page, on all cores, and yield the outcomes in order.

    With `apart` it may be done in worker processes, so it must keep to the terms of `in_processes`.
    """
    outcomes = (in_processes if apart else in_order)(partial(_attempt, work), pages)
    return task.track(step, outcomes, len(pages))


def _attempt(work: Callable[[Page], T], page: Page) -> Outcome[T]:
    try:
        return Outcome(page, work(page))
    except LeafguiError as error:
        return Outcome(page, error=str(error))
    except MemoryError:
        return Outcome(page, error=f"{page}: there is not enough memory for this picture.")
    except CancelledError:
        raise
    except Exception as error:  # A fault of ours on one page must not cost the user the rest.
        _log.exception("%s failed", page)
        return Outcome(page, error=f"{page}: something went wrong: {error!r}")
