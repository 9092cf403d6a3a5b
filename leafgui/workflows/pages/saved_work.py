"""Which work a job uses for each page: the options that were typed, and what the window saved."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Protocol

from leafgui import LeafguiError
from leafgui.core.analysis import Analysis
from leafgui.core.arrays import Point
from leafgui.core.models import TRACER_MODEL
from leafgui.core.tracer.pointing import with_only
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, carried_over, texts_of
from leafgui.runtime import require_main_process
from leafgui.storage.images.loader import sha256
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import Load, PageKey
from leafgui.storage.work.store import has_work, read_work, take_damage_report
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted


class WorkOf(Protocol):
    """Gives a page's work. A caller that needs the picture too lends `load`, to decode it once."""

    def __call__(self, page: Page, load: Load | None = None) -> Work: ...


def key_of(page: Page) -> PageKey:
    """It costs no decoding until its `pixels` are asked for."""
    try:
        status = page.file.path.stat()
    except OSError:
        return PageKey(sha256(page.file), page.number, page.file)  # Which names the cause.
    stamp = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return PageKey(_sha256_at(page.file, stamp), page.number, page.file)


@lru_cache(maxsize=50_000)
def _sha256_at(file: PictureFile, stamp: tuple[int, ...]) -> str:
    """A PDF of 500 pages is hashed once, and not for each."""
    return sha256(file)


def saved_work(page: Page, load: Load | None = None) -> Work:
    return read_work(key_of(page), load) if has_work() else Work()


def names_of(analysis: Analysis, work: Work) -> tuple[str | None, ...]:
    return tuple(texts_of([leaf.tissue for leaf in analysis.leaves], work.names))


@dataclass
class WorkSource:
    """Called with a page, it gives that page's work.

    `saved` is False to ignore the window's work, and True to let it overrule the options. By
    default an option that was typed is the newer decision, and overrules it. `clicks` make the
    objects at those points the only leaves.
    """

    options: Recipe = field(default_factory=Recipe)
    saved: bool | None = None
    clicks: tuple[Point, ...] = ()
    _used: set[Page] = field(default_factory=set)

    def __call__(self, page: Page, load: Load | None = None) -> Work:
        work = self._merged(page, load)
        if not self.clicks:
            return work
        picture = (load or page.load)()
        for x, y in self.clicks:
            if not (0 <= x < picture.width and 0 <= y < picture.height):
                size = f"{picture.width} × {picture.height} pixels"
                raise LeafguiError(f"{page}: {x:g},{y:g} is outside the picture, which is {size}.")
        recipe = with_only(self.clicks, work.recipe, picture, installed_network(TRACER_MODEL))
        return replace(work, recipe=recipe)

    def _merged(self, page: Page, load: Load | None) -> Work:
        typed = Work(self.options)
        if self.saved is False or (stored := saved_work(page, load)) == Work():
            return typed
        require_main_process()
        self._used.add(page)
        return _overruled(typed, stored) if self.saved else _overruled(stored, typed)

    def note(self, advice: str = "") -> str:
        """What to tell the user once the job is done; empty if no work was used or damaged.

        `advice` follows only if work was used.
        """
        used = f"Used the work saved in the window for {counted(len(self._used), 'page')}."
        used = f"{used} {advice}".strip() if self._used else ""
        return "\n".join(filter(None, [take_damage_report(), used]))


def _overruled(work: Work, by: Work) -> Work:
    if not by.recipe.segments_as(Recipe()):  # One method's settings mean nothing to another.
        work = replace(work, recipe=work.recipe.with_method(by.recipe.method))
    return carried_over(work, Work(), by)
