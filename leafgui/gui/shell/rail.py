"""The side rail: research above, teaching below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from leafgui.gui.shell.workspaces import RESEARCH, TEACHING, WORKSPACES
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, action, column, divider, tool_button

_ICON_PX = 22


class Rail(QFrame):
    def __init__(self, go_to: Callable[[str], object]) -> None:
        super().__init__()
        self.setProperty("role", "rail")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.ways = QActionGroup(self)
        self.buttons: dict[str, QToolButton] = {}
        for title, entry in WORKSPACES.items():
            go = partial(go_to, title)
            way = action(self, title, go, [entry.key], entry.purpose, icon=entry.icon)
            way.setCheckable(True)
            self.buttons[title] = _rail_button(self.ways.addAction(way))
        research, teaching = (
            [self.buttons[entry.title] for entry in group] for group in (RESEARCH, TEACHING)
        )
        between = column(divider(), margin=theme.GAP)
        self._column = column(*research, between, *teaching, STRETCH, spacing=2)
        self._column.setContentsMargins(theme.TIGHT, theme.GAP, theme.TIGHT, theme.TIGHT)
        self.setLayout(self._column)

    def add_at_foot(self, command: QAction) -> None:
        self._column.addWidget(_rail_button(command))

    def mark(self, title: str) -> None:
        self.ways.actions()[list(WORKSPACES).index(title)].setChecked(True)


def _rail_button(command: QAction) -> QToolButton:
    button = tool_button(command)
    button.setProperty("role", "rail")
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    button.setIconSize(QSize(_ICON_PX, _ICON_PX))
    button.setFont(theme.styled(button.font(), size=theme.SMALL))
    button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return button
