"""Sorting and filtering the open pictures by what still needs a look."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from leafgui.core.ordering import natural_key
from leafgui.gui.identify.batch import ReviewBatch
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.pictures.page_row import Sign, finding_signs
from leafgui.gui.pictures.pictures import Pictures
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, column, combo, row, search_box
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.species.search import matches_search
from leafgui.workflows.identify.summary import Summary
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted

_FAILED, _SPECIES, _NAME = "Failed", "Species", "Name"
_TESTS: dict[str, Callable[[Summary], bool]] = {
    "Flagged": lambda summary: summary.flagged,
    "No scale": lambda summary: not summary.scaled,
    "Unsure": lambda summary: summary.unsure,
    "Unreviewed": lambda summary: summary.unnamed > 0,
}
_KINDS_TIP = (
    "Failed: the file cannot be read\n"
    "Flagged: no leaf was found, one may have been left out, or an outline needs a look\n"
    "No scale: sizes are in pixels only\n"
    "Unsure: a leaf has no likely species\n"
    "Unreviewed: a leaf has no confirmed name"
)
_LEAST_CHOICE_PX = 80
_name_key = lru_cache(maxsize=50_000)(natural_key)  # The list is sorted again as results arrive.


class ReviewListing(Listing):
    latin_notes = True

    def __init__(self, batch: ReviewBatch, pictures: Pictures) -> None:
        super().__init__()
        self._batch = batch
        kinds = [_FAILED, *_TESTS]
        self.only = combo("Show", [(None, "All"), *((kind, kind) for kind in kinds)], _KINDS_TIP)
        orders = [
            (None, "As opened"),
            (_NAME, "By name"),
            (_SPECIES, "By species"),
            *((k, f"{k} first") for k in kinds),
        ]
        self.order = combo("Sort", orders, "The order of the list")
        self.search = search_box("Filter by species")
        self.resume = button("Resume identifying", batch.resume, icon="play")
        self.resume.hide()
        for each in (self.only, self.order):
            each.setMinimumWidth(_LEAST_CHOICE_PX)
        choices = row(self.only, self.order, spacing=theme.TIGHT)
        self.setLayout(
            column(self.search, choices, self.resume, margin=theme.GAP, spacing=theme.TIGHT)
        )
        for signal in (self.only.activated, self.order.activated, self.search.textChanged):
            signal.connect(lambda _: self.changed.emit())
        batch.changed.connect(pictures.relist_soon)
        batch.changed.connect(lambda: self.resume.setVisible(batch.paused))

    def arrange(self, pages: Sequence[Page], errors: dict[Page, str]) -> list[Page]:
        only, order = self.only.currentData(), self.order.currentData()
        search = self.search.text().strip()
        wanted = cache(lambda name: matches_search(name, search))

        def is_a(kind: str, page: Page) -> bool:
            if kind == _FAILED or page in errors:
                return kind == _FAILED and page in errors
            summary = self._batch.summary(page)
            return _TESTS[kind](summary) if summary else kind == "Unreviewed"

        def species(page: Page) -> tuple[str, ...]:
            return summary.species if (summary := self._batch.summary(page)) else ()

        shown = [page for page in pages if is_a(only, page)] if only else list(pages)
        if search:
            shown = [page for page in shown if any(map(wanted, species(page)))]
        if order == _NAME:
            shown.sort(key=lambda page: _name_key(page.title))
        elif order == _SPECIES:
            shown.sort(key=lambda page: (not species(page), species(page)))
        elif order:
            shown.sort(key=lambda page: not is_a(order, page))
        return shown

    def note(self, page: Page) -> tuple[str, bool]:
        if not ((summary := self._batch.summary(page)) and summary.species):
            return "", False
        first, *others = summary.species
        more = f" +{len(others)}" if others else ""
        return f"{first}{'?' if summary.unsure else ''}{more}", False

    def signs(self, page: Page) -> Sequence[Sign]:
        summary = self._batch.summary(page)
        return tuple(_signs(summary)) if summary else ()


def _signs(summary: Summary) -> Iterator[Sign]:
    left_out = f"; {summary.left_out} left out" if summary.left_out else ""
    doubt = "; not every species is sure" if summary.unsure else ""
    remarks = doubt if summary.leaves else left_out
    yield from finding_signs(summary.leaves, summary.scaled, summary.flagged, remarks)
    if not summary.leaves:
        return
    leaves, named = counted(summary.leaves, "leaf", "leaves"), summary.leaves - summary.unnamed
    if not summary.unnamed:
        yield Sign("check-circle", "", "Every leaf has a confirmed name", Tone.SUCCESS)
    elif named:
        yield Sign("circle-half-full", "", f"{named:,} of {leaves} named", Tone.SUCCESS)
    if summary.left_out:
        meaning = f"{counted(summary.left_out, 'object')} left out"
        yield Sign("cancel", f"{summary.left_out:,}", meaning)
