"""Small dialogs, made the same way everywhere."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QWidget

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import label
from leafgui.storage.images.sources import PICTURE_SUFFIXES


def ask(parent: QWidget, title: str, *fields: QWidget, advice: str = "") -> bool:
    """Show fields under their accessible names, and say whether the user accepted."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(420)
    form = QFormLayout(dialog)
    form.setContentsMargins(theme.WIDE, theme.WIDE, theme.WIDE, theme.WIDE)
    form.setSpacing(theme.MARGIN)
    form.addRow(label(title, role="heading"))
    if advice:
        form.addRow(label(advice))
    for field in fields:
        form.addRow(field.accessibleName(), field)
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    theme.restyle(buttons.button(kinds.Ok), "role", "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    form.addRow(buttons)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask_save_path(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """A file to write, ending in one of the suffixes that `kinds` describes."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    # Given no folder, it starts in the one last visited and not in the working directory.
    dialog = QFileDialog(parent, title, "", ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(stem)
    # The dialog adds the suffix itself, so that it asks before replacing the right file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    while dialog.exec():
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            return path
        dialog.selectFile(path.name + filters[dialog.selectedNameFilter()])
    return None


def ask_pictures(parent: QWidget, title: str, start: str = "") -> list[Path]:
    patterns = " ".join(f"*{s} *{s.upper()}" for s in sorted(PICTURE_SUFFIXES))
    kinds = f"Pictures ({patterns});;All files (*)"
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, start, kinds)[0]]


def ask_new_collection(parent: QWidget) -> Path | None:
    title, start = "Name the new collection’s folder", str(Path.home() / "My leaves")
    name, _ = QFileDialog.getSaveFileName(parent, title, start)
    return Path(name) if name else None
