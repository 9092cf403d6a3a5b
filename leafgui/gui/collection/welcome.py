"""What a workspace shows while no collection is open."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from leafgui.gui.widgets.basic import STRETCH, action_button, column, holding, label, row

_WIDTH_PX = 560


class Welcome(QWidget):
    """A heading, a button for each of `ways`, and the open collections to download."""

    def __init__(
        self, title: str, advice: str, ways: Sequence[QAction], downloads: Sequence[QAction]
    ) -> None:
        super().__init__()
        self.problem = label(bold=True)
        offered = QGridLayout()
        offered.setColumnStretch(1, 1)
        for place, download in enumerate(downloads):
            offered.addWidget(action_button(download), place, 0)
            offered.addWidget(label(download.toolTip()), place, 1)
        middle = holding(
            column(
                label(title, size=1.6, bold=True),
                label(advice),
                row(*map(action_button, ways), STRETCH),
                self.problem,
                label("Or start from an open collection", bold=True),
                offered,
                spacing=10,
            )
        )
        middle.setFixedWidth(_WIDTH_PX)
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))
