"""Lesions on the canvas, and teaching every open page which colours are diseased."""

from dataclasses import replace

from PySide6.QtCore import QObject

from leafgui.core.analysis import Analysis
from leafgui.core.arrays import Point
from leafgui.core.lesions.teaching import TaughtColour
from leafgui.gui.canvas.marks import Mark
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.canvas.tool import Click, is_adding
from leafgui.gui.correcting.everywhere import edit_every_page
from leafgui.gui.correcting.state import PageState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action
from leafgui.gui.widgets.bridge import to_path
from leafgui.workflows.wording import capitalised, counted

_HINT = "Click diseased or variegated tissue, or Shift-click healthy, for every open page"


def lesion_marks(analysis: Analysis) -> list[Mark]:
    marks = []
    for leaf in analysis.leaves:
        condition = leaf.pressed.condition
        if (lesions := condition.lesions) and lesions.count:
            tip = f"{counted(lesions.count, 'lesion')}, {lesions.share:.1%} of the blade"
            tip = "\n".join([tip, *map(capitalised, condition.flags)])
            marks.append(Mark(to_path(leaf.lesion_borders), theme.LESION, tip=tip))
    return marks


class Teaching(QObject):
    def __init__(self, state: PageState, stage: Stage) -> None:
        super().__init__(stage)
        self._state, self._context = state, state.context
        self.tool = stage.add_tool("Teach", "Y", _HINT, Click(self._click), icon="eyedropper")
        self.spread = action(
            self,
            "Teach these colours to all pictures",
            self._teach,
            tip="For pictures that were opened after the colours were taught",
        )
        self.forget = action(self, "Forget the taught colours", self._forget)
        self.actions = [self.spread, self.forget]
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for each in self.actions:
            each.setEnabled(bool(self._state.recipe.taught))

    def _click(self, point: Point) -> None:
        loaded, leaves = self._context.pictures.loaded, self._state.shown.leaves
        leaf = next((leaf for leaf in leaves if leaf.blade.contains(point)), None)
        if not (loaded and leaf):
            self._context.noticed.emit("Click on the blade of a leaf.")
        elif not leaf.pressed.condition.lesions:
            self._context.noticed.emit("This leaf has too little colour to show lesions.")
        else:
            self._teach(TaughtColour.at(loaded.picture, point, diseased=not is_adding()))

    def _teach(self, *new: TaughtColour) -> None:
        """The shown page's earlier colours go along, so that all are judged alike."""
        taught = *self._state.recipe.taught, *new

        def after(old: tuple[TaughtColour, ...]) -> tuple[TaughtColour, ...]:
            return tuple(reversed(dict.fromkeys(reversed((*old, *taught)))))

        news = "The colours are taught"
        if new:
            news = f"This colour counts as {'diseased' if new[0].diseased else 'healthy'}"
        edit_every_page(
            self._context, "teaching a colour", news, lambda r: replace(r, taught=after(r.taught))
        )

    def _forget(self) -> None:
        news = "The taught colours are forgotten"
        edit_every_page(self._context, "forgetting colours", news, lambda r: replace(r, taught=()))
