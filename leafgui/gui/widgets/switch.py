"""A choice among a few, all in view."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame, QSizePolicy

from leafgui.gui.widgets.basic import row, tool_button


class SegmentedSwitch(QFrame):
    """Of (value, title) pairs, or of checkable actions that are given to `add_action`."""

    chosen = Signal(object)
    """The user chose the pair with this value."""

    def __init__(self, name: str, options: Iterable[tuple[object, str]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "switch")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._row = row(margin=2, spacing=0)
        self.setLayout(self._row)
        self._values: dict[QAction, object] = {}
        group = QActionGroup(self)
        group.triggered.connect(lambda segment: self.chosen.emit(self._values[segment]))
        for value, title in options:
            segment = group.addAction(title)
            segment.setCheckable(True)
            segment.setChecked(not self._values)
            self._values[segment] = value
            self.add_action(segment)

    def add_action(self, action: QAction) -> None:
        segment = tool_button(action, with_text=True)
        if action.icon().isNull():
            segment.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        segment.setProperty("role", "segment")
        self._row.addWidget(segment)

    def value(self) -> object:
        return next(value for segment, value in self._values.items() if segment.isChecked())

    def set_value(self, value: object) -> None:
        """Without emitting `chosen`."""
        next(each for each, its in self._values.items() if its == value).setChecked(True)
