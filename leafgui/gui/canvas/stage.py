"""The canvas with its tools above and its views below, or an invitation while it is empty."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from leafgui.gui.canvas.canvas import Canvas
from leafgui.gui.canvas.painting import View
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.context import AppContext
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    column,
    divider,
    holding,
    label,
    row,
    separator,
    tool_button,
)
from leafgui.gui.widgets.surfaces import EmptyState
from leafgui.gui.widgets.switch import SegmentedSwitch

_VIEWS = {
    View.PICTURE: ("Shift+P", "The picture as it is"),
    View.MASK: ("Shift+M", "What was found, in white on black"),
    View.OUTLINE: ("Shift+O", "The outlines alone"),
}
_ZOOM_STEP = 1.25
_LEAST_WIDTH_PX = 390


class Stage(QStackedWidget):
    """Shows the current picture. Until there is one, it shows `icon`, `title` and `advice`."""

    def __init__(
        self, context: AppContext, opener: Opener, icon: str, title: str, advice: str
    ) -> None:
        super().__init__()
        self._context = context
        self.setMinimumWidth(_LEAST_WIDTH_PX)  # The tools give way before the side panel is cut.
        self.canvas = Canvas()
        self.tools = QActionGroup(self)
        self._tool_row = row(STRETCH, spacing=1)
        self.hint = label(role="quiet", wrap=False, size=theme.SMALL)
        self.hint.setIndent(theme.TIGHT)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.view_actions: list[QAction] = []

        ways = action_button(opener.files, primary=True), action_button(opener.folder)
        self.addWidget(EmptyState(icon, title, advice, *ways, action_button(opener.sample)))
        above = column(self._tool_row, self.hint, margin=theme.TIGHT + 2, spacing=theme.TIGHT)
        self.addWidget(holding(column(above, self.canvas, self._view_bar(), spacing=0)))
        context.pictures.current_changed.connect(self._show_picture)
        context.worklog.changed.connect(self._show_work)
        context.scale.changed.connect(self._show_work)
        self._show_picture()

    def add_tool(self, title: str, key: str, hint: str, tool: Tool, *, icon: str) -> QAction:
        """The first to be added is in hand."""

        def choose() -> None:
            self.canvas.set_tool(tool)
            self.hint.setText(f"{title}: {hint[0].lower()}{hint[1:]}")

        if not self.tools.actions():
            choose()
        made = self._exclusive(self.tools, title, choose, key, hint, icon)
        key = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{title} ({key})\n{hint}")
        self._add_to_tool_row(tool_button(made))
        return made

    def start_tool_group(self) -> None:
        self._add_to_tool_row(holding(row(divider(upright=True), margin=theme.TIGHT)))

    def take_focus(self) -> None:
        self.canvas.setFocus()

    def _add_to_tool_row(self, widget: QWidget) -> None:
        self._tool_row.insertWidget(self._tool_row.count() - 1, widget)

    def _view_bar(self) -> QWidget:
        canvas, keys = self.canvas, QKeySequence.StandardKey
        views, switch = QActionGroup(self), SegmentedSwitch("View")
        for view, (key, tip) in _VIEWS.items():
            choose = partial(canvas.set_view, view)
            switch.add_action(self._exclusive(views, view.value, choose, key, tip))
        views.triggered.connect(self.take_focus)
        overlays = action(
            self,
            "&Overlays",
            lambda: canvas.set_overlays(overlays.isChecked()),
            ["T"],
            "Show the outlines, numbers and scale bar",
            icon="layers-outline",
        )
        overlays.setCheckable(True)
        overlays.setChecked(True)
        closer, further = (partial(canvas.zoom_by, _ZOOM_STEP**way) for way in (1, -1))
        zoom_in = action(self, "Zoom &in", closer, [keys.ZoomIn, "Ctrl+="], icon="plus")
        zoom_out = action(self, "Zoom o&ut", further, [keys.ZoomOut], icon="minus")
        fit = action(
            self,
            "&Fit",
            canvas.fit,
            ["Ctrl+0"],
            "Show the whole picture",
            icon="fit-to-screen-outline",
        )
        self.view_actions = [*views.actions(), separator(self), overlays, zoom_in, zoom_out, fit]

        zoom = label(role="quiet", wrap=False, size=theme.SMALL)
        zoom.setAlignment(Qt.AlignmentFlag.AlignCenter)
        zoom.setFixedWidth(zoom.fontMetrics().horizontalAdvance("88888%"))
        canvas.zoomed.connect(lambda to: zoom.setText(f"{to:.0%}" if canvas.backdrop else ""))
        zooming = tool_button(zoom_out), zoom, tool_button(zoom_in), tool_button(fit)
        return holding(
            row(
                switch,
                tool_button(overlays),
                STRETCH,
                *zooming,
                margin=theme.TIGHT + 2,
                spacing=theme.TIGHT,
            )
        )

    def _exclusive(
        self,
        group: QActionGroup,
        title: str,
        on_choose: Callable[[], None],
        key: str,
        tip: str,
        icon: str = "",
    ) -> QAction:
        made = action(self, title, on_choose, [key], tip, icon=icon)
        made.setCheckable(True)
        made.setChecked(not group.actions())
        return group.addAction(made)

    def _show_picture(self) -> None:
        pictures = self._context.pictures
        page, loaded = pictures.current, pictures.loaded
        self.setCurrentIndex(page is not None)
        message = pictures.errors.get(page, f"Opening {page.title}…") if page else ""
        self.canvas.show_picture(loaded.backdrop if loaded else None, message)
        self._show_work()

    def _show_work(self) -> None:
        if loaded := self._context.pictures.loaded:
            recipe = self._context.worklog[loaded.page].recipe
            self.canvas.show_scale(self._context.scale.reading.scale)
            self.canvas.show_hatched([each.box_on(loaded.picture) for each in recipe.ignored])
