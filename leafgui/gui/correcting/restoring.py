"""Putting right a leaf's intact outline."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np
from PySide6.QtCore import QObject

from leafgui.core.arrays import Point, Points
from leafgui.core.herbivory.redrawing import distance_to, toggled, with_line
from leafgui.core.leaf import Leaf
from leafgui.core.shape.amendments import INTACT, IntactChoice, without
from leafgui.gui.canvas.pull_or_draw import PullOrDraw
from leafgui.gui.correcting.state import PageState
from leafgui.gui.widgets.basic import action


class Restoring(QObject):
    def __init__(self, state: PageState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.tool = PullOrDraw(self._line_at, self._take_line, self._click)
        self.accept = action(
            self, "Accept the intact outline", self._accept, [], "The bites are as shown"
        )
        self.reset = action(self, "Reset the intact outline", self._reset, [], "Find it again")
        self.actions = [self.accept, self.reset]
        state.changed.connect(self._refresh)
        self._refresh()

    def _line_at(self, point: Point, reach_px: float) -> Points | None:
        """A line's ends are not held, since a new line may well start there."""
        lines = (line for leaf in self._leaves_near(point) for line in leaf.damage.lines)
        free = (line for line in lines if min(dist(point, line[n]) for n in (0, -1)) > reach_px)
        return next((line for line in free if distance_to(line, point) < reach_px), None)

    def _take_line(self, line: Points, pulled: Points | None) -> None:
        if pulled is not None:
            for leaf in self._state.shown.leaves:
                if any(each is pulled for each in leaf.damage.lines):
                    self._set(leaf, [line if old is pulled else old for old in leaf.damage.lines])
        elif leaves := self._leaves_near(line[0]):
            leaf = min(leaves, key=lambda leaf: _gap(leaf, line[0]) + _gap(leaf, line[-1]))
            if lines := with_line(leaf.blade, leaf.damage.lines, line):
                self._set(leaf, lines)

    def _click(self, point: Point) -> None:
        if (analysis := self._state.shown.analysis) is None:
            return
        if (number := analysis.number_at(point)) is not None:
            self._state.select(number)
            return
        for leaf in self._leaves_near(point):
            lines = toggled(leaf.blade, leaf.damage.lines, leaf.damage.passed_over, point)
            if lines is not None:
                self._set(leaf, lines)
                return

    def _leaves_near(self, point: Sequence[float] | Points) -> list[Leaf]:
        """Those within their own length of it, since a page may hold thousands."""

        def is_near(leaf: Leaf) -> bool:
            x, y, width, height = leaf.tissue.bbox
            return dist(point, (x + width / 2, y + height / 2)) < 1.5 * max(width, height)

        return list(filter(is_near, self._state.shown.leaves))

    def _accept(self) -> None:
        if leaf := self._state.shown.leaf:
            self._set(leaf, leaf.damage.lines)

    def _reset(self) -> None:
        if leaf := self._state.shown.leaf:
            self._amend(leaf)

    def _set(self, leaf: Leaf, lines: Sequence[Points]) -> None:
        rounded = (tuple((x, y) for x, y in np.round(line, 1).tolist()) for line in lines)
        self._amend(leaf, IntactChoice(leaf.tissue.inner_point, tuple(rounded)))

    def _amend(self, leaf: Leaf, *new: IntactChoice) -> None:
        recipe = self._state.recipe
        others = without(recipe.amendments, leaf.tissue, [INTACT])
        self._state.edit(INTACT, replace(recipe, amendments=(*others, *new)))

    def _refresh(self) -> None:
        leaf = self._state.shown.leaf
        self.accept.setEnabled(leaf is not None and leaf.pressed.bite_lines is None)
        self.reset.setEnabled(leaf is not None and leaf.pressed.bite_lines is not None)


def _gap(leaf: Leaf, point: Points) -> float:
    return float(np.linalg.norm(leaf.blade.outline - point, axis=1).min())
