"""A button that opens a menu."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from leafgui.gui.widgets.basic import button


def menu_button(
    text: str, icon: str, actions: Sequence[QAction], *, primary: bool = False
) -> QPushButton:
    widget = button(text, lambda: None, icon=icon, primary=primary)
    menu = QMenu(widget)
    menu.addActions(actions)
    widget.setMenu(menu)
    return widget
