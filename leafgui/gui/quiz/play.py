"""One leaf at a time, with the references beside it."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from leafgui.core.quiz.contest import AnswerSheet, Question, Quiz
from leafgui.gui.quiz.cards import CardView, OptionList
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    button,
    column,
    in_italics,
    label,
    row,
    search_box,
)
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.species.search import matches_search


class PlayPage(QWidget):
    def __init__(self, state: QuizState) -> None:
        super().__init__()
        self._state = state
        self._reviewing = False
        """The leaf in view has been answered, and its feedback shows."""
        self._spent_s, self._since = 0.0, time.monotonic()
        self.heading = label(role="title", wrap=False)
        self.tally = label(role="heading", wrap=False)
        self.feedback = label(size=theme.TITLE)
        self.feedback.setTextFormat(Qt.TextFormat.RichText)
        self._verdict = Card(self.feedback)
        self.leaf = CardView("The leaf to name")
        self.reference = CardView("A reference, enlarged")
        self.search = search_box("Search by Latin name, English name or family…")
        self.options = OptionList(state.context.jobs)
        self.confirm = button("", self._confirm, "Or press Enter", primary=True)
        self.confirm.setFont(theme.styled(self.font(), size=theme.TITLE, bold=True))
        self.pause = button(
            "Pause",
            lambda: state.seat(None),
            "Your answers are kept, and Resume goes on from here",
            icon="pause",
        )
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Leaves answered")
        self._lay_out()

        self.addAction(action(self, "Answer", self.confirm.click, ["Return", "Enter"]))
        down = action(self, "Go to the species", self.options.enter, ["Down"])
        down.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.search.addAction(down)
        self.search.textChanged.connect(self._offer)
        self.options.selectionModel().selectionChanged.connect(self._word_button)
        self.options.enlarged.connect(self._compare)

    def show_leaf(self) -> None:
        quiz, sheet = self._playing()
        self._reviewing, self.options.mistaken = False, None
        self._spent_s, self._since = 0.0, time.monotonic()
        done = len(sheet.answers)
        self.heading.setText(f"{sheet.nickname}: leaf {done + 1} of {len(quiz.questions)}")
        self._progress.setRange(0, len(quiz.questions))
        self.leaf.show_card(self._question().picture)
        self.reference.hide()
        self.search.setVisible(not quiz.rules.four_options)
        self.search.clear()
        self._give_feedback("Drawn by Leafgui. " * quiz.drawn + "Which species is this?")
        self._offer()
        self.setFocusProxy(self.options if quiz.rules.four_options else self.search)
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._since = time.monotonic()

    def hideEvent(self, event: QHideEvent) -> None:
        self._spent_s += time.monotonic() - self._since

    def _playing(self) -> tuple[Quiz, AnswerSheet]:
        state = self._state
        assert state.quiz
        assert state.player is not None
        return state.quiz, state.sheets[state.player]

    def _question(self) -> Question:
        quiz, sheet = self._playing()
        return quiz.questions[len(sheet.answers) - self._reviewing]

    def _compare(self, species: str, picture: bytes) -> None:
        self.reference.show_card(picture, species)
        self.reference.show()

    def _offer(self) -> None:
        (quiz, _), search = self._playing(), self.search.text()
        found = [n for n in self._question().options if matches_search(quiz.species[n], search)]
        self.options.offer(quiz, found)
        if len(found) == 1:
            self.options.choose(found[0])
        self._word_button()

    def _word_button(self) -> None:
        (quiz, sheet), chosen = self._playing(), self.options.chosen()
        if self._reviewing:
            words = "See the results" if sheet.completes(quiz) else "Next leaf"
        elif chosen is None:
            words = "Pick a species" if self.options.species else "No species matches the search"
        else:
            words = f"It is {quiz.species[chosen]}"
        self.confirm.setText(words.replace("&", "&&"))
        self.confirm.setEnabled(self._reviewing or chosen is not None)

    def _confirm(self) -> None:
        if not self._reviewing and (chosen := self.options.chosen()) is not None:
            self._state.answer(chosen, self._spent_s + time.monotonic() - self._since)
            if self._playing()[0].rules.feedback_now:
                self._review(chosen)
                return
        quiz, sheet = self._playing()
        if sheet.completes(quiz):
            self._state.seat(None)
        else:
            self.show_leaf()

    def _review(self, said: int) -> None:
        self._reviewing = True
        names = [in_italics(name) for name in self._playing()[0].species]
        question = self._question()
        truth, right = question.truth, said == question.truth
        mine = f"✓ Right: {names[truth]}." if right else f"✗ No, it is {names[truth]}."
        guess = question.guesses[0].species
        its = "got it right" if guess == truth else f"said {names[guess]}"
        self._give_feedback(
            f"{mine}<br>The machine {its}.", Tone.SUCCESS if right else Tone.FAILURE
        )
        self.search.clear()
        self.options.mistaken = None if right else said
        self.options.choose(truth)
        self._word_button()

    def _give_feedback(self, html: str, tone: Tone = Tone.PLAIN) -> None:
        quiz, sheet = self._playing()
        self.feedback.setText(html)
        self._verdict.set_tone(tone)
        self._progress.setValue(len(sheet.answers))
        done = list(zip(sheet.answers, quiz.questions, strict=False))
        mine = sum(said == question.truth for said, question in done)
        its = sum(question.guesses[0].species == question.truth for _, question in done)
        self.tally.setText(f"You {mine}, the machine {its}" * quiz.rules.feedback_now)

    def _lay_out(self) -> None:
        self.feedback.setMinimumHeight(2 * self.feedback.fontMetrics().lineSpacing() + theme.TIGHT)
        halves = row(
            column(self.leaf, self.reference, self._verdict),
            column(self.search, self.options, self.confirm),
            spacing=theme.MARGIN,
        )
        halves.setStretch(0, 2)
        halves.setStretch(1, 3)
        top = row(self.heading, STRETCH, self.tally, self.pause, spacing=theme.WIDE)
        self.setLayout(column(top, self._progress, halves, margin=theme.MARGIN, spacing=theme.GAP))
