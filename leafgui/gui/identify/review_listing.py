"""Sorting and filtering the open pictures by what still needs a look."""

from collections.abc import Callable, Sequence
from functools import cache

from leafgui.gui.identify.batch import Batch
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.pictures.pictures import Pictures
from leafgui.gui.widgets.basic import button, column, combo, row, search_box
from leafgui.storage.species.search import matches_search
from leafgui.workflows.identify.review import Summary
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted

_FAILED, _SPECIES = "Failed", "Species"
_TESTS: dict[str, Callable[[Summary], bool]] = {
    "Flagged": lambda summary: summary.flagged,
    "Unsure": lambda summary: summary.unsure,
    "Unreviewed": lambda summary: summary.unnamed > 0,
}
_KINDS_TIP = (
    "Failed: the file cannot be read\n"
    "Flagged: no leaf was found, one may have been left out, or an outline needs a look\n"
    "Unsure: a leaf has no likely species\n"
    "Unreviewed: a leaf has no confirmed name"
)


class ReviewListing(Listing):
    def __init__(self, batch: Batch, pictures: Pictures) -> None:
        super().__init__()
        self._batch = batch
        kinds = [_FAILED, *_TESTS]
        self.only = combo(
            "Show", [(None, "All pictures"), *((kind, kind) for kind in kinds)], _KINDS_TIP
        )
        orders = [
            (None, "As opened"),
            (_SPECIES, "By species"),
            *((k, f"{k} first") for k in kinds),
        ]
        self.order = combo("Sort", orders, "The order of the list")
        self.search = search_box("Filter by species")
        self.resume = button("Resume identifying", batch.resume)
        self.resume.hide()
        self.setLayout(
            column(
                row(self.only, self.order, spacing=4), self.search, self.resume, margin=4, spacing=4
            )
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
        if order == _SPECIES:
            shown.sort(key=lambda page: (not species(page), species(page)))
        elif order:
            shown.sort(key=lambda page: not is_a(order, page))
        return shown

    def note(self, page: Page) -> tuple[str, bool]:
        if (summary := self._batch.summary(page)) is None:
            return "", False
        left_out = f", {summary.left_out} left out" if summary.left_out else ""
        if not summary.leaves:
            return f"No leaf{left_out}", True
        count = counted(summary.leaves, "leaf", "leaves")
        if summary.flagged or summary.unsure:
            return (
                f"{count}, {'flagged' if summary.flagged else 'unsure'}{left_out}",
                summary.flagged,
            )
        tick = "" if summary.unnamed else "✓ "
        return tick + ", ".join([count, *summary.species]) + left_out, False
