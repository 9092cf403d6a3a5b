"""Asking what to export, and where."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from leafgui.gui.widgets.basic import combo
from leafgui.gui.widgets.dialogs import ask, ask_folder, ask_save_path
from leafgui.workflows.export.formats import FORMATS, ExportFormat

_ADVICE = "Every format has a row for each leaf, with its name and where it came from."


@dataclass(frozen=True)
class ExportChoice:
    format_key: str
    path: Path
    descriptor_values: bool = False


def ask_export(parent: QWidget, stem: str) -> ExportChoice | None:
    formats = combo("Format", ((key, each.title) for key, each in FORMATS.items()))
    formats.setMinimumContentsLength(28)
    values = QCheckBox("Include the descriptor’s values")
    values.setToolTip("Adds a column for each number that describes a leaf. This takes longer.")
    formats.currentIndexChanged.connect(
        lambda: values.setEnabled(FORMATS[formats.currentData()].holds_values)
    )
    if not ask(parent, "Export", formats, values, advice=_ADVICE, verb="Export…"):
        return None
    # Read now: the fields go with their dialog once the next one runs.
    chosen, with_values = FORMATS[formats.currentData()], values.isChecked()
    path = _ask_path(parent, stem, chosen)
    return ExportChoice(chosen.key, path, with_values and chosen.holds_values) if path else None


def _ask_path(parent: QWidget, stem: str, chosen: ExportFormat) -> Path | None:
    if chosen.suffix:
        return ask_save_path(parent, "Export", stem + chosen.suffix, {chosen.suffix: chosen.title})
    return ask_folder(parent, "Choose a folder for masks and overlays")
