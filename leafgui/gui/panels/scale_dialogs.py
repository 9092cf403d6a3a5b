"""Asking for the real size of something. Each gives None if the user cancels."""

from collections.abc import Mapping

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from leafgui import LeafguiError
from leafgui.core.arrays import Point
from leafgui.core.picture import Picture
from leafgui.core.scale import KnownRectangle
from leafgui.gui.widgets.basic import combo
from leafgui.gui.widgets.dialogs import ask

_VERB = "Set the scale"
_OTHER = "A square of dots, or another size"
_RECTANGLES_MM = {
    "A4": (210, 297),
    "Letter": (215.9, 279.4),
    "A3": (297, 420),
    "A5": (148, 210),
    _OTHER: (100, 100),
}


def ask_dpi(parent: QWidget) -> float | None:
    dpi = _number("Resolution", 300, " dpi")
    advice = "The resolution at which it was scanned. For a photo, use the Ruler or Corners tool."
    return _ask_number(parent, "Scale from a resolution", dpi, advice)


def ask_length_mm(parent: QWidget) -> float | None:
    length = _number("Its true length", 100, " mm")
    advice = "How long is the line that you dragged? A longer line gives a truer scale."
    return _ask_number(parent, "Scale from a line", length, advice)


def ask_side_mm(parent: QWidget) -> float | None:
    side = _number("The square’s side", 100, " mm")
    advice = "From the centre of one dot to the next. The dots are found on every open picture."
    return _ask_number(parent, "Scale from four dots", side, advice)


def ask_area_mm2(parent: QWidget) -> float | None:
    area = _number("Its area", 400, " mm²")
    advice = (
        "The one square, card or disc that lies beside the leaves. A square of 2 cm has 400 mm²."
        " It is found on every open picture."
    )
    return _ask_number(parent, "Scale from an object", area, advice)


def ask_rectangle(
    parent: QWidget, corners: tuple[Point, ...], picture: Picture
) -> KnownRectangle | None:
    """Proposes only the sizes that the corners allow, and refuses a typed one that they do not."""
    fitting = {
        name: sides_mm
        for name, sides_mm in _RECTANGLES_MM.items()
        if KnownRectangle(corners, *sides_mm).fits(picture)
    }
    other = {_OTHER: _RECTANGLES_MM[_OTHER]}
    # What can be a square is likelier one than a steeply tilted sheet.
    sides_mm = ask_sides_mm(parent, other | fitting if _OTHER in fitting else fitting | other)
    if sides_mm is None:
        return None
    rectangle = KnownRectangle(corners, *sides_mm)
    if not rectangle.fits(picture):
        raise LeafguiError(
            f"Those corners do not have the proportions of {sides_mm[0]:g} × {sides_mm[1]:g} mm,"
            " so the scale is unchanged. Check the size, or take the photo from straight above."
        )
    return rectangle


def ask_sides_mm(
    parent: QWidget, proposed: Mapping[str, tuple[float, float]]
) -> tuple[float, float] | None:
    kind = combo("Rectangle", ((name, name) for name in proposed))
    kind.setMinimumContentsLength(28)
    sides = _number("One side", 0, " mm"), _number("The other", 0, " mm")

    def fill() -> None:
        for side, mm in zip(sides, proposed[kind.currentData()], strict=True):
            side.setValue(mm)

    kind.currentIndexChanged.connect(fill)
    fill()
    advice = "How large is the rectangle that you marked? It also straightens a tilted photo."
    accepted = ask(parent, "Scale from a rectangle", kind, *sides, advice=advice, verb=_VERB)
    return (sides[0].value(), sides[1].value()) if accepted else None


def _ask_number(parent: QWidget, title: str, box: QDoubleSpinBox, advice: str) -> float | None:
    return box.value() if ask(parent, title, box, advice=advice, verb=_VERB) else None


def _number(name: str, value: float, unit: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox(suffix=unit, decimals=1, minimum=0.1, maximum=100_000)
    box.setAccessibleName(name)
    box.setValue(value)
    box.selectAll()
    return box
