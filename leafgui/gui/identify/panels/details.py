"""The tabs under the answer, and the buttons that correct the selected leaf."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QPushButton, QTabBar, QWidget

from leafgui.gui.identify.pooling import PoolingTools
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action_button, column, holding, row


class DetailTabs(QWidget):
    """As tall as the page on show, where a `QTabWidget` is as tall as its tallest."""

    def __init__(self, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._pages = list(pages.values())
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Details of the leaf")
        self.setLayout(column(self.tabs, *self._pages, spacing=theme.GAP))
        self.tabs.currentChanged.connect(self._turn_to)
        for title in pages:
            self.tabs.addTab(title)

    def show_page(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self._pages.index(page))

    def _turn_to(self, current: int) -> None:
        for place, page in enumerate(self._pages):
            page.setVisible(place == current)


def leaf_actions(tools: PoolingTools) -> QWidget:
    terms = QPushButton(tools.amending.menu.menuAction().iconText())
    terms.setMenu(tools.amending.menu)
    split, swap, pool = map(action_button, (tools.split, tools.amending.swap, tools.pool))
    return holding(
        column(_tick_box(tools.keep_stalk), row(split, swap), row(pool, terms), spacing=theme.GAP)
    )


def _tick_box(action: QAction) -> QCheckBox:
    box = QCheckBox(action.iconText())
    box.setToolTip(action.toolTip())
    box.clicked.connect(action.trigger)
    action.toggled.connect(box.setChecked)
    return box
