"""Colours and type. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from PySide6.QtGui import QColor, QFont, QPalette

LEAF = QColor("#56b4e9")
SELECTED = QColor("#f0e442")
STALK = QColor("#d55e00")
GUIDE = QColor("#cc79a7")
REJECTED = QColor("#999999")
TINTS = (LEAF, QColor("#e69f00"), QColor("#2fbf96"), GUIDE, QColor("#f08040"))
ACCENT = QColor("#0072b2")


def is_dark(palette: QPalette) -> bool:
    return palette.window().color().lightness() < 128


def warning(palette: QPalette) -> QColor:
    return QColor("#ffab5e" if is_dark(palette) else "#a84300")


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
