"""The projector's picture. All of it is sized from its height, so that the back row can read it."""

from math import ceil

import segno
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from leafgui.gui.widgets import theme
from leafgui.workflows.game.screen import GameScreen, ScreenBar

# The slide is drawn on a board of this size, and scaled to fit.
_WIDTH, _HEIGHT, _EDGE = 1280, 650, 40
_TOP, _SIDE = 150, 480
_MOST_NAMES = 60
_STEP_HEIGHTS = {1: 220, 2: 165, 3: 120}
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_PAPER = QColor(Qt.GlobalColor.white)


class ProjectorSlide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.screen_shown = GameScreen("Starting the game…", "", "")
        self._address, self._podium = "", False
        self._seconds: int | None = None
        self._picture, self._code = QImage(), QImage()
        self.setAccessibleName("The game")

    def show_screen(self, screen: GameScreen, address: str, podium: bool) -> None:
        if screen.picture != self.screen_shown.picture:
            self._picture = QImage.fromData(screen.picture)
        if address and address != self._address:
            self._code = _qr_code(address)
        self.screen_shown, self._address, self._podium = screen, address, podium
        self.setAccessibleDescription(" ".join([screen.title, screen.subtitle, *screen.lines]))
        self.update()

    def show_countdown(self, seconds: int | None) -> None:
        if seconds != self._seconds:
            self._seconds = seconds
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        screen, colours = self.screen_shown, theme.colours()
        zoom = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(
                (self.width() - zoom * _WIDTH) / 2, (self.height() - zoom * _HEIGHT) / 2
            )
            painter.scale(zoom, zoom)
            top = QRectF(_EDGE, 16, 920, 76)
            _write(painter, top, screen.title, 54, bold=True, italic=screen.names_species)
            _write(painter, QRectF(_EDGE, 88, 1000, 46), screen.subtitle, 32, colours.quiet)
            beside = QRectF(_SIDE + 2 * _EDGE, _TOP, _WIDTH - _SIDE - 3 * _EDGE, _SIDE)
            if screen.invites:
                self._paint_invitation(painter, beside)
                return
            if not self._podium:
                corner = QRectF(980, 8, 260, 30)
                _write(painter, corner, _short(self._address), 20, colours.quiet, _RIGHT)
            if screen.picture:
                self._paint_leaf(painter, beside)
            elif self._podium:
                self._paint_podium(painter)
            else:
                whole = QRectF(_EDGE, _TOP, _WIDTH - 2 * _EDGE, _SIDE)
                _paint_bars(painter, whole, screen.bars, 60)

    def _paint_invitation(self, painter: QPainter, beside: QRectF) -> None:
        painter.drawImage(QRectF(_EDGE, _TOP, _SIDE, _SIDE), self._code)
        advice = "On the same Wi-Fi, scan the code or type this into a browser:"
        _write(painter, _strip(beside, 0, 34), advice, 24, theme.colours().quiet)
        address = _short(self._address)
        _write(painter, _strip(beside, 34, 76), address, 56, theme.colours().accent, bold=True)
        bars = self.screen_shown.bars[-_MOST_NAMES:]
        columns = 2 if len(bars) <= 12 else 3 if len(bars) <= 36 else 4
        rows, room = ceil(len(bars) / columns), _strip(beside, 124, _SIDE - 124)
        for column in range(columns):
            width = room.width() / columns
            box = QRectF(room.left() + column * width, room.top(), width - 6, room.height())
            _paint_bars(painter, box, bars[column::columns], min(58, room.height() / max(rows, 1)))

    def _paint_leaf(self, painter: QPainter, beside: QRectF) -> None:
        screen, frame = self.screen_shown, QRectF(_EDGE, _TOP, _SIDE, _SIDE)
        _fill(painter, frame, _PAPER)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(frame.adjusted(8, 8, -8, -8), self._picture)
        if self._seconds is not None:
            clock, accent = QRectF(1040, 36, 200, 108), theme.colours().accent
            _write(painter, clock, str(self._seconds), 96, accent, _RIGHT, bold=True)
        step = 62 if screen.lines else _SIDE / 4
        _paint_bars(painter, beside, screen.bars, step, italic=True)
        used = step * len(screen.bars) + 8
        words, top = _strip(beside, used, _SIDE - used), Qt.AlignmentFlag.AlignTop
        _write(painter, words, "\n".join(screen.lines), 32, align=top, wrap=True)

    def _paint_podium(self, painter: QPainter) -> None:
        screen, colours, floor = self.screen_shown, theme.colours(), 520
        for bar, left in zip(screen.bars, (290, 40, 540), strict=False):
            height = _STEP_HEIGHTS[bar.place or 1]
            step = QRectF(left, floor - height, 240, height)
            _fill(painter, step, colours.fill if bar.marked else colours.accent_wash)
            ink = theme.ON_PLATE if bar.marked else colours.accent
            _write(painter, step, str(bar.place), 88, ink, _CENTRE, bold=True)
            _write(painter, _strip(step, -104, 58), f" {bar.label} ", 38, align=_CENTRE, bold=True)
            _write(painter, _strip(step, -48, 40), bar.value, 30, colours.quiet, _CENTRE)
        _paint_bars(painter, QRectF(830, 226, 410, 300), screen.bars[3:], 60)
        words = QRectF(_EDGE, floor + 16, _WIDTH - 2 * _EDGE, 100)
        _write(painter, words, "\n".join(screen.lines), 34, wrap=True)


def _paint_bars(
    painter: QPainter, box: QRectF, bars: tuple[ScreenBar, ...], step: float, italic: bool = False
) -> None:
    colours, size = theme.colours(), min(0.54 * step, 46)
    for number, bar in enumerate(bars):
        line = _strip(box, number * step, 0.88 * step)
        _fill(painter, line, colours.surface)
        filled = QRectF(line.left(), line.top(), bar.share * line.width(), line.height())
        _fill(painter, filled, colours.accent_wash if bar.marked else colours.line)
        inner, ink = (
            line.adjusted(size / 2, 0, -size / 2, 0),
            colours.accent if bar.marked else None,
        )
        if bar.place:
            _write(painter, inner, str(bar.place), size, colours.quiet)
            inner.setLeft(inner.left() + 1.5 * size)
        _write(painter, inner, bar.value, size, ink, _RIGHT, bold=bar.marked)
        inner.setRight(inner.right() - painter.fontMetrics().horizontalAdvance(f"{bar.value} "))
        _write(painter, inner, bar.label, size, ink, bold=bar.marked, italic=italic)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    ink: QColor | None = None,
    align: Qt.AlignmentFlag = _LEFT,
    *,
    bold: bool = False,
    italic: bool = False,
    wrap: bool = False,
) -> None:
    """Plain text, made smaller where it would not fit."""
    font = QFont(painter.font())
    font.setBold(bold)
    font.setItalic(italic)
    flags = (
        align.value | Qt.AlignmentFlag.AlignAbsolute.value | wrap * Qt.TextFlag.TextWordWrap.value
    )
    for pixels in range(round(size), 7, -1):
        font.setPixelSize(pixels)
        painter.setFont(font)
        needed = painter.boundingRect(box, flags, text)
        if needed.width() <= box.width() and needed.height() <= box.height():
            break
    painter.setPen(ink or theme.colours().text)
    painter.drawText(box, flags, text)


def _fill(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, theme.RADIUS, theme.RADIUS)


def _strip(box: QRectF, down: float, height: float) -> QRectF:
    return QRectF(box.left(), box.top() + down, box.width(), height)


def _short(address: str) -> str:
    return address.removeprefix("http://")


def _qr_code(address: str) -> QImage:
    rows = [
        bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(address).matrix_iter()
    ]
    side = len(rows)
    pixels = b"".join(rows)
    return QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8).copy()
