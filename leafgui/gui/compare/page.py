"""What the workspace's pages share."""

from abc import abstractmethod
from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from leafgui.gui.compare.state import CompareState
from leafgui.plots.canvas import Plot
from leafgui.storage.tables.csv_file import Row


class ResultPage(QWidget):
    """`stem` names its files."""

    stem: str

    def __init__(self, state: CompareState) -> None:
        super().__init__()
        self.state = state

    @abstractmethod
    def refresh(self) -> None:
        """Show the state's comparison, or that there is none."""

    def figure(self) -> Plot | None:
        return None

    @abstractmethod
    def rows(self) -> Iterable[Row] | None:
        """Made lazily, on the thread that saves them."""
