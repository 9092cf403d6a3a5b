"""A leaf's axis as a mark: an arrow from base to tip, and a line across for the width."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from leafgui.core.axis.axis import Axis
from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.widgets import theme

_BARB = 0.06 * np.exp(1j * np.radians(22))  # In the axis's lengths.
_OPACITY = 0.8


def axis_mark(axis: Axis) -> Mark:
    line = as_complex(axis.line)
    back = axis.length_px * np.exp(1j * np.angle(line[-2] - line[-1]))
    head = as_points(line[-1] + back * np.array([_BARB, 0, _BARB.conjugate()]))
    path = QPainterPath()
    for points in axis.line, axis.sides, head:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points.tolist()]))
    return Mark(path, theme.faded(theme.LEAF.lighter(135), _OPACITY), width_px=1, detail=True)
