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
        self.size_line = label(bold=True, wrap=False)
        """Length, width and area, for a place of its own above the fold."""
        self.size_line.setMinimumWidth(1)  # So that millions of pixels do not widen the panel.
        self.size_line.setToolTip("The blade’s length and width, and the leaf’s area")
        self.values = {quantity.key: label(wrap=False) for quantity in QUANTITIES}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(6)
        rows = -(-len(QUANTITIES) // 2)
        for place, quantity in enumerate(QUANTITIES):
            name, value = label(quantity.title, role="quiet", wrap=False), self.values[quantity.key]
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            for offset, widget in enumerate((name, value)):
                widget.setToolTip(quantity.definition)
                grid.addWidget(widget, place % rows, 3 * (place // rows) + offset)
        self.terms = KeywordLabel()
        grid.addWidget(self.terms, rows, 0, 1, 5)
        grid.setColumnMinimumWidth(2, theme.GAP)
        grid.setRowStretch(rows + 1, 1)
        state.changed.connect(self._refresh)
        self.size_line.hide()

    def _refresh(self) -> None:
        leaf = self._state.shown.leaf
        self.terms.show_keywords(leaf.terms if leaf else ())
        for quantity in QUANTITIES:
            text = quantity.text(leaf.measurements, leaf.pressed.mm_per_px) if leaf else ""
            self.values[quantity.key].setText(text)
        length, width, area = (self.values[key].text() for key in ("length", "width", "area"))
        self.size_line.setText(f"{length.partition(' ')[0]} × {width}, {area}")
        self.size_line.setVisible(leaf is not None)
