"""Asking for the real size of something. Each gives None if the user cancels."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from leafgui.gui.dialogs import ask
from leafgui.gui.widgets import combo

_RECTANGLES_MM = {
    "A4": (210, 297),
    "Letter": (215.9, 279.4),
    "A3": (297, 420),
    "A5": (148, 210),
    "A square of dots, or another size": (100, 100),
}


def ask_dpi(parent: QWidget) -> float | None:
    dpi = _number("Resolution", 300, " dpi")
    return dpi.value() if ask(parent, "Type a dpi", dpi) else None


def ask_length_mm(parent: QWidget) -> float | None:
    length = _number("Its true length", 100, " mm")
    return length.value() if ask(parent, "The line that you dragged", length) else None


def ask_sides_mm(parent: QWidget) -> tuple[float, float] | None:
    kind = combo("Rectangle", ((name, name) for name in _RECTANGLES_MM))
    kind.setMinimumContentsLength(28)
    sides = _number("One side", 0, " mm"), _number("The other", 0, " mm")

    def fill() -> None:
        for side, mm in zip(sides, _RECTANGLES_MM[kind.currentData()], strict=True):
            side.setValue(mm)

    kind.currentIndexChanged.connect(fill)
    fill()
    accepted = ask(parent, "The rectangle that you marked", kind, *sides)
    return (sides[0].value(), sides[1].value()) if accepted else None


def _number(name: str, value: float, unit: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox(suffix=unit, decimals=1, minimum=0.1, maximum=100_000)
    box.setAccessibleName(name)
    box.setValue(value)
    box.selectAll()
    return box
