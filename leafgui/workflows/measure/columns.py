"""The columns of a study's table, which follow from the fields of its records."""

from collections.abc import Iterable
from dataclasses import dataclass

from leafgui.core.lesions.condition import COLOUR_QUANTITIES
from leafgui.core.shape.measure import QUANTITIES
from leafgui.workflows.measure.study import BY_MASS, Per, StudyRow
from leafgui.workflows.wording import capitalised

FLAGS = "flags"
MM_PER_UNIT = {"mm": 1, "cm": 10, "m": 1000, "px": 1}
USUAL = {
    Per.LEAF: (
        "file",
        "number",
        "sample",
        "area",
        "length",
        "width",
        "eaten_share",
        "lesion_share",
    ),
    Per.PAGE: ("file", "sample", "leaf_count", "area", "scale_source"),
    Per.SAMPLE: ("sample", "pages", "leaf_count", "area", *BY_MASS),
}

_QUANTITIES = {quantity.key: quantity for quantity in (*QUANTITIES, *COLOUR_QUANTITIES)}
_TITLES = {
    "number": ("No.", "The leaf’s number in reading order, which corrections do not change."),
    "leaf": ("Rank by size", "The leaf’s place on its page, largest first."),
    "leaf_count": ("Leaves", "How many leaves or pieces were found."),
    "x": ("Box left", "In pixels."),
    "y": ("Box top", "In pixels."),
    "w": ("Box width", "In pixels."),
    "h": ("Box height", "In pixels."),
    "mm_per_px": ("mm per pixel", ""),
    "scale_source": ("Scale", "Where the scale came from."),
    "dry_mass_mg": ("Dry mass (mg)", "From the table of masses."),
    "sla_mm2_per_mg": ("SLA (mm²/mg)", "Specific leaf area: the area divided by the dry mass."),
    "lma_g_per_m2": ("LMA (g/m²)", "Leaf mass per area: the dry mass divided by the area."),
}
_TITLES |= {f"sample_{key}": (f"Sample: {_TITLES[key][0]}", _TITLES[key][1]) for key in BY_MASS}
_DIMENSIONS = {"mm": 1, "mm2": 2}
_FIRST = ("file", "page", "number", "leaf", "sample")
_AMONG_FLAGS = (FLAGS, "page_flags", "error")
_SUMMED = ("pages", "leaf_count", "dry_mass_mg")


@dataclass(frozen=True)
class TraitColumn:
    """`key` is the same in every unit, and `heading` is what an export calls it.

    Its values are those of the records' `field`, divided by `divisor`.
    """

    key: str
    title: str
    heading: str
    field: str
    divisor: float = 1
    tip: str = ""
    number_format: str = ""
    is_summed: bool = False

    def value(self, row: StudyRow) -> object:
        if self.key == FLAGS:
            return "; ".join(row.flags) or None
        value = row.cells.get(self.field)
        return value / self.divisor if value and self.divisor != 1 else value

    def text(self, value: object) -> str:
        if value is None:
            return ""
        if self.number_format:
            return format(value, self.number_format)
        if not isinstance(value, float):
            return str(value)
        return f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}"


def columns_of(rows: Iterable[StudyRow], unit: str) -> list[TraitColumn]:
    """A column for each field that the rows have, with sizes in `unit`, and last their flags."""
    fields: dict[str, object] = {}
    for row in {row.page: row for row in rows}.values():  # A page's rows have the same fields.
        fields |= row.cells
    columns = []
    for field in dict.fromkeys([*(each for each in _FIRST if each in fields), *fields]):
        key, _, suffix = field.rpartition("_")
        is_twin = suffix == "px" and any(f"{key}_{real}" in fields for real in _DIMENSIONS)
        if suffix in _DIMENSIONS:
            in_pixels = unit == "px" and f"{key}_px" in fields
            columns.append(_size(key, suffix, unit if in_pixels or unit != "px" else "mm"))
        elif not (is_twin or field in _AMONG_FLAGS):
            columns.append(_plain(field))
    return [*columns, TraitColumn(FLAGS, "Flags", FLAGS, FLAGS, tip="Why the row needs a look.")]


def _words(key: str) -> tuple[str, str]:
    if quantity := _QUANTITIES.get(key):
        return quantity.title, quantity.definition
    return _TITLES.get(key, (capitalised(key.replace("_", " ")), ""))


def _plain(key: str) -> TraitColumn:
    (title, tip), number_format = _words(key), ".1%" if key.endswith("_share") else ""
    return TraitColumn(key, title, key, key, 1, tip, number_format, key in _SUMMED)


def _size(key: str, suffix: str, unit: str) -> TraitColumn:
    (title, tip), is_area = _words(key), suffix == "mm2"
    if unit == "px":
        field, title = f"{key}_px", f"{title} (px{'²' * is_area})"
        return TraitColumn(key, title, field, field, 1, tip, ",.0f", is_area)
    title, heading = f"{title} ({unit}{'²' * is_area})", f"{key}_{unit}{'2' * is_area}"
    divisor = MM_PER_UNIT[unit] ** _DIMENSIONS[suffix]
    return TraitColumn(key, title, heading, f"{key}_{suffix}", divisor, tip, is_summed=is_area)
