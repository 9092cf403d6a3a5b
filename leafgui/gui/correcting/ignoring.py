"""Drawing and removing the regions that every open page ignores."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QRectF

from leafgui.core.arrays import Box, Point
from leafgui.core.corrections.ignoring import IgnoredRegion
from leafgui.gui.canvas.gestures import BoxOrClick
from leafgui.gui.context import AppContext
from leafgui.gui.correcting.everywhere import edit_every_page
from leafgui.gui.widgets.basic import action

_Regions = tuple[IgnoredRegion, ...]


class Ignoring(QObject):
    def __init__(self, context: AppContext, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self.tool = BoxOrClick(self._draw, self._remove_at)
        self.spread = action(
            self,
            "&Ignore these regions on all pictures",
            lambda: self._add(self._shown),
            tip="For pictures that were opened after the regions were drawn",
        )
        self.clear = action(self, "Stop ignoring these regions", lambda: self._remove(self._shown))
        self.actions = [self.spread, self.clear]
        context.worklog.changed.connect(self._refresh)
        context.pictures.current_changed.connect(self._refresh)
        self._refresh()

    @property
    def _shown(self) -> _Regions:
        return self._context.worklog[self._context.pictures.current].recipe.ignored

    def _refresh(self) -> None:
        for each in self.actions:
            each.setEnabled(bool(self._shown))

    def _draw(self, box: Box) -> None:
        loaded = self._context.pictures.loaded
        if loaded and (region := IgnoredRegion.of(box, loaded.picture)):
            self._add((region,))

    def _remove_at(self, point: Point) -> None:
        if loaded := self._context.pictures.loaded:
            under = [r for r in self._shown if QRectF(*r.box_on(loaded.picture)).contains(*point)]
            if under:
                self._remove((under[-1],))

    def _add(self, regions: _Regions) -> None:
        self._edit(
            "ignoring a region", "ignored", lambda old: tuple(dict.fromkeys((*old, *regions)))
        )

    def _remove(self, regions: _Regions) -> None:
        self._edit(
            "removing an ignored region",
            "no longer ignored",
            lambda old: tuple(each for each in old if each not in regions),
        )

    def _edit(self, text: str, outcome: str, change: Callable[[_Regions], _Regions]) -> None:
        news = f"The region is {outcome}"
        edit_every_page(self._context, text, news, lambda r: replace(r, ignored=change(r.ignored)))
