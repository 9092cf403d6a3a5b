"""A bar of a round length, which follows the zoom."""

from math import floor, log10

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from leafgui.core.scale import Scale
from leafgui.gui.canvas.painting import paint_plate
from leafgui.gui.widgets import theme

_LONGEST_PX = 120
_PADDING_PX, _TICK_PX = 8, 4
_UNITS_MM = {"m": 1000, "cm": 10, "mm": 1, "µm": 0.001}


def scale_bar(scale: Scale | None, zoom: float) -> tuple[float, str]:
    """The bar's length on the screen, and what it stands for: 1, 2 or 5 times a power of ten."""
    step = (scale.mm_per_px if scale else 1) / zoom
    most = _LONGEST_PX * step
    power = 10.0 ** floor(log10(most))
    length = next((each * power for each in (5, 2) if each * power <= most), power)
    if not scale:
        return length / step, f"{length:,g} px"
    unit = next((unit for unit, mm in _UNITS_MM.items() if length >= mm), "µm")
    # In perspective, a pixel is not the same size all over the picture.
    about = "" if scale.straighten is None else "about "
    return length / step, f"{about}{length / _UNITS_MM[unit]:g} {unit}"


def paint_scale_bar(painter: QPainter, corner: QPointF, scale: Scale | None, zoom: float) -> None:
    """`corner` is its top left."""
    length, text = scale_bar(scale, zoom)
    size = painter.fontMetrics().size(0, text)
    plate = QRectF(0, 0, length + size.width() + 3 * _PADDING_PX, size.height() + _PADDING_PX)
    plate.moveTopLeft(corner)
    paint_plate(painter, plate, theme.PLATE)
    left, y = plate.left() + _PADDING_PX, round(plate.center().y())
    painter.setPen(QPen(theme.ON_PLATE, 2, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(QPointF(left, y), QPointF(left + length, y))
    for x in left, left + length:
        painter.drawLine(QPointF(x, y - _TICK_PX), QPointF(x, y + _TICK_PX))
    flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(plate.adjusted(0, 0, -_PADDING_PX, 0), flags, text)
