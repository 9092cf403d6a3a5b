import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from leafgui.gui.widgets import export_dialog
from leafgui.gui.widgets.export_dialog import ExportChoice, ask_export


@pytest.mark.parametrize(
    ("key", "name", "values"), [("xlsx", "scans.xlsx", True), ("dwc", "scans.csv", False)]
)
def test_the_format_sets_the_suffix_and_whether_values_fit(
    qtbot, tmp_path, monkeypatch, key, name, values
):
    parent = QWidget()
    qtbot.addWidget(parent)

    def choose():
        parent.findChild(QCheckBox).setChecked(True)
        formats = parent.findChild(QComboBox)
        formats.setCurrentIndex(formats.findData(key))
        parent.findChild(QDialog).accept()

    monkeypatch.setattr(export_dialog, "ask_save_path", lambda _p, _t, stem, _k: tmp_path / stem)
    QTimer.singleShot(0, choose)
    assert ask_export(parent, "scans") == ExportChoice(key, tmp_path / name, values)


def test_cancelling_chooses_nothing(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    QTimer.singleShot(0, lambda: parent.findChild(QDialog).reject())
    assert ask_export(parent, "scans") is None
