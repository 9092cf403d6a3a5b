"""Small dialogs, made the same way everywhere."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QWidget,
)

from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import label
from leafgui.storage.files import user_folder
from leafgui.storage.images.sources import PICTURE_SUFFIXES

_START = "start_folder"
_WIDTH_PX = 440


def ask(parent: QWidget, title: str, *fields: QWidget, advice: str = "", verb: str = "OK") -> bool:
    """Show fields under their accessible names, and say whether the user pressed `verb`."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(_WIDTH_PX)
    form = QFormLayout(dialog)
    form.setContentsMargins(theme.WIDE, theme.WIDE, theme.WIDE, theme.WIDE)
    form.setSpacing(theme.MARGIN)
    form.addRow(label(title, role="title"))
    if advice:
        form.addRow(label(advice))
    for field in fields:
        form.addRow(field.accessibleName(), field)
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(dialog)  # Its buttons take their icons from the style that it has.
    buttons.setStandardButtons(kinds.Ok | kinds.Cancel)
    buttons.button(kinds.Ok).setText(verb)
    theme.restyle(buttons.button(kinds.Ok), "role", "primary")
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    form.addRow(buttons)
    dialog.ensurePolished()
    dialog.resize(_WIDTH_PX, form.totalHeightForWidth(_WIDTH_PX))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask_save_path(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """A file to write, ending in one of the suffixes that `kinds` describes."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    dialog = QFileDialog(parent, title, _start(), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(stem)
    # The dialog adds the suffix itself, so that it asks before replacing the right file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    while dialog.exec():
        path = Path(dialog.selectedFiles()[0])
        if path.suffix.lower() in kinds:
            start_beside(path)
            return path
        dialog.selectFile(path.name + filters[dialog.selectedNameFilter()])
    return None


def ask_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, _start(), kinds)[0])


def ask_files(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, _start(), kinds)
    return list(filter(None, map(_chosen, names)))


def ask_folder(parent: QWidget, title: str) -> Path | None:
    return _chosen(QFileDialog.getExistingDirectory(parent, title, _start()))


def ask_pictures(parent: QWidget, title: str) -> list[Path]:
    patterns = " ".join(f"*{s} *{s.upper()}" for s in sorted(PICTURE_SUFFIXES))
    return ask_files(parent, title, f"Pictures ({patterns});;All files (*)")


def ask_new_collection(parent: QWidget) -> Path | None:
    """Not beside the latest pictures, since it would be opened along with their folder."""
    title, start = "Name the new collection’s folder", str(Path.home() / "My leaves")
    return _chosen(QFileDialog.getSaveFileName(parent, title, start)[0])


def start_beside(path: Path) -> None:
    """Where the next file dialog starts, unless that is in our own folder, as the sample is."""
    app = QApplication.instance()
    assert app
    if not path.is_relative_to(user_folder()):
        app.setProperty(_START, str(path.parent))


def _start() -> str:
    app = QApplication.instance()
    assert app
    folder = app.property(_START)
    return str(folder if folder and Path(folder).is_dir() else Path.home())


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    start_beside(Path(name))
    return Path(name)
