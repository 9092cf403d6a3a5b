"""Keywords in a line, each with its reason on hover."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QToolTip

from leafgui.core.shape.terms import Keyword
from leafgui.gui.widgets.basic import plain_tip


class KeywordLabel(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.setAccessibleName("Botanical terms")
        self._keywords: Sequence[Keyword] = ()
        self.linkHovered.connect(self._explain)
        self.linkActivated.connect(self._explain)

    def show_keywords(self, keywords: Sequence[Keyword]) -> None:
        self._keywords = keywords
        ink = self.palette().text().color().name()
        links = (
            f'<a href="{place}" style="color: {ink}">{escape(keyword.word)}</a>'
            for place, keyword in enumerate(keywords)
        )
        self.setText(", ".join(links))
        self.setAccessibleDescription(reasons(keywords))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.show_keywords(self._keywords)

    def _explain(self, link: str) -> None:
        if link:
            place = QCursor.pos() if self.underMouse() else self.mapToGlobal(QPoint())
            QToolTip.showText(place, plain_tip(reasons([self._keywords[int(link)]])), self)


def reasons(keywords: Sequence[Keyword]) -> str:
    """A line for each keyword."""
    return "\n".join(": ".join(filter(None, (each.word, _why(each)))) for each in keywords)


def reasons_table(keywords: Sequence[Keyword]) -> str:
    """The same as rich text, with the keywords in a column of their own."""
    rows = "".join(
        f"<tr><td><b>{escape(each.word)}</b></td><td>{escape(_why(each))}</td></tr>"
        for each in keywords
    )
    return rows and f"<table cellspacing=0 cellpadding=3>{rows}</table>"


def _why(keyword: Keyword) -> str:
    return keyword.reason if keyword.probability is None else f"{keyword.probability:.0%}"
