"""Small dialogs, made the same way everywhere."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from leafgui.gui.widgets import label


def ask(parent: QWidget, title: str, *fields: QWidget, advice: str = "") -> bool:
    """Show fields under their accessible names, and say whether the user accepted."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(380)
    form = QFormLayout(dialog)
    if advice:
        form.addRow(label(advice))
    for field in fields:
        form.addRow(field.accessibleName(), field)
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    form.addRow(buttons)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted
