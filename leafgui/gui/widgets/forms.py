"""Forms made from a catalog's parameters."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFormLayout, QLayout, QSlider, QWidget

from leafgui.core.parameters import Choice, Number, Parameter
from leafgui.gui.widgets.basic import caption_label, combo, row


class ParameterForm(QWidget):
    """A slider for each whole number, a box for each fraction and a list for each choice."""

    changed = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._shown: list[Parameter] = []
        self.editors: dict[str, list[QComboBox | QSlider | QDoubleSpinBox]] = {}

    def show_parameters(self, parameters: Sequence[Parameter]) -> None:
        """Keeps the editors while only values change, so that a drag is not broken off."""
        if list(map(_kind, parameters)) != list(map(_kind, self._shown)):
            while self._form.rowCount():
                self._form.removeRow(0)
            self.editors.clear()
            for each in parameters:
                editors = self._choice(each) if isinstance(each, Choice) else self._number(each)
                self._form.addRow(caption_label(each.title), editors)
        self._shown = list(parameters)
        self.setVisible(bool(parameters))
        for parameter in parameters:
            for editor in self.editors[parameter.key]:
                with QSignalBlocker(editor):
                    if isinstance(editor, QComboBox):
                        editor.setCurrentIndex(editor.findData(parameter.value))
                    elif isinstance(editor, QSlider):
                        editor.setValue(round(float(parameter.value or 0)))
                    else:
                        editor.setValue(float(parameter.value or 0))

    def _choice(self, choice: Choice) -> QLayout:
        box = combo(choice.title, choice.options, choice.help)
        box.currentIndexChanged.connect(lambda: self.changed.emit(choice.key, box.currentData()))
        self.editors[choice.key] = [box]
        return row(box)

    def _number(self, number: Number) -> QLayout:
        box = QDoubleSpinBox(singleStep=number.step)
        box.setKeyboardTracking(False)
        box.setDecimals(len(f"{number.step:f}".rstrip("0").partition(".")[2]))
        box.setRange(number.low, number.high)
        editors: list[QSlider | QDoubleSpinBox] = [box]
        if isinstance(number.step, int):
            slider = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(round(number.low), round(number.high))
            editors.insert(0, slider)
        for editor in editors:
            editor.setAccessibleName(number.title)
            editor.setToolTip(number.help)
            editor.valueChanged.connect(lambda value: self.changed.emit(number.key, value))
        self.editors[number.key] = [*editors]
        return row(*editors)


def _kind(parameter: Parameter) -> object:
    limits = parameter.options if isinstance(parameter, Choice) else (parameter.low, parameter.high)
    return parameter.key, limits
