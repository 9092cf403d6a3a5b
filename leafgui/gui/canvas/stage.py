"""The canvas with its tools above, its views below, and an invitation while it is empty."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from leafgui.gui.canvas.canvas import Canvas, View
from leafgui.gui.canvas.tool import Tool
from leafgui.gui.pictures.pictures import Pictures
from leafgui.gui.shell.opening import Opener
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    action_button,
    column,
    holding,
    label,
    row,
    separator,
    tool_button,
)

_VIEWS = {
    View.PICTURE: ("Shift+P", "The picture as it is"),
    View.MASK: ("Shift+M", "What was found, in white on black"),
    View.OUTLINE: ("Shift+O", "The outlines alone"),
}


class Stage(QStackedWidget):
    """Shows the current picture."""

    covered = Signal(bool)
    """Whether an added view stands in place of the canvas and its tools."""

    def __init__(self, pictures: Pictures, opener: Opener) -> None:
        super().__init__()
        self._pictures = pictures
        self.canvas = Canvas()
        self.tools = QActionGroup(self)
        self._tool_row = row(STRETCH, spacing=0, margin=2)

        self._hint = label(wrap=False, size=0.92)
        self._hint.setContentsMargins(8, 0, 8, 3)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        views = self._views = QActionGroup(self)
        for view in View:
            self._exclusive(views, view.value, partial(self._show_canvas, view), *_VIEWS[view])
        overlays = action(
            self,
            "&Overlays",
            lambda: self.canvas.set_overlays(overlays.isChecked()),
            ["T"],
            "Show the tints, outlines and labels",
        )
        overlays.setCheckable(True)
        overlays.setChecked(True)
        keys = QKeySequence.StandardKey
        fit = action(self, "&Fit", self.canvas.fit, ["Ctrl+0"], "Show the whole picture")
        self.view_actions = [
            *views.actions(),
            separator(self),
            overlays,
            action(self, "Zoom &in", lambda: self.canvas.zoom_by(1.25), [keys.ZoomIn, "Ctrl+="]),
            action(self, "Zoom o&ut", lambda: self.canvas.zoom_by(0.8), [keys.ZoomOut]),
            fit,
        ]
        self._canvas_actions = self.view_actions[len(View) :]
        self._below = row(
            *map(tool_button, views.actions()),
            STRETCH,
            tool_button(overlays),
            tool_button(fit),
            spacing=0,
            margin=2,
        )
        self._faces = QStackedWidget()
        self._faces.addWidget(holding(column(self._tool_row, self._hint, self.canvas, spacing=0)))
        self.addWidget(_invitation(opener))
        self.addWidget(holding(column(self._faces, self._below, spacing=0)))
        pictures.current_changed.connect(self._follow)
        self._follow()

    def add_tool(self, title: str, key: str, tip: str, tool: Tool) -> QAction:
        def choose() -> None:
            self.canvas.set_tool(tool)
            self._hint.setText(tip)

        if not self.tools.actions():
            choose()
        made = self._exclusive(self.tools, title, choose, key, tip)
        self._tool_row.insertWidget(self._tool_row.count() - 1, tool_button(made))
        return made

    def add_view(self, title: str, key: str, tip: str, build: Callable[[], QWidget]) -> QAction:
        """Offer a view that replaces the canvas, and is built when first chosen."""
        built = cache(build)
        place = len(self._views.actions())
        made = self._exclusive(self._views, title, lambda: self._show_face(built()), key, tip)
        self._below.insertWidget(place, tool_button(made))
        self.view_actions.insert(place, made)
        return made

    def take_focus(self) -> None:
        added = self._faces.currentWidget() if self._faces.currentIndex() else None
        (added or self.canvas).setFocus()

    def _show_canvas(self, view: View) -> None:
        self.canvas.set_view(view)
        self._show_face(None)

    def _show_face(self, added: QWidget | None) -> None:
        if added and self._faces.indexOf(added) < 0:
            self._faces.addWidget(added)
        self._faces.setCurrentIndex(self._faces.indexOf(added) if added else 0)
        for each in self._canvas_actions:
            each.setEnabled(added is None)
        self.take_focus()
        self.covered.emit(added is not None)

    def _exclusive(
        self,
        group: QActionGroup,
        title: str,
        on_choose: Callable[[], None],
        key: str,
        tip: str,
    ) -> QAction:
        made = action(self, title, on_choose, [key], tip)
        made.setCheckable(True)
        made.setChecked(not group.actions())
        return group.addAction(made)

    def _follow(self) -> None:
        page, loaded = self._pictures.current, self._pictures.loaded
        self.setCurrentIndex(page is not None)
        message = self._pictures.errors.get(page, f"Opening {page.title}…") if page else ""
        self.canvas.show_picture(loaded.backdrop if loaded else None, message)


def _invitation(opener: Opener) -> QWidget:
    title = label("Drop a scan or a photo of leaves here", size=1.6, bold=True)
    advice = label("Lay the leaves flat and apart, on a plain background.")
    for text in (title, advice):
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    ways = map(action_button, (opener.files, opener.folder, opener.sample))
    return holding(
        column(STRETCH, title, advice, row(STRETCH, *ways, STRETCH), STRETCH, spacing=14)
    )
