"""Material Design icons, by their names at pictogrammers.com/library/mdi, in the theme's colours.

The font is QtAwesome's. That package is never imported, since it would load all twelve of its
fonts, and QtPy, before the window could show.
"""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QIcon,
    QIconEngine,
    QPainter,
    QPainterPath,
    QPixmap,
    QRawFont,
)

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.theme import Tone

_EM, _ASCENT = 512, 448


@cache
def icon(name: str, tone: Tone | None = None, *, on_fill: bool = False) -> QIcon:
    """Without a tone it is in the text's colour, and in the accent while its button is down."""
    return QIcon(_GlyphEngine(_glyph(name), tone, on_fill))


def draw_icon(painter: QPainter, box: QRect | QRectF, name: str, colour: QColor) -> None:
    _draw(painter, QRectF(box), _glyph(name), colour)


def font_files() -> tuple[Path, Path]:
    """The font, and the table of its glyphs' names."""
    spec = find_spec("qtawesome")
    assert spec is not None
    assert spec.submodule_search_locations
    folder = Path(next(iter(spec.submodule_search_locations)), "fonts")
    font, names = (next(folder.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    return font, names


class _GlyphEngine(QIconEngine):
    """Picks its colour as it paints, and so follows the theme."""

    def __init__(self, glyph: QPainterPath, tone: Tone | None, on_fill: bool) -> None:
        super().__init__()
        self._glyph, self._tone, self._on_fill = glyph, tone, on_fill

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        _draw(painter, QRectF(rect), self._glyph, self._colour(mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _GlyphEngine(self._glyph, self._tone, self._on_fill)

    def _colour(self, mode: QIcon.Mode, state: QIcon.State) -> QColor:
        colours = theme.colours()
        if mode == QIcon.Mode.Disabled:
            return colours.disabled
        if self._on_fill:
            return QColor(Qt.GlobalColor.white)
        if state == QIcon.State.On:
            return colours.accent
        return colours.ink(self._tone) if self._tone else colours.text


def _draw(painter: QPainter, box: QRectF, glyph: QPainterPath, colour: QColor) -> None:
    scale = min(box.width(), box.height()) / _EM
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.fillPath(glyph, colour)
    painter.restore()


@cache
def _glyph(name: str) -> QPainterPath:
    """Centred on the origin, in a square of side `_EM`."""
    font, codes = _font()
    [code] = re.findall(rf'"{name}": *"(\w+)"', codes)  # Parsing all 7,000 would slow the start.
    [index] = font.glyphIndexesForString(chr(int(code, 16)))
    return font.pathForGlyph(index).translated(-_EM / 2, _ASCENT - _EM / 2)


@cache
def _font() -> tuple[QRawFont, str]:
    font, names = font_files()
    unhinted = QFont.HintingPreference.PreferNoHinting
    return QRawFont(str(font), _EM, unhinted), names.read_text("utf-8")
