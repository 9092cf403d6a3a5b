"""Cards, badges and the page that stands where there is nothing yet."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QSizePolicy, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, column, label, row
from leafgui.gui.widgets.icons import draw_icon
from leafgui.gui.widgets.theme import Tone

_EMPTY_ICON_PX = 56
_EMPTY_WIDTH_PX = 460


class Card(QFrame):
    """A column of things that belong together, on a surface of its own."""

    def __init__(self, *items: QWidget | QLayout | None, tone: Tone = Tone.PLAIN) -> None:
        super().__init__()
        self.set_tone(tone)
        self.body = column(*items, margin=theme.MARGIN, spacing=theme.GAP)
        self.setLayout(self.body)

    def set_tone(self, tone: Tone) -> None:
        theme.restyle(self, "card", tone)


class Badge(QLabel):
    """A word or two on a coloured ground."""

    def __init__(self, text: str = "", tone: Tone = Tone.PLAIN) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setFont(theme.styled(self.font(), size=theme.SMALL, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        theme.restyle(self, "badge", tone)

    def show_text(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Without text, it hides."""
        self.setText(text)
        theme.restyle(self, "badge", tone)
        self.setVisible(bool(text))


class IconLabel(QWidget):
    """An icon that is not a button."""

    def __init__(self, name: str, tone: Tone = Tone.PLAIN, side_px: int = theme.ICON_PX) -> None:
        super().__init__()
        self.setFixedSize(side_px, side_px)
        self.show_icon(name, tone)

    def show_icon(self, name: str, tone: Tone = Tone.PLAIN) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_icon(painter, self.rect(), self._name, theme.colours().ink(self._tone))


class EmptyState(QWidget):
    """Says what would be here, and offers the ways to get it."""

    def __init__(self, icon: str, title: str, line: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.line = label(title, role="title"), label(line, role="quiet")
        for text in (self.title, self.line):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            text.setMaximumWidth(_EMPTY_WIDTH_PX)
        parts = [
            row(STRETCH, each, STRETCH)
            for each in (IconLabel(icon, Tone.SUCCESS, _EMPTY_ICON_PX), self.title, self.line)
        ]
        for part in parts:
            part.setStretch(1, 100)
        ways = row(STRETCH, *buttons, STRETCH, margin=theme.GAP, spacing=theme.GAP)
        self.setLayout(
            column(STRETCH, *parts, ways, STRETCH, margin=theme.WIDE, spacing=theme.MARGIN)
        )
