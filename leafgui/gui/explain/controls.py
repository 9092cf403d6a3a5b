"""The sliders under the steps that have them."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSlider, QWidget

from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.gui.explain.experiments import LARGEST_PERCENT, SERIES
from leafgui.gui.explain.steps import GROW, REBUILD, TURN, Step
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import button, combo, holding, label, row

_SMALLEST_PERCENT = 50
_TOLERANCES = ((None, "Fitting tolerance"), (2, "Strict"), (16, "Usual"), (40, "Loose"))


class Controls(QWidget):
    changed = Signal()
    """The slide must be made again."""

    def __init__(self) -> None:
        super().__init__()
        self.series = combo(
            "Descriptor",
            ((each.key, each.title) for each in SERIES),
            "The kind of numbers that describe the leaf",
        )
        self.series.setMinimumContentsLength(16)
        self.tolerance = combo(
            "Tolerance", _TOLERANCES, "How different a pixel may be and still join"
        )
        self.tolerance.setMinimumContentsLength(14)
        self.frame = _slider("Frame", 0, 0, 0, "Drag to go forwards and back")
        self.degrees = _slider("Turn", 0, 360, 0, "Turn the leaf")
        self.percent = _slider(
            "Size", _SMALLEST_PERCENT, LARGEST_PERCENT, 100, "Shrink or enlarge the leaf"
        )
        self.play = button(
            "Play",
            lambda: self.set_playing(not self._clock.isActive()),
            "Let the slider move by itself",
        )
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        self._caption = label(wrap=False)
        self._playing = holding(row(self.play, self._caption, self.frame, spacing=theme.GAP))
        self._turning = holding(
            row(label("Turn"), self.degrees, label("Size"), self.percent, spacing=theme.GAP)
        )
        layout = row(self.series, self.tolerance, self._playing, self._turning, spacing=theme.GAP)
        layout.setStretch(3, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.frame.actionTriggered.connect(lambda: self.set_playing(False))
        for signal in (
            self.series.currentIndexChanged,
            self.tolerance.currentIndexChanged,
            self.degrees.valueChanged,
            self.percent.valueChanged,
        ):
            signal.connect(self.changed)

    @property
    def descriptor(self) -> Descriptor:
        return SERIES[self.series.currentIndex()]

    def offer(self, step: Step) -> None:
        self.set_playing(False)
        self.series.setVisible(step in (REBUILD, TURN))
        self.tolerance.setVisible(step is GROW)
        self._playing.setVisible(step in (GROW, REBUILD))
        self._turning.setVisible(step is TURN)
        self._caption.setText(step.slider)
        self.frame.setAccessibleName(step.slider)
        self.frame.setValue(0)
        self._clock.setInterval(step.frame_ms)

    def set_playing(self, playing: bool) -> None:
        self.play.setText("Pause" if playing else "Play")
        if not playing:
            self._clock.stop()
            return
        if self.frame.value() == self.frame.maximum():
            self.frame.setValue(0)
        self._clock.start()

    def _advance(self) -> None:
        self.frame.setValue(self.frame.value() + 1)
        if self.frame.value() == self.frame.maximum():
            self.set_playing(False)


def _slider(name: str, least: int, most: int, value: int, tip: str) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setAccessibleName(name)
    slider.setToolTip(tip)
    slider.setRange(least, most)
    slider.setValue(value)
    return slider
