"""What a workspace shows while no collection is open."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, action_button, column, label, row
from leafgui.gui.widgets.surfaces import Card, EmptyState


class Welcome(QWidget):
    """A button for each of `ways`, the first above all, and the open collections to download."""

    def __init__(
        self,
        icon: str,
        title: str,
        advice: str,
        ways: Sequence[QAction],
        downloads: Sequence[QAction],
    ) -> None:
        super().__init__()
        buttons = (action_button(way, primary=way is ways[0]) for way in ways)
        self.problem = label(role="failure")
        caption = label("Or start from an open collection", role="caption")
        for text in (self.problem, caption):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offers = (
            Card(label(each.toolTip(), wrap=False), action_button(each, icon="download"))
            for each in downloads
        )
        self.setLayout(
            column(
                STRETCH,
                column(EmptyState(icon, title, advice, *buttons), self.problem, spacing=0),
                caption,
                row(STRETCH, *offers, STRETCH, spacing=theme.MARGIN),
                STRETCH,
                margin=theme.MARGIN,
                spacing=theme.GAP,
            )
        )
