"""The selected leaf's measurements."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from leafgui.core.shape.measure import QUANTITIES
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import label
from leafgui.gui.widgets.keyword_label import KeywordLabel


class MeasurementsPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.values = {quantity.key: label(wrap=False) for quantity in QUANTITIES}
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 4, 6, 2)
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(6)
        rows = -(-len(QUANTITIES) // 2)
        for place, quantity in enumerate(QUANTITIES):
            name, value = label(quantity.title, wrap=False), self.values[quantity.key]
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            value.setFont(theme.styled(value.font(), bold=True))
            for offset, widget in enumerate((name, value)):
                widget.setToolTip(quantity.definition)
                grid.addWidget(widget, place % rows, 3 * (place // rows) + offset)
        self.terms = KeywordLabel()
        grid.addWidget(self.terms, rows, 0, 1, 5)
        grid.setColumnMinimumWidth(2, 4)
        grid.setRowStretch(rows + 1, 1)
        state.changed.connect(self._refresh)

    def _refresh(self) -> None:
        leaf = self._state.shown.leaf
        self.terms.show_keywords(leaf.terms if leaf else ())
        for quantity in QUANTITIES:
            text = quantity.text(leaf.measurements, leaf.pressed.mm_per_px) if leaf else ""
            self.values[quantity.key].setText(text)
