"""The dashed lines that restore a leaf's margin."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from leafgui.core.arrays import Points
from leafgui.core.herbivory.damage import Damage
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.widgets import theme

_WIDTH_PX = 1.8


def bite_marks(damage: Damage) -> Iterator[Mark]:
    """Amber lines close the gaps that may be bites, but were not counted."""
    for lines, colour in (damage.lines, theme.LEAF), (damage.passed_over, theme.DOUBTFUL):
        if lines:
            yield Mark(open_path(lines), colour, dashed=True, width_px=_WIDTH_PX)


def open_path(lines: Sequence[Points]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in line.tolist()]))
    return path
