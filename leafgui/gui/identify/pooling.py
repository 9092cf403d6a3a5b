"""The correction tools, with the ways to get one answer for several leaves."""

from collections.abc import Mapping
from typing import ClassVar

from leafgui.gui.canvas.stage import Stage
from leafgui.gui.correcting.tools import CorrectionTools
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets.basic import action


class PoolingTools(CorrectionTools):
    hints: ClassVar[Mapping[str, str]] = {
        "Select": "Click a leaf or a grey object, Shift-click to pool more, or drag the axis’s dots"
    }
    _state: IdentifyState

    def __init__(self, state: IdentifyState, stage: Stage) -> None:
        super().__init__(state, stage)
        self.pool = action(
            self,
            "&Pool as one plant",
            self._pool,
            ["P"],
            "One answer for the selected pictures’ leaves",
        )
        self.actions = [self.pool, *self.actions]

    def _choose(self, number: int, adding: bool) -> None:
        chosen = self._state.shown.chosen ^ {number} if adding else {number}
        if len(chosen) > 1:
            self._state.pool_leaves(chosen)
        else:
            self._state.select(min(chosen, default=number))

    def _pool(self) -> None:
        others = [
            page for page in self._state.context.pictures.selected if page != self._state.page
        ]
        self._state.pool_pages(others)
