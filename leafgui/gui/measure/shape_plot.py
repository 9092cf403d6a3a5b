"""The map of shapes, on which each leaf is drawn as itself while there is room."""

from collections import Counter

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from leafgui.core.arrays import Array
from leafgui.core.ordering import natural_key
from leafgui.gui.measure.plot import TraitPlot
from leafgui.gui.widgets import theme
from leafgui.workflows.measure.study_map import StudyMap

_COLOURS = (*theme.TINTS[:4], theme.DEEP_BLUE, theme.STALK)
_MOST_DRAWN = 300
_LEAF_PX, _SELECTED_PX = 16, 30


class ShapePlot(TraitPlot):
    """The largest groups have colours, and so has the marked leaf's. The others are grey."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map of shapes")
        self._groups: Array = np.empty(0, str)
        self._outlines: Array = np.empty(0)
        self._largest: list[str] = []

    @property
    def colours(self) -> dict[str, QColor]:
        names = self._largest
        if self.marked is not None and (name := str(self._groups[self.marked])) not in (*names, ""):
            names = [*names[:-1], name]
        return dict(zip(names, _COLOURS, strict=False))

    def show_map(self, found: StudyMap | None) -> None:
        self.marked = None
        if not found:
            self._largest = []
            self.show_values(np.empty(0), None)
            return
        self._groups, self._outlines = np.array(found.shapes.species), found.outlines
        sizes = Counter(filter(None, found.shapes.species))
        self._largest = sorted(dict(sizes.most_common(len(_COLOURS))), key=natural_key)
        self.show_values(*found.shapes.places.T)

    def _paint_dots(self, painter: QPainter, marked: Array) -> None:
        xs, ys = self.to_screen(self._x, self._y)
        colours = self.colours
        groups = [(~np.isin(self._groups, list(colours)), theme.REJECTED)]
        groups += [(self._groups == name, colour) for name, colour in colours.items()]
        for members, colour in groups:
            if len(xs) > _MOST_DRAWN:
                self._paint_spots(painter, xs[members], ys[members], colour)
                continue
            painter.setPen(QPen(colour, 1))
            painter.setBrush(theme.faded(colour, 0.55))
            for at in np.flatnonzero(members):
                self._paint_leaf(painter, self._outlines[at], (xs[at], ys[at]), _LEAF_PX)
        for at in marked:
            painter.setPen(QPen(theme.colours().text, 1.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(colours.get(self._groups[at], theme.REJECTED))
            self._paint_leaf(painter, self._outlines[at], (xs[at], ys[at]), _SELECTED_PX)

    @staticmethod
    def _paint_leaf(painter: QPainter, outline: Array, at: tuple[float, float], px: int) -> None:
        points = (outline - outline.mean(axis=0)) * (px, -px) / np.ptp(outline, axis=0).max() + at
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points[::2].tolist()]))
