"""Arrays as Qt values. These are safe to make on a worker's thread."""

from collections.abc import Iterable

import cv2
import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from leafgui.core.arrays import RGB, Points
from leafgui.core.guide.guide import Form
from leafgui.core.pressed import Pressed
from leafgui.workflows.identify.identify import Reference
from leafgui.workflows.identify.thumbnails import thumbnail

_UNSEEN_PX = 0.25


def to_image(rgb: RGB) -> QImage:
    """A copy that owns its pixels."""
    pixels = np.ascontiguousarray(rgb)
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, pixels.strides[0], QImage.Format.Format_RGB888).copy()


def cutout_image(
    leaf: Pressed | Form | Reference,
    longest_px: int,
    others: Iterable[Form | Reference] = (),
) -> QImage:
    return to_image(thumbnail(leaf, longest_px, others))


def to_path(outlines: Iterable[Points], unseen_px: float = _UNSEEN_PX) -> QPainterPath:
    """Closed outlines, without the points that would not show; one inside another is a hole."""
    path = QPainterPath()
    for outline in outlines:
        points = cv2.approxPolyDP(outline.astype(np.float32), unseen_px, True)[:, 0]
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points.tolist()]))
        path.closeSubpath()
    return path


def unzoomed_pen(painter: QPainter, colour: QColor, width_px: float) -> QPen:
    """As wide at every zoom and density. Qt measures a cosmetic pen in the device's pixels."""
    pen = QPen(colour, width_px * painter.device().devicePixelRatioF())
    pen.setCosmetic(True)
    return pen
