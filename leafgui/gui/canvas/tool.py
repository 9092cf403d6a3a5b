"""What the mouse does on the canvas."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPainter

from leafgui.core.arrays import Point


def is_adding() -> bool:
    """Whether a key is held that adds to a selection."""
    keys = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
    return bool(QGuiApplication.keyboardModifiers() & keys)


class Tool:
    """Hears the left button, in the picture's pixels; `zoom` is screen pixels for each."""

    cursor = Qt.CursorShape.CrossCursor
    drags = True
    """Whether it has a use for dragging, which otherwise pans."""

    def press(self, point: Point, zoom: float) -> None: ...

    def move(self, point: Point, zoom: float) -> None: ...

    def release(self, point: Point, zoom: float) -> None: ...

    def reset(self) -> None:
        """Forget a gesture that is under way."""

    def paint(self, painter: QPainter, zoom: float) -> None:
        """Draw the gesture that is under way."""


class Click(Tool):
    drags = False

    def __init__(
        self, on_click: Callable[[Point], object], cursor: Qt.CursorShape = Tool.cursor
    ) -> None:
        self._on_click = on_click
        self.cursor = cursor

    def release(self, point: Point, zoom: float) -> None:
        self._on_click(point)
