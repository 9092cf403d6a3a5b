"""The open pictures, each with its sample and what it lacks."""

from collections.abc import Callable, Sequence

from leafgui.gui.measure.state import MeasureState
from leafgui.gui.pictures.listing import Listing
from leafgui.gui.pictures.page_row import Sign, finding_signs
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, column, combo
from leafgui.workflows.measure.measuring import NO_SCALE, MeasuredPage
from leafgui.workflows.pages.pages import Page

_FAILED = "Failed"
_TESTS: dict[str, Callable[[MeasuredPage], bool]] = {
    "Flagged": lambda measured: measured.is_flagged,
    "No scale": lambda measured: measured.lack == NO_SCALE,
}


class MeasureListing(Listing):
    def __init__(self, state: MeasureState) -> None:
        super().__init__()
        self._state, batch = state, state.batch
        kinds = [(None, "All pictures"), *((kind, kind) for kind in (_FAILED, *_TESTS))]
        self.only = combo("Show", kinds, "This filters the list, and not the table")
        self.only.activated.connect(lambda _: self.changed.emit())
        self.resume = button("Resume measuring", batch.resume, icon="play")
        self.resume.hide()
        self.setLayout(column(self.only, self.resume, margin=theme.GAP, spacing=theme.TIGHT))
        batch.changed.connect(state.context.pictures.relist_soon)
        batch.changed.connect(lambda: self.resume.setVisible(batch.paused))
        state.table_changed.connect(state.context.pictures.notes_changed)

    def arrange(self, pages: Sequence[Page], errors: dict[Page, str]) -> list[Page]:
        if not (only := self.only.currentData()):
            return list(pages)
        if only == _FAILED:
            return [page for page in pages if page in errors]
        measured = filter(None, map(self._state.batch.summary, pages))
        return [each.page for each in measured if _TESTS[only](each)]

    def note(self, page: Page) -> tuple[str, bool]:
        sample = self._state.table.study.ids.get(page)
        return f"Sample {sample}" if sample else "", False

    def signs(self, page: Page) -> Sequence[Sign]:
        if not (measured := self._state.batch.summary(page)):
            return ()
        leaves, scaled = len(measured.record["leaves"]), measured.lack != NO_SCALE
        return tuple(finding_signs(leaves, scaled, measured.is_flagged))
