"""Which work a job uses for each page: the options that were typed, and what the window saved."""

from dataclasses import dataclass, field, replace

from leafgui import LeafguiError
from leafgui.core.arrays import Point
from leafgui.core.models import TRACER_MODEL
from leafgui.core.tracer.pointing import with_only
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work, carried_over
from leafgui.runtime import require_main_process
from leafgui.storage.models import installed_network
from leafgui.storage.work.keys import Load
from leafgui.storage.work.store import take_damage_report
from leafgui.workflows.identify.review import saved_work
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted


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
