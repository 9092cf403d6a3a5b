"""Notices, which float over the workspace and move nothing."""

from PySide6.QtCore import QEvent, QObject, QPropertyAnimation, Qt, QTimer
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QDialog, QFrame, QGraphicsOpacityEffect, QPlainTextEdit, QWidget

from leafgui.gui.context import Notice
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, column, icon_button, label, link, row
from leafgui.gui.widgets.surfaces import IconLabel
from leafgui.gui.widgets.theme import Tone

_ICONS = {
    Tone.PLAIN: "information-outline",
    Tone.SUCCESS: "check-circle-outline",
    Tone.DOUBT: "alert-outline",
    Tone.FAILURE: "alert-circle-outline",
}
_MOST_NOTICES = 4
_WIDEST_PX = 560
_ABOVE_FOOT_PX = 52  # Clear of the controls under a canvas.
_GLANCE_MS, _LETTER_MS, _ACTION_MS, _FADE_MS = 3000, 50, 6000, 400


class NoticeCard(QFrame):
    """The first line of each of its notices; the rest is behind Details."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self.text = label()
        self._icon = IconLabel(_ICONS[Tone.PLAIN])
        self.action = link("", self._act)
        self._details = link("Details…", self._show_details)
        close = icon_button("close", "Dismiss (Esc)", self.dismiss)
        parts = self._icon, self.text, self.action, self._details, close
        self._row = row(*parts, margin=theme.GAP, spacing=theme.GAP)
        self._row.setStretch(1, 1)
        self.setLayout(self._row)
        self.hide()

    def show_notices(self, notices: list[Notice]) -> None:
        self.notices = notices
        tone = max((each.tone for each in notices), key=list(Tone).index)
        theme.restyle(self, "notice", tone)
        self._icon.show_icon(_ICONS[tone], tone)
        self.text.setText("\n".join(each.text.partition("\n")[0] for each in notices))
        self.action.setText(notices[-1].action[0] if notices[-1].action else "")
        self.action.setVisible(bool(self.action.text()))
        self._details.setVisible(bool(self._rest()))
        self.show()

    def dismiss(self) -> None:
        self.notices = []
        self.hide()

    def unwrapped_width(self) -> int:
        text_px = self.text.fontMetrics().size(0, self.text.text()).width() + theme.GAP
        return self.sizeHint().width() - self.text.sizeHint().width() + text_px

    def _act(self) -> None:
        action = self.notices[-1].action
        self.dismiss()
        if action:
            action[1]()

    def _rest(self) -> str:
        return "\n\n".join(filter(None, (each.text.partition("\n")[2] for each in self.notices)))

    def _show_details(self) -> None:
        dialog, text = QDialog(self.window()), QPlainTextEdit(self._rest(), readOnly=True)
        dialog.setWindowTitle("Details")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.resize(720, 360)
        text.setAccessibleName("Details")
        parts = label(self.text.text()), text, row(STRETCH, button("Close", dialog.accept))
        dialog.setLayout(column(*parts, margin=theme.MARGIN, spacing=theme.MARGIN))
        dialog.open()


class FadingCard(NoticeCard):
    """Goes once there has been time to read it, but not from under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self._opacity = QGraphicsOpacityEffect(self)
        self.setGraphicsEffect(self._opacity)
        self._fade = QPropertyAnimation(self._opacity, b"opacity", self)
        self._fade.setDuration(_FADE_MS)
        self._fade.setEndValue(0.0)
        self._fade.finished.connect(self.dismiss)
        self.reading = QTimer(self, singleShot=True)
        self.reading.timeout.connect(self._fade.start)

    def show_notices(self, notices: list[Notice]) -> None:
        super().show_notices(notices)
        self._hold()
        wait_ms = _ACTION_MS if self.action.text() else 0
        self.reading.start(_GLANCE_MS + _LETTER_MS * len(self.text.text()) + wait_ms)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._hold()

    def leaveEvent(self, event: QEvent) -> None:
        self.reading.start(_GLANCE_MS)

    def _hold(self) -> None:
        self.reading.stop()
        self._fade.stop()
        self._opacity.setOpacity(1)


class Notices(QObject):
    """Doubts and failures stay on a card of their own, so that a success never hides one."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.lasting, self.passing = NoticeCard(), FadingCard()
        self.text = self.lasting.text
        for card in (self.lasting, self.passing):
            card.setParent(over)
        over.installEventFilter(self)
        self.lasting.installEventFilter(self)

    def post(self, notice: Notice) -> None:
        """In place of the earlier ones, except that only a failure replaces a failure."""
        if notice.tone is Tone.FAILURE:
            self.lasting.show_notices([notice])
        elif notice.tone is Tone.DOUBT:
            failures = (each for each in self.lasting.notices if each.tone is Tone.FAILURE)
            self.lasting.show_notices([*failures, notice])
        else:
            self.passing.show_notices([notice])
        self._place()

    def add(self, text: str) -> None:
        """Show a doubt together with the last few that are still up."""
        shown = [each for each in self.lasting.notices if each.text != text]
        self.lasting.show_notices([*shown, Notice(text, Tone.DOUBT)][-_MOST_NOTICES:])
        self._place()

    def withdraw(self, text: str) -> None:
        for card in (self.lasting, self.passing):
            if [each.text for each in card.notices] == [text]:
                card.dismiss()

    def dismiss(self) -> None:
        self.lasting.dismiss()
        self.passing.dismiss()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        moving = QEvent.Type.Resize if watched is self._over else QEvent.Type.HideToParent
        if event.type() == moving:
            self._place()
        return False

    def _place(self) -> None:
        foot = self._over.height() - _ABOVE_FOOT_PX
        for card in (self.lasting, self.passing):
            if card.notices:
                width = min(card.unwrapped_width(), _WIDEST_PX, self._over.width())
                height = card.heightForWidth(width)
                card.setGeometry((self._over.width() - width) // 2, foot - height, width, height)
                card.raise_()
                foot -= height + theme.GAP
