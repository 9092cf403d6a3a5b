"""How a workspace wants the open pictures listed."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from leafgui.gui.pictures.page_row import Sign
from leafgui.workflows.pages.pages import Page


class Listing(QWidget):
    """The controls above the list, and what they mean. This one shows every page as it came."""

    changed = Signal()
    latin_notes = False

    def arrange(self, pages: Sequence[Page], errors: dict[Page, str]) -> list[Page]:
        """The pages to show, in order."""
        return list(pages)

    def note(self, page: Page) -> tuple[str, bool]:
        """The line under a page's name, and whether it calls for attention."""
        return "", False

    def signs(self, page: Page) -> Sequence[Sign]:
        """What to know of a page at a glance."""
        return ()
