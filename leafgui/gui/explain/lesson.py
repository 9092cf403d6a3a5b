"""The lesson: a row of steps, the current one's slide, and the ways to move on."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QTabBar, QWidget

from leafgui.gui.explain.controls import Controls
from leafgui.gui.explain.slide import Slide, SlideView, Subject
from leafgui.gui.explain.steps import GROW, NEAREST, REBUILD, STEPS, TURN, Step
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action, action_button, button, column, divider, row

_JOB = "explain"
_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Lesson(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self._asked: tuple[Step, Subject] | None = None
        self.setAccessibleName("Explain")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.board, self.controls = SlideView(), Controls()
        self.steps = QTabBar(drawBase=False)
        self.steps.setAccessibleName("Steps")
        self.steps.setFont(theme.styled(self.font(), size=theme.HEADING))
        self.steps.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for step in STEPS:
            self.steps.addTab(step.title)
        self.back = action(self, "Back", partial(self._move, -1), ["PgUp"], "The step before")
        self.next = action(self, "Next", partial(self._move, 1), ["PgDown"], "The next step")
        self.full_screen = action(self, "Full screen", self.setFocus, ["F11"], "For a projector")
        leaves = (
            action(self, "Previous leaf", lambda: state.step(-1), ["Shift+A", ","]),
            action(self, "Next leaf", lambda: state.step(1), ["Shift+D", "."]),
        )
        self.addActions([self.back, self.next, self.full_screen, *leaves])
        self.other_leaf = button("", lambda: state.step(1), "Go to the picture’s next leaf")
        self._screen_button = action_button(self.full_screen, icon="fullscreen")
        buttons = (
            self.other_leaf,
            self._screen_button,
            action_button(self.back, icon="chevron-left"),
            action_button(self.next, icon="chevron-right", primary=True),
        )
        buttons[-1].setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The arrow after the word.
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        below = row(self.controls, *buttons, margin=theme.GAP, spacing=theme.GAP)
        below.setStretch(0, 1)
        self.setLayout(column(self.steps, divider(), self.board, divider(), below, spacing=0))

        self.steps.currentChanged.connect(self._step_changed)
        self.controls.changed.connect(self._refresh)
        self.controls.frame.valueChanged.connect(self.board.show_frame)
        state.changed.connect(self._refresh)
        self._step_changed()

    @property
    def step(self) -> Step:
        return STEPS[self.steps.currentIndex()]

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

    def _step_changed(self) -> None:
        self.setFocus()
        self.back.setEnabled(self.step is not STEPS[0])
        self.next.setEnabled(self.step is not STEPS[-1])
        self.controls.offer(self.step)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        state, jobs, subject = self._state, self._state.context.jobs, self._subject()
        leaves = len(state.shown.leaves)
        self.other_leaf.setVisible(leaves > 1)
        self.other_leaf.setText(f"Leaf {state.shown.selected + 1} of {leaves}")
        self.controls.setEnabled(isinstance(subject, Subject))
        if isinstance(subject, str):
            jobs.cancel(_JOB)
            self._asked = None
            self._say(subject)
            return
        step, asked = self.step, self._asked
        if asked == (step, subject):
            return
        if not (asked and asked[0] is step and asked[1].leaf is subject.leaf):
            self._say("")
        elif jobs.busy(_JOB):
            return  # One at a time: replacing each with the next would show none during a drag.
        self._asked = step, subject
        jobs.submit(_JOB, lambda _: step.make(subject), self._show, self._say)

    def _subject(self) -> Subject | str:
        """What the step is about, or why there is nothing to show."""
        state, pictures, controls = self._state, self._state.context.pictures, self.controls
        if state.page is None:
            return "Open a picture of a leaf to begin."
        if not (pictures.loaded and state.shown.analysis):
            return pictures.errors.get(state.page, "Looking for leaves…")
        if state.shown.leaf is None:
            return "No leaf was found here. Try another picture, or mark the leaf in Identify."
        subject = Subject(
            pictures.loaded.picture,
            state.shown.analysis.recipe,
            state.shown.leaf,
            state.search.descriptor,
        )
        if self.step is NEAREST:
            answer = state.shown.answers[state.shown.selected]
            if not (answer and state.identifier):
                return state.problem or "Matching…"
            return replace(subject, identifier=state.identifier, answer=answer)
        if self.step is GROW:
            return replace(subject, tolerance=controls.tolerance.currentData())
        if self.step in (REBUILD, TURN):
            degrees, percent = controls.degrees.value(), controls.percent.value()
            return replace(
                subject, descriptor=controls.descriptor, degrees=degrees, percent=percent
            )
        return subject

    def _show(self, slide: Slide) -> None:
        self.board.show_slide(slide)
        self.controls.frame.setMaximum(slide.frames - 1)
        if self.step is GROW:
            self.controls.frame.setValue(0)
            self.controls.set_playing(self.isVisible())
        self._refresh()

    def _say(self, message: str) -> None:
        self.controls.set_playing(False)
        self.board.show_slide(Slide(message))
