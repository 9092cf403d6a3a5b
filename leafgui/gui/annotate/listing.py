"""The open pictures, each with its keywords."""

from collections.abc import Sequence

from leafgui.gui.annotate.batch import AnnotateBatch, PageWords
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, column, search_box
from leafgui.workflows.annotate.annotate import words_in
from leafgui.workflows.pages.pages import Page


class KeywordListing(Listing):
    def __init__(self, batch: AnnotateBatch) -> None:
        super().__init__()
        self._batch = batch
        self.search = search_box("Filter by keyword")
        self.search.textChanged.connect(lambda _: self.changed.emit())
        self.resume = button("Resume annotating", batch.resume, icon="play")
        self.resume.hide()
        self.setLayout(column(self.search, self.resume, margin=theme.GAP, spacing=theme.TIGHT))
        batch.changed.connect(lambda: self.resume.setVisible(batch.paused))

    def arrange(self, pages: Sequence[Page], errors: dict[Page, str]) -> list[Page]:
        def has(page: Page, start: str) -> bool:
            return any(word.lower().startswith(start) for word in self._found(page).words)

        wanted = words_in(self.search.text())
        return [page for page in pages if all(has(page, start) for start in wanted)]

    def note(self, page: Page) -> tuple[str, bool]:
        found = self._found(page)
        refused = [f"{found.refused} with no keyword"] if found.refused else []
        return ", ".join([*refused, *found.words]), False

    def _found(self, page: Page) -> PageWords:
        return self._batch.summary(page) or PageWords()
