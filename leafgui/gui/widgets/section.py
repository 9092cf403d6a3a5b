"""A section that folds, and the label and the button that its header is made of."""

from PySide6.QtCore import QSettings, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import column, holding, label, row
from leafgui.gui.widgets.surfaces import IconLabel


class ElidedLabel(QLabel):
    """One quiet line, which is cut short and never widens its layout."""

    def __init__(self, text: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self._cut = cut
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        with QPainter(self) as painter:
            painter.setPen(theme.colours().quiet)
            text = self.fontMetrics().elidedText(self.text(), self._cut, box.width())
            if text != self.text() and text.endswith("…") and "; " in text:
                text = f"{text.rpartition('; ')[0]}; …"  # Half a clause says less than none.
            painter.drawText(box, self.alignment(), text)


class LaidOutButton(QPushButton):
    """A button whose face is a layout. Its `role` is "row" or "tile"."""

    def __init__(self, name: str, face: QLayout, role: str = "row") -> None:
        super().__init__(autoDefault=False)
        self.setAccessibleName(name)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(face)
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred,
            QSizePolicy.Policy.Preferred if role == "tile" else QSizePolicy.Policy.Fixed,
        )
        self._face = face

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()


class FoldingSection(QWidget):
    """A title and a one-line summary, over a body that opens. `preferences` remember if it is."""

    toggled = Signal(bool)

    def __init__(
        self, title: str, body: QLayout, preferences: QSettings, *, is_open: bool = False
    ) -> None:
        super().__init__()
        self._preferences, self._key = preferences, f"sections/{title}"
        self._arrow = IconLabel("chevron-right")
        self.summary = ElidedLabel()
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        heading = label(title, bold=True, wrap=False)
        face = row(heading, self.summary, self._arrow, margin=theme.TIGHT, spacing=theme.GAP)
        face.setStretch(1, 1)
        self.header = LaidOutButton(title, face)
        self.header.clicked.connect(lambda: self.set_open(not self.is_open()))
        self.body = holding(body)
        self.body.setContentsMargins(theme.TIGHT, 0, theme.TIGHT, theme.TIGHT)
        self.setLayout(column(self.header, self.body, spacing=theme.TIGHT))
        self._show(bool(preferences.value(self._key, is_open, bool)))

    def is_open(self) -> bool:
        return not self.body.isHidden()

    def set_open(self, is_open: bool) -> None:
        self._preferences.setValue(self._key, is_open)
        self._show(is_open)
        self.toggled.emit(is_open)

    def set_summary(self, summary: str) -> None:
        self.summary.setText(summary)
        self.header.setAccessibleDescription(summary)

    def _show(self, is_open: bool) -> None:
        self.body.setVisible(is_open)
        self._arrow.show_icon("chevron-down" if is_open else "chevron-right")
