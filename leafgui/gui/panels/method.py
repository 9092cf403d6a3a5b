"""The section into which a workspace folds its choices of method."""

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column
from leafgui.gui.widgets.section import FoldingSection


class MethodPart(QWidget):
    """Some of a method's controls, which say what is chosen in a word or two."""

    choice_changed = Signal()
    choice = ""

    def set_choice(self, *words: str) -> None:
        self.choice = " · ".join(filter(None, words))
        self.choice_changed.emit()


class MethodSection(FoldingSection):
    """Folded, it shows the choices of its parts in one line."""

    def __init__(self, preferences: QSettings, *parts: MethodPart) -> None:
        super().__init__("Method", column(*parts, spacing=theme.TIGHT), preferences)
        self._parts = parts
        for part in parts:
            part.choice_changed.connect(self._sum_up)
        self._sum_up()

    def _sum_up(self) -> None:
        self.set_summary(" · ".join(part.choice for part in self._parts))
