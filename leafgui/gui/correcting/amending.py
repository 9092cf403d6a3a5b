"""Putting right the selected leaf's axis and terms."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from leafgui.core.arrays import Point
from leafgui.core.leaf import Leaf
from leafgui.core.shape.amendments import (
    AXIS_PARTS,
    BASE,
    HOLES,
    NO_HOLES,
    TERMS,
    TIP,
    WIDTH,
    Amendment,
    AxisChoice,
    TermChoice,
    amendments_of,
    within_reach,
    without,
)
from leafgui.gui.canvas.axis_mark import axis_mark
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.correcting.state import PageState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action


class Amending(QObject):
    def __init__(self, state: PageState, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.swap = action(
            self, "S&wap base and tip", self._swap, ["Shift+B"], "Turn this leaf’s axis round"
        )
        self.reset = action(
            self, "Reset the a&xis", partial(self._amend, "axis", AXIS_PARTS), [], "Find it again"
        )
        self.menu = QMenu("Correct the &terms", parent)
        self.words: dict[str, QAction] = {}
        for character, words in TERMS.items():
            self.menu.addSection(character.capitalize())
            for word in words:
                self.words[word] = action(self, word, partial(self._choose, word))
                self.words[word].setCheckable(True)
                self.menu.addAction(self.words[word])
        self.as_measured = action(self, "All as measured", partial(self._amend, "terms", [*TERMS]))
        self.menu.addSeparator()
        self.menu.addAction(self.as_measured)
        self.actions = [self.swap, self.reset, self.menu.menuAction()]
        state.changed.connect(self._refresh)
        self._refresh()

    @property
    def marks(self) -> list[Mark]:
        """The selected leaf's axis, with its handles."""
        if not (leaf := self._state.shown.leaf):
            return []
        mark = axis_mark(leaf.axis)
        return [replace(mark, colour=theme.SELECTED, handles=leaf.axis.ends, detail=False)]

    def handles(self) -> Sequence[Point]:
        leaf = self._state.shown.leaf
        return leaf.axis.ends if leaf else ()

    def drag(self, handle: int, point: Point) -> None:
        """`handle` is a place in the axis's `ends`."""
        if leaf := self._state.shown.leaf:
            points = list(leaf.axis.ends)
            points[handle] = point
            part = (BASE, TIP, WIDTH, WIDTH)[handle]
            self._amend(
                "axis", [part], _marked(leaf, part, points[2:] if part == WIDTH else [point])
            )

    def _swap(self) -> None:
        if leaf := self._state.shown.leaf:
            base, tip, *_ = leaf.axis.ends
            self._amend("axis", [BASE, TIP], _marked(leaf, BASE, [tip]), _marked(leaf, TIP, [base]))

    def _choose(self, word: str) -> None:
        if leaf := self._state.shown.leaf:
            choice = TermChoice(leaf.tissue.inner_point, word)
            self._amend("terms", [choice.part], choice)
        self._refresh()

    def _amend(self, text: str, parts: Sequence[str], *new: Amendment) -> None:
        if leaf := self._state.shown.leaf:
            recipe = self._state.recipe
            others = without(recipe.amendments, leaf.tissue, parts)
            self._state.edit(text, replace(recipe, amendments=(*others, *new)))

    def _refresh(self) -> None:
        leaf = self._state.shown.leaf
        amended = set(amendments_of(leaf.tissue, self._state.recipe.amendments) if leaf else ())
        words = {term.word for term in leaf.terms} if leaf else set()
        for word, each in self.words.items():
            each.setChecked(HOLES not in words if word == NO_HOLES else word in words)
        self.swap.setEnabled(leaf is not None)
        self.menu.menuAction().setEnabled(leaf is not None)
        self.reset.setEnabled(not amended.isdisjoint(AXIS_PARTS))
        self.as_measured.setEnabled(not amended.isdisjoint(TERMS))


def _marked(leaf: Leaf, part: str, points: Sequence[Point]) -> AxisChoice:
    rounded = (within_reach(leaf.tissue, (round(x, 1), round(y, 1))) for x, y in points)
    return AxisChoice(leaf.tissue.inner_point, part, tuple(rounded))
