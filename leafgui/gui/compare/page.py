"""What the workspace's pages share."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from leafgui.gui.compare.state import CompareState
from leafgui.plots.canvas import Drawing
from leafgui.storage.tables import Row


class Page(QWidget):
    """`stem` names its files."""

    title: str
    stem: str

    def __init__(self, state: CompareState) -> None:
        super().__init__()
        self.state = state

    def figure(self) -> Drawing | None:
        return None

    def rows(self) -> Iterable[Row] | None:
        """Made lazily, on the thread that saves them."""
        return None
