"""Tab follows the layouts. Left alone, it follows the order in which widgets were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMainWindow, QScrollArea, QSplitter, QTabWidget, QWidget

_Part = QWidget | QLayout | None


def move_focus(top: QWidget, forward: bool) -> None:
    """Looks afresh each time, since forms and workspaces come and go."""
    widgets = list(_widgets(top))[:: 1 if forward else -1]
    after = next((place + 1 for place, each in enumerate(widgets) if each.hasFocus()), 0)
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    for widget in widgets[after:] + widgets[:after]:
        if widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            top.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)  # Shows the ring.
            widget.setFocus(reason)
            return


def _widgets(whole: _Part) -> Iterator[QWidget]:
    if isinstance(whole, QWidget):
        if whole.isHidden():
            return
        if not whole.focusProxy():
            yield whole
    for part in _parts(whole):
        yield from _widgets(part)


def _parts(whole: _Part) -> list[_Part]:
    match whole:
        case QLayout():
            items = map(whole.itemAt, range(whole.count()))
            return [item.widget() or item.layout() for item in items if item]
        case QMainWindow():
            return [whole.centralWidget(), whole.statusBar()]
        case QSplitter():
            return [whole.widget(place) for place in range(whole.count())]
        case QScrollArea():
            return [whole.widget()]
        case QTabWidget():
            return [whole.tabBar(), whole.currentWidget()]
        case QWidget():
            return [whole.layout()]
    return []
