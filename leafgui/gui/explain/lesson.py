"""A lesson: a row of steps, the current one's slide, and the ways to move on."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.picture import Picture
from leafgui.core.task import Task
from leafgui.gui.explain.controls import Controls
from leafgui.gui.explain.slide import Slide, SlideView, Subject
from leafgui.gui.explain.steps import APPEARANCE, DRAW, KEYWORDS, LEAVES, LESSONS, NAME, Step
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import STRETCH, action, action_button, button, column, divider, row
from leafgui.gui.widgets.switch import SegmentedSwitch
from leafgui.storage import models

_JOB = "explain"
_DOWNLOAD = "model", APPEARANCE_MODEL.key  # The Models dialog's too, so there is only one.
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_OF_ONE_LEAF = Knob.LEVEL, Knob.TOLERANCE, Knob.SEED, Knob.RIVAL


@dataclass(frozen=True)
class _Makings:
    """All that a slide is made from. The Keywords lesson's subject is a picture, or None."""

    step: Step[Any]
    subject: Subject | Picture | None
    trial: Trial

    @property
    def about(self) -> object:
        return self.subject.leaf if isinstance(self.subject, Subject) else self.subject

    def make(self, task: Task) -> Slide:
        subject = self.subject
        if isinstance(subject, Subject):
            subject = replace(subject, task=task)
        return self.step.make(subject, self.trial)


class Lesson(QWidget):
    chosen = Signal()
    """Another lesson is on."""

    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._asked: _Makings | None = None
        self._shown: _Makings | None = None
        self._leaf: object = None
        self.course = LEAVES
        self.setAccessibleName("Explain")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.board, self.controls = SlideView(), Controls()
        self.lessons = SegmentedSwitch("Lesson", ((title, title) for title in LESSONS))
        self.steps = QTabBar(drawBase=False)
        self.steps.setAccessibleName("Steps")
        self.steps.setProperty("role", "steps")
        self.steps.setFont(theme.styled(self.font(), size=theme.HEADING))
        self.steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.back = action(self, "Back", partial(self._move, -1), ["PgUp"], "The step before")
        self.next = action(self, "Next", partial(self._move, 1), ["PgDown"], "The next step")
        self.full_screen = action(self, "Full screen", self.setFocus, ["F11"], "For a projector")
        others = (
            action(self, "Previous leaf or object", partial(self._follow, -1), ["Shift+A", ","]),
            action(self, "Next leaf or object", partial(self._follow, 1), ["Shift+D", "."]),
        )
        self.addActions([self.back, self.next, self.full_screen, *others])
        self.other_leaf = button("", lambda: state.step(1), "Go to the picture’s next leaf")
        self.download = button(
            f"Download the {APPEARANCE_MODEL.title}",
            self._download,
            "No picture leaves this computer",
        )
        self._screen_button = action_button(self.full_screen, icon="fullscreen")
        buttons = (
            self.download,
            self.other_leaf,
            self._screen_button,
            action_button(self.back, icon="chevron-left"),
            action_button(self.next, icon="chevron-right", primary=True),
        )
        buttons[-1].setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The arrow after the word.
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        ways = row(self.lessons, STRETCH, *buttons, spacing=theme.GAP)
        below = column(self.controls, ways, margin=theme.GAP, spacing=theme.TIGHT)
        self.setLayout(column(self.steps, divider(), self.board, divider(), below, spacing=0))

        self.lessons.chosen.connect(self.choose)
        self.steps.currentChanged.connect(self._step_changed)
        self.controls.changed.connect(self._refresh)
        self.controls.frame.valueChanged.connect(self.board.show_frame)
        self.board.tried.connect(self.controls.turn)
        state.changed.connect(self._refresh)
        state.context.models_changed.connect(self._refresh)
        self.choose(next(iter(LESSONS)))

    @property
    def step(self) -> Step[Any]:
        return self.course[self.steps.currentIndex()]

    def choose(self, title: str) -> None:
        """Begin one of the `LESSONS`, with nothing tried."""
        self.course, self.controls.trial = LESSONS[title], Trial()
        self.lessons.set_value(title)
        with QSignalBlocker(self.steps):
            while self.steps.count():
                self.steps.removeTab(0)
            for step in self.course:
                self.steps.addTab(step.title)
        self._step_changed()
        self.chosen.emit()

    def show_as_full_screen(self, full: bool) -> None:
        self._screen_button.setText("Leave full screen" if full else "Full screen")

    def event(self, event: QEvent) -> bool:
        # Elsewhere the arrows change the picture; here A and D still do.
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in _ARROWS
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._move(_ARROWS[event.key()])
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.controls.set_playing(False)

    def _move(self, steps: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + steps)

    def _follow(self, steps: int) -> None:
        if self.course is KEYWORDS:
            self.controls.turn(Knob.REGION, self.controls.trial.region + steps)
        else:
            self._state.step(steps)

    def _download(self) -> None:
        context = self._state.context
        if not context.jobs.busy(_DOWNLOAD):
            context.jobs.submit(
                _DOWNLOAD,
                partial(models.download, APPEARANCE_MODEL),
                lambda _: context.models_changed.emit(),
                lane=Lane.MODELS,
            )

    def _step_changed(self) -> None:
        self.setFocus()
        self.back.setEnabled(self.step is not self.course[0])
        self.next.setEnabled(self.step is not self.course[-1])
        self.controls.offer(self.step)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        state, jobs, step = self._state, self._state.context.jobs, self.step
        leaves, of_leaves = len(state.shown.leaves), self.course is LEAVES
        self.other_leaf.setVisible(of_leaves and leaves > 1)
        self.other_leaf.setText(f"Leaf {state.shown.selected + 1} of {leaves}")
        self.download.setVisible(step is APPEARANCE and not models.is_installed(APPEARANCE_MODEL))
        if of_leaves and self._leaf is not state.shown.leaf:
            self._leaf = state.shown.leaf
            self.controls.forget(_OF_ONE_LEAF)
        subject = self._leaf_subject() if of_leaves else self._picture()
        self.controls.setEnabled(not (of_leaves and isinstance(subject, str)))
        if isinstance(subject, str):
            jobs.cancel(_JOB)
            self._asked = None
            self._say(subject)
            return
        wanted, asked = _Makings(step, subject, self.controls.trial.only(step.knobs)), self._asked
        if asked == wanted:
            return
        if not (asked and asked.step is step and asked.about is wanted.about):
            self._say("Hiding each part of the leaf in turn…" if step is APPEARANCE else "")
        elif jobs.busy(_JOB):
            return  # One at a time: replacing each with the next would show none during a drag.
        self._asked = wanted
        stopped = partial(self._say, "Stopped. Come back to this step to try again.")
        jobs.submit(_JOB, wanted.make, self._show, self._say, on_cancel=stopped)

    def _picture(self) -> Picture | str | None:
        """The open picture if that was chosen, or why there is none."""
        page, pictures = self._state.page, self._state.context.pictures
        if not self.controls.trial.own_picture:
            return None
        if page is None:
            return "No picture is open. Open one, or choose the drawn objects under Regions."
        return pictures.loaded.picture if pictures.loaded else pictures.errors.get(page, "Opening…")

    def _leaf_subject(self) -> Subject | str:
        """What the step is about, or why there is nothing to show."""
        state, pictures = self._state, self._state.context.pictures
        if state.page is None:
            return "Open a picture of a leaf to begin."
        if not (pictures.loaded and state.shown.analysis):
            return pictures.errors.get(state.page, "Looking for leaves…")
        if state.shown.leaf is None:
            return "No leaf was found here. Try another picture, or mark the leaf in Identify."
        subject = Subject(pictures.loaded.picture, state.shown.analysis.recipe, state.shown.leaf)
        if self.step in (NAME, DRAW):
            answer = state.shown.answers[state.shown.selected]
            if not (answer and state.identifier):
                return state.problem or "Matching…"
            return replace(subject, identifier=state.identifier, answer=answer)
        if self.step is APPEARANCE:
            return replace(subject, has_appearance=models.is_installed(APPEARANCE_MODEL))
        return subject

    def _show(self, slide: Slide) -> None:
        controls, before, self._shown = self.controls, self._shown, self._asked
        self.board.show_slide(slide)
        controls.show_values(slide.picked)
        controls.frame.setMaximum(slide.frames - 1)
        if slide.plays and self._shown:
            # While a slider is dragged, its outcome matters more than the way there.
            sliders = controls.sliders
            dragged = before and before.trial.only(sliders) != self._shown.trial.only(sliders)
            controls.frame.setValue(slide.frames - 1 if dragged else 0)
            controls.set_playing(self.isVisible() and not dragged)
        self._refresh()

    def _say(self, message: str) -> None:
        self._shown = None
        self.controls.set_playing(False)
        self.board.show_slide(Slide(message))
