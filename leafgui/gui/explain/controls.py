"""The sliders and choices under a step, which hold what the teacher has tried."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from leafgui.core.explain.amplitudes import SERIES
from leafgui.gui.explain.experiments import LARGEST_PERCENT
from leafgui.gui.explain.keywords import MOMENTS
from leafgui.gui.explain.naming import RIVALS
from leafgui.gui.explain.steps import Step
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, button, combo, holding, label, row

_SMALLEST_PERCENT = 50
# A reset keeps what the lesson is about.
_LASTING = {Knob.SERIES, Knob.MOMENTS, Knob.OWN_PICTURE, Knob.REGION}


class Controls(QWidget):
    changed = Signal()
    """The slide must be made again."""

    def __init__(self) -> None:
        super().__init__()
        self.trial = Trial()
        self._knobs: tuple[Knob, ...] = ()
        self.choices = {
            Knob.OWN_PICTURE: _choice(
                "Picture",
                ((False, "Drawn objects"), (True, "The open picture")),
                "What to annotate",
            ),
            Knob.SERIES: _choice(
                "Descriptor",
                ((each.key, each.title) for each in SERIES),
                "The kind of numbers that describe the leaf",
            ),
            Knob.MOMENTS: _choice(
                "Moments",
                (
                    (key, f"{each.name}: {len(each.labels)} moments")
                    for key, each in MOMENTS.items()
                ),
                "The kind of numbers that describe a region",
            ),
            Knob.RIVAL: _choice(
                "Compare with", enumerate(RIVALS), "Which known leaf to set beside ours"
            ),
        }
        self.sliders = {
            Knob.LEVEL: _slider("Threshold", 0, 255, "The grey that parts dark from light"),
            Knob.TOLERANCE: _slider("Tolerance", 1, 50, "How different a pixel may be and join"),
            Knob.DEGREES: _slider("Turn", 0, 360, "Turn it clockwise"),
            Knob.PERCENT: _slider("Size", _SMALLEST_PERCENT, LARGEST_PERCENT, "Shrink or enlarge"),
        }
        self.frame = _slider("Frame", 0, 0, "Drag to go forwards and back")
        self.play = button(
            "Play",
            lambda: self.set_playing(not self._clock.isActive()),
            "Let the slider move by itself",
        )
        self.reset = button(
            "Start again",
            lambda: self.forget(self._resettable()),
            "Undo what you tried in this step",
        )
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._advance)
        self._caption = label(wrap=False)
        self._playing = holding(row(self.play, self._caption, self.frame, spacing=theme.GAP))
        self._holders: dict[Knob, QWidget] = {
            knob: holding(row(label(each.accessibleName(), wrap=False), each, spacing=theme.GAP))
            for knob, each in (*self.choices.items(), *self.sliders.items())
        }
        layout = row(
            *self._holders.values(), self._playing, STRETCH, self.reset, spacing=theme.WIDE
        )
        for stretching in (*(self._holders[knob] for knob in self.sliders), self._playing):
            layout.setStretchFactor(stretching, 100)
        self.setLayout(layout)
        self.frame.actionTriggered.connect(lambda: self.set_playing(False))
        for knob, slider in self.sliders.items():
            slider.valueChanged.connect(partial(self.turn, knob))
        for knob, choice in self.choices.items():
            choice.currentIndexChanged.connect(partial(self._choose, knob))

    def showEvent(self, event: QShowEvent) -> None:
        """Only now has the button its style, and so its height."""
        self.setMinimumHeight(self.reset.sizeHint().height())

    def turn(self, knob: Knob, value: object) -> None:
        changes: dict[str, Any] = {knob: value}
        self._try(replace(self.trial, **changes))

    def forget(self, knobs: Iterable[Knob]) -> None:
        self._try(self.trial.without(knobs))

    def offer(self, step: Step[Any]) -> None:
        self.set_playing(False)
        self._knobs = tuple(knob for knob in step.knobs if knob not in step.unseen)
        for knob, holder in self._holders.items():
            holder.setVisible(knob in self._knobs)
        self._playing.setVisible(bool(step.slider))
        self.reset.setVisible(bool(self._resettable()))
        self._caption.setText(step.slider)
        self.frame.setAccessibleName(step.slider)
        self.frame.setValue(0)
        self._clock.setInterval(step.frame_ms)
        self.show_values({})

    def show_values(self, picked: Mapping[Knob, int]) -> None:
        """Those of the trial or, where it leaves the choice to the step, those that it `picked`."""
        for knob, slider in self.sliders.items():
            tried = getattr(self.trial, knob)
            with QSignalBlocker(slider):
                slider.setValue(picked.get(knob, slider.value()) if tried is None else tried)
        for knob, choice in self.choices.items():
            with QSignalBlocker(choice):
                choice.setCurrentIndex(choice.findData(getattr(self.trial, knob)))
        self.reset.setEnabled(self.trial.only(self._resettable()) != Trial())

    def set_playing(self, playing: bool) -> None:
        self.play.setText("Pause" if playing else "Play")
        if not playing:
            self._clock.stop()
            return
        if self.frame.value() == self.frame.maximum():
            self.frame.setValue(0)
        self._clock.start()

    def _resettable(self) -> set[Knob]:
        return set(self._knobs) - _LASTING

    def _choose(self, knob: Knob, place: int) -> None:
        self.turn(knob, self.choices[knob].itemData(place))

    def _try(self, trial: Trial) -> None:
        if trial != self.trial:
            self.trial = trial
            self.show_values({})
            self.changed.emit()

    def _advance(self) -> None:
        self.frame.setValue(self.frame.value() + 1)
        if self.frame.value() == self.frame.maximum():
            self.set_playing(False)


def _choice(name: str, options: Iterable[tuple[object, str]], tip: str) -> QComboBox:
    choice = combo(name, options, tip)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return choice


def _slider(name: str, least: int, most: int, tip: str) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setAccessibleName(name)
    slider.setToolTip(tip)
    slider.setRange(least, most)
    return slider
