"""Small widgets and layouts, made the same way everywhere."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Literal, TypeVar

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from leafgui.gui.widgets import icons, theme
from leafgui.gui.widgets.theme import styled

BoxLayout = TypeVar("BoxLayout", bound=QBoxLayout)
STRETCH = None
TextRole = Literal[
    "body", "display", "title", "heading", "caption", "quiet", "accent", "doubt", "failure"
]
_BOLD_SIZES = {
    "display": theme.DISPLAY,
    "title": theme.TITLE,
    "heading": theme.HEADING,
    "caption": theme.SMALL,
}


def label(
    text: str = "",
    *,
    role: TextRole = "body",
    wrap: bool = True,
    size: float = 1,
    bold: bool = False,
    italic: bool = False,
) -> QLabel:
    """Plain text, since Qt would take a name such as `<b>` for markup."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    size, bold = size * _BOLD_SIZES.get(role, 1), bold or role in _BOLD_SIZES
    widget.setFont(styled(widget.font(), size=size, bold=bold, italic=italic))
    widget.setProperty("role", role)
    return widget


def divider(*, upright: bool = False) -> QFrame:
    line = QFrame()
    line.setProperty("role", "divider")
    if upright:
        line.setFixedSize(1, theme.ICON_PX)
    else:
        line.setFixedHeight(1)
    return line


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def in_italics(name: str) -> str:
    """A Latin name, as rich text."""
    return f"<i>{escape(name)}</i>"


def button(
    text: str,
    on_click: Callable[[], object],
    tip: str = "",
    *,
    icon: str = "",
    primary: bool = False,
) -> QPushButton:
    """A screen has at most one `primary` button: what most will do next."""
    widget = QPushButton(text)
    widget.setToolTip(tip)
    if primary:
        widget.setProperty("role", "primary")
    if icon:
        widget.setIcon(icons.icon(icon, on_fill=primary))
    widget.clicked.connect(lambda: on_click())
    return widget


def icon_button(icon: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    """An icon alone; `name` is its tooltip and what a screen reader says."""
    widget = QToolButton(autoRaise=True)
    widget.setIcon(icons.icon(icon))
    widget.setIconSize(QSize(theme.ICON_PX, theme.ICON_PX))
    widget.setToolTip(name)
    widget.setAccessibleName(name)
    widget.clicked.connect(lambda: on_click())
    return widget


def link(text: str, on_click: Callable[[], object]) -> QToolButton:
    """A quiet button, for what few will want."""
    widget = QToolButton(autoRaise=True)
    widget.setText(text)
    widget.setProperty("role", "link")
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(lambda: on_click())
    return widget


def combo(name: str, options: Iterable[tuple[object, str]], tip: str = "") -> QComboBox:
    """A choice among (value, title) pairs."""
    widget = QComboBox(
        sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    )
    widget.setMinimumContentsLength(8)
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    for value, title in options:
        widget.addItem(title, value)
    return widget


def search_box(prompt: str) -> QLineEdit:
    widget = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
    widget.setAccessibleName(prompt)
    widget.addAction(
        icons.icon("magnify", theme.Tone.PLAIN), QLineEdit.ActionPosition.LeadingPosition
    )
    return widget


def action(
    parent: QObject,
    text: str,
    on_trigger: Callable[[], object],
    keys: Sequence[str | QKeySequence.StandardKey] = (),
    tip: str = "",
    *,
    icon: str = "",
) -> QAction:
    made = QAction(text, parent)
    if icon:
        made.setIcon(icons.icon(icon))
        made.setIconVisibleInMenu(False)
    made.setShortcuts([QKeySequence(key) for key in keys])
    shortcut = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    made.setToolTip((tip or made.iconText()) + (f" ({shortcut})" if shortcut else ""))
    made.setStatusTip(tip)
    made.triggered.connect(lambda: on_trigger())
    return made


def separator(parent: QObject) -> QAction:
    made = QAction(parent)
    made.setSeparator(True)
    return made


def action_button(for_action: QAction, *, icon: str = "", primary: bool = False) -> QPushButton:
    text = for_action.text().replace("&", "")
    widget = button(text, for_action.trigger, for_action.toolTip(), icon=icon, primary=primary)
    widget.setEnabled(for_action.isEnabled())
    for_action.enabledChanged.connect(widget.setEnabled)
    return widget


def tool_button(for_action: QAction, *, with_text: bool = False) -> QToolButton:
    """The action's icon, or its text if it has none."""
    widget = QToolButton(autoRaise=True)
    widget.setIconSize(QSize(theme.ICON_PX, theme.ICON_PX))
    if with_text:
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    widget.setDefaultAction(for_action)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return widget


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def caption_label(text: str) -> QLabel:
    """What stands before a control, as wide as the others in a side panel."""
    caption = label(text, wrap=False)
    caption.setMinimumWidth(caption.fontMetrics().horizontalAdvance("Touching leaves "))
    return caption


def captioned(control: QWidget, *after: QWidget) -> QHBoxLayout:
    """A control behind its accessible name, lined up with others made this way."""
    caption = caption_label(control.accessibleName())
    caption.setBuddy(control)
    layout = row(caption, control, *after)
    layout.setStretch(1, 1)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def side_panel(layout: QLayout) -> QScrollArea:
    """A column of controls that scrolls when the window is low."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setMinimumWidth(356)
    area.setWidget(holding(layout))
    return area


def _filled(
    layout: BoxLayout, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int
) -> BoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
