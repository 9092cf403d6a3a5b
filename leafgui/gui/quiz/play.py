"""One leaf at a time, with the references beside it."""

import time
from collections import defaultdict
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QProgressBar, QRadioButton, QWidget

from leafgui.core.quiz.contest import CONFIDENCES, AnswerSheet, PlayerPick, Question, Quiz
from leafgui.core.quiz.turn import QuizTurn
from leafgui.gui.quiz.cards import CardView, OptionList, row_height
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import (
    STRETCH,
    action,
    button,
    column,
    holding,
    in_italics,
    label,
    row,
    search_box,
)
from leafgui.gui.widgets.surfaces import Card
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.species.search import matches_search

_MOST_ROWS = 8  # With more species than this, the grid is the better start.


class PlayPage(QWidget):
    def __init__(self, state: QuizState) -> None:
        super().__init__()
        self._state, self._turn = state, QuizTurn((), 0)
        self._spent_s: dict[int, float] = defaultdict(float)
        """For each leaf, the time in view that no answer holds yet."""
        self._since = time.monotonic()
        self.heading = label(role="title", wrap=False)
        self.tally = label(role="heading", wrap=False)
        self.feedback = label(size=theme.TITLE)
        self.feedback.setTextFormat(Qt.TextFormat.RichText)
        self._verdict = Card(self.feedback)
        self.leaf = CardView("The leaf to name")
        self.reference = CardView("A reference, enlarged")
        self.search = search_box("Search by Latin name, English name or family…")
        self.grid = QCheckBox("Compact grid")
        self.options = OptionList(state.context.jobs, "Species to choose among")
        self.strip = OptionList(state.context.jobs, "References of the species picked")
        self.confidence = QButtonGroup(self)
        for level, words in CONFIDENCES.items():
            choice = QRadioButton(words)
            choice.setShortcut(f"Alt+{level}")
            choice.setToolTip(f"Alt+{level}")
            self.confidence.addButton(choice, level)
        self._sureness = holding(
            row(label("How sure are you?"), *self.confidence.buttons(), STRETCH)
        )
        self.back = button("Back", self._back, "To the leaf before", icon="chevron-left")
        self.skip = button("Skip", self._skip)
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
        self.grid.clicked.connect(self._offer)
        self.confidence.idClicked.connect(self._follow_choice)
        self.options.selectionModel().selectionChanged.connect(self._follow_choice)
        self.options.enlarged.connect(self._compare)
        self.strip.enlarged.connect(self._compare)

    def begin(self) -> None:
        """Go to the first leaf that the seated player has not answered."""
        quiz, sheet = self._playing()
        self._spent_s.clear()
        self._turn = QuizTurn.resumed(quiz, sheet)
        self._progress.setRange(0, len(quiz.questions))
        self.grid.setChecked(len(self._question().options) > _MOST_ROWS)
        self._show_leaf()

    def showEvent(self, event: QShowEvent) -> None:
        self._since = time.monotonic()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._turn.route:
            self._stop_clock()

    def _playing(self) -> tuple[Quiz, AnswerSheet]:
        state = self._state
        assert state.quiz
        assert state.player is not None
        return state.quiz, state.sheets[state.player]

    def _question(self) -> Question:
        return self._playing()[0].questions[self._turn.leaf]

    def _given(self) -> PlayerPick | None:
        return self._playing()[1].pick_for(self._turn.leaf)

    def _is_settled(self) -> bool:
        """An answer that has had its feedback cannot be changed."""
        return self._playing()[0].rules.feedback_now and self._given() is not None

    def _stop_clock(self) -> None:
        now = time.monotonic()
        self._spent_s[self._turn.leaf] += now - self._since
        self._since = now

    def _show_leaf(self) -> None:
        (quiz, sheet), given, settled = self._playing(), self._given(), self._is_settled()
        self._since = time.monotonic()
        self.heading.setText(
            f"{sheet.nickname}: leaf {self._turn.place + 1} of {len(quiz.questions)}"
        )
        self._progress.setValue(len(sheet.picks))
        self.leaf.show_card(self._question().picture)
        self.reference.hide()
        browsing = not (quiz.rules.four_options or settled)
        self.search.setVisible(browsing)
        self.grid.setVisible(browsing)
        self._sureness.setVisible(quiz.rules.ask_confidence and not settled)
        self._show_confidence(given.confidence if given else None)
        self.back.setEnabled(self._turn.place > 0)
        self._word_skip()
        self._word_feedback()
        self.search.clear()
        self.options.clearSelection()
        self._offer()
        if given and given.species is not None and not settled:
            self.options.choose(given.species)
        self.setFocusProxy(self.search if browsing else self.options)
        self.setFocus()

    def _show_confidence(self, level: int | None) -> None:
        self.confidence.setExclusive(False)  # Or else the last one could not be cleared.
        for choice in self.confidence.buttons():
            choice.setChecked(self.confidence.id(choice) == level)
        self.confidence.setExclusive(True)

    def _compare(self, species: str, picture: bytes) -> None:
        self.reference.show_card(picture, species)
        self.reference.show()

    def _offer(self) -> None:
        quiz, question, given = self._playing()[0], self._question(), self._given()
        chosen, marks = self.options.chosen(), dict[int, bool]()
        found = [n for n in question.options if matches_search(quiz.species[n], self.search.text())]
        if given and self._is_settled():
            marks = {
                n: n == question.truth for n in (question.truth, given.species) if n is not None
            }
            found = found if quiz.rules.four_options else list(marks)
        self.options.marks = marks
        self.options.set_compact(self.grid.isChecked() and not marks)
        self.strip.setVisible(self.options.compact)
        self.options.offer(quiz, found)
        if len(found) == 1:
            self.options.choose(found[0])
        elif chosen is not None and chosen in found:
            self.options.choose(chosen)
        self._follow_choice()

    def _follow_choice(self) -> None:
        quiz, chosen, ready = self._playing()[0], self.options.chosen(), True
        self.strip.offer(quiz, [] if chosen is None else [chosen])
        if self._is_settled():
            words = "Finish" if self._turn.is_last else "Next leaf"
        elif chosen is None:
            words = "Pick a species" if self.options.species else "No species matches the search"
            ready = False
        elif quiz.rules.ask_confidence and not self.confidence.checkedButton():
            words, ready = "Say how sure you are", False
        else:
            words = f"It is {quiz.species[chosen]}"
        self.confirm.setText(words.replace("&", "&&"))
        self.confirm.setEnabled(ready)

    def _can_put_off(self) -> bool:
        return self._turn.can_put_off and not self._given()

    def _word_skip(self) -> None:
        later, given = self._can_put_off(), self._given()
        usable = not given or (given.species is None and not self._is_settled())
        self.skip.setText("No answer" if usable and not later else "Skip")
        self.skip.setToolTip("It comes back at the end" if later else "It counts as wrong")
        self.skip.setEnabled(usable)

    def _word_feedback(self) -> None:
        (quiz, sheet), given = self._playing(), self._given()
        html, tone = "Drawn by Leafgui. " * quiz.drawn + "Which species is this?", Tone.PLAIN
        if given and self._is_settled():
            question = self._question()
            right, truth = given.species == question.truth, in_italics(quiz.species[question.truth])
            mine = f"✓ Right: {truth}" if right else f"✗ No, it is {truth}"
            html = f"{mine}<br>{_machines_said(quiz, question)}"
            tone = Tone.SUCCESS if right else Tone.FAILURE
        elif self._turn.leaf in self._turn.put_off and not given:
            html = "You skipped this one. Which species is it?"
        self.feedback.setText(html)
        self._verdict.set_tone(tone)
        self.tally.setText(_tally(quiz, sheet) * quiz.rules.feedback_now)

    def _back(self) -> None:
        self._go(self._turn.stepped(-1))

    def _skip(self) -> None:
        if self._can_put_off():
            self._go(self._turn.skipped())
        else:
            self._answer(None, None)

    def _confirm(self) -> None:
        if self._is_settled():
            self._go_on()
        else:
            level = self.confidence.checkedId()
            self._answer(self.options.chosen(), level if level in CONFIDENCES else None)

    def _answer(self, species: int | None, confidence: int | None) -> None:
        self._stop_clock()
        seconds = round(self._spent_s.pop(self._turn.leaf), 3)
        self._state.answer(PlayerPick(self._turn.leaf, species, seconds, confidence))
        if self._is_settled():
            self._show_leaf()
        else:
            self._go_on()

    def _go_on(self) -> None:
        if self._turn.is_last:
            self._state.finish()
        else:
            self._go(self._turn.stepped(1))

    def _go(self, turn: QuizTurn) -> None:
        self._stop_clock()
        self._turn = turn
        self._show_leaf()

    def _lay_out(self) -> None:
        self.feedback.setMinimumHeight(2 * self.feedback.fontMetrics().lineSpacing() + theme.TIGHT)
        self.strip.setFixedHeight(row_height(self.fontMetrics().height()))
        self.strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        moves = row(self.back, self.confirm, self.skip)
        moves.setStretch(1, 1)
        halves = row(
            column(self.leaf, self.reference, self._verdict),
            column(row(self.search, self.grid), self.options, self.strip, self._sureness, moves),
            spacing=theme.MARGIN,
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 2)
        top = row(self.heading, STRETCH, self.tally, self.pause, spacing=theme.WIDE)
        self.setLayout(column(top, self._progress, halves, margin=theme.MARGIN, spacing=theme.GAP))


def _machines_said(quiz: Quiz, question: Question) -> str:
    """Rich text. A lone machine gives its reason too."""
    said = [
        "got it right"
        if guess.species == question.truth
        else f"said {in_italics(quiz.species[guess.species])}"
        for guess in question.guesses
    ]
    if len(said) == 1:
        return f"The machine {said[0]}.<br><small>{escape(question.guesses[0].reason)}</small>"
    lines = (f"{escape(m.name)} {words}." for m, words in zip(quiz.machines, said, strict=True))
    return f"<small>{'<br>'.join(lines)}</small>"


def _tally(quiz: Quiz, sheet: AnswerSheet) -> str:
    done = [(pick, quiz.questions[pick.leaf]) for pick in sheet.picks]
    mine = sum(pick.species == question.truth for pick, question in done)
    its = sum(question.guesses[0].species == question.truth for _, question in done)
    return f"You {mine}, {quiz.rival} {its}"
