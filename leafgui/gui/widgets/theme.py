"""Colours, spacing and type sizes, for light and dark.

Read `colours()` when painting, and never keep it: the theme may change while the window is open.
Every widget is then repainted, and gets a `PaletteChange` event.
"""

from dataclasses import dataclass, fields
from enum import StrEnum
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from leafgui.storage.resources import resource

# Spacing and sizes, in pixels.
TIGHT, GAP, MARGIN, WIDE = 4, 8, 12, 24
RADIUS = 8
ICON_PX = 20
# Type sizes, as multiples of the system's.
SMALL, HEADING, TITLE, DISPLAY = 0.9, 1.05, 1.45, 2.0

# For marks on pictures and plots: Okabe and Ito's hues, which colour-blind readers can tell apart.
LEAF = QColor("#56b4e9")
SELECTED = QColor("#f0e442")
STALK = QColor("#d55e00")
GUIDE = QColor("#cc79a7")
LESION = QColor("#ff9ee0")
REJECTED = QColor("#999999")
# Over a picture, which is the same in both themes: round a mark's line, and under and for text.
CASING, PLATE, DOUBTFUL = QColor("#a0101814"), QColor("#f21c231e"), QColor("#f5a623")
ON_PLATE, ON_BRIGHT, MASKED_OUT = QColor("#ffffff"), QColor("#1c231e"), QColor("#444444")
TINTS = (LEAF, QColor("#e69f00"), QColor("#2fbf96"), GUIDE, QColor("#f08040"))
DEEP_BLUE = QColor("#0072b2")


class Tone(StrEnum):
    """What a colour says: green is well, amber is doubt, and red is failure."""

    PLAIN = "plain"
    SUCCESS = "success"
    DOUBT = "doubt"
    FAILURE = "failure"


@dataclass(frozen=True)
class Colours:
    window: QColor
    surface: QColor
    """Cards, fields and lists."""
    rail: QColor
    backdrop: QColor
    """Behind a picture."""
    hover: QColor
    line: QColor
    edge: QColor
    """The border of a control."""
    text: QColor
    quiet: QColor
    disabled: QColor
    accent: QColor
    """As ink. A `_wash` is a ground on which its ink can be read."""
    accent_wash: QColor
    fill: QColor
    """The accent as a ground for white text."""
    fill_hover: QColor
    doubt: QColor
    doubt_wash: QColor
    failure: QColor
    failure_wash: QColor

    def ink(self, tone: Tone) -> QColor:
        inks = self.quiet, self.accent, self.doubt, self.failure
        return dict(zip(Tone, inks, strict=True))[tone]


_LIGHT_AND_DARK = {
    "window": ("#f6f7f5", "#1e2220"),
    "surface": ("#ffffff", "#272c29"),
    "rail": ("#eef0ec", "#181b19"),
    "backdrop": ("#e4e7e2", "#121413"),
    "hover": ("#e6e9e4", "#333a35"),
    "line": ("#dde1db", "#343a36"),
    "edge": ("#c3c9c1", "#4b534d"),
    "text": ("#1c231e", "#e7ebe7"),
    "quiet": ("#5a645c", "#a3ada5"),
    "disabled": ("#9ba39c", "#69726b"),
    "accent": ("#256d3b", "#7fcf93"),
    "accent_wash": ("#d9ecdc", "#27402f"),
    "fill": ("#2c7a44", "#33814b"),
    "fill_hover": ("#236537", "#2b7040"),
    "doubt": ("#8a5300", "#f2b954"),
    "doubt_wash": ("#fdf0d3", "#40341a"),
    "failure": ("#b3261e", "#ff9a90"),
    "failure_wash": ("#fce6e3", "#472623"),
}
LIGHT, DARK = (
    Colours(**{name: QColor(pair[side]) for name, pair in _LIGHT_AND_DARK.items()})
    for side in (0, 1)
)


def colours() -> Colours:
    return DARK if is_dark(QApplication.palette()) else LIGHT


def wear(chosen: Colours, window: QWidget) -> None:
    """Dress a window, and all that it is the parent of.

    Were the style sheet the application's, Qt would restyle a widget each time that it or one of
    its ancestors is put into a layout, which doubles the time that a workspace takes to build.
    """
    names = {each.name: getattr(chosen, each.name).name() for each in fields(chosen)}
    path = resource("look/window.qss")
    sheet = Template(path.read_text("utf-8")).substitute(names, folder=path.parent.as_posix())
    if sheet != window.styleSheet():
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        QApplication.setPalette(_palette(chosen))
        window.setStyleSheet(sheet)


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property by which the style sheet chooses, such as `role`."""
    if widget.property(name) != value:
        widget.setProperty(name, str(value))
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def is_dark(palette: QPalette) -> bool:
    return palette.window().color().lightness() < 128


def faded(colour: QColor, opacity: float = 0.7) -> QColor:
    colour = QColor(colour)
    colour.setAlphaF(opacity)
    return colour


def styled(font: QFont, *, size: float = 1, bold: bool = False, italic: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * size)
    font.setBold(bold)
    font.setItalic(italic)
    return font


def _palette(chosen: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(chosen.surface, chosen.window)
    inks = role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText
    for each, colour in {
        **dict.fromkeys(inks, chosen.text),
        **dict.fromkeys((role.Base, role.ToolTipBase), chosen.surface),
        **dict.fromkeys((role.Accent, role.Link, role.LinkVisited), chosen.accent),
        role.AlternateBase: chosen.window,
        role.Highlight: chosen.accent_wash,
        role.PlaceholderText: chosen.quiet,
        role.Mid: chosen.edge,
    }.items():
        palette.setColor(each, colour)
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.disabled)
    return palette
