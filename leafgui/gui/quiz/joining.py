"""Where a player at this computer starts, or goes on."""

from PySide6.QtWidgets import QLineEdit

from leafgui.core.quiz.contest import LONGEST_NICKNAME, Quiz
from leafgui.gui.quiz.state import QuizState
from leafgui.gui.widgets.basic import button, combo, holding, label, row
from leafgui.gui.widgets.surfaces import Card


class JoinCard(Card):
    def __init__(self, state: QuizState) -> None:
        super().__init__(label("Play at this computer", role="heading"))
        self._state = state
        self.nickname, self.group = self._field("Nickname"), self._field("Group")
        self.play = button(
            "Play", self._join, "Start at the first leaf, as a new player", primary=True
        )
        self.paused = combo("Paused players", [], "Those who have not finished")
        self.resume = button(
            "Resume", lambda: state.seat(self.paused.currentData()), "Go on from the next leaf"
        )
        resuming = row(self.paused, self.resume)
        resuming.setStretch(0, 1)
        self._resuming = holding(resuming)
        self.body.addLayout(row(self.nickname, self.group, self.play))
        self.body.addWidget(self._resuming)
        self.setFocusProxy(self.nickname)

    def show_quiz(self, quiz: Quiz) -> None:
        self.group.setVisible(quiz.rules.ask_group)
        self.paused.clear()
        for place, sheet in enumerate(self._state.sheets):
            if not sheet.completes(quiz):
                self.paused.addItem(f"{sheet.nickname}, at leaf {len(sheet.picks) + 1}", place)
        self._resuming.setVisible(self.paused.count() > 0)

    def _field(self, name: str) -> QLineEdit:
        field = QLineEdit(placeholderText=name, maxLength=LONGEST_NICKNAME)
        field.setAccessibleName(name)
        field.returnPressed.connect(self._join)
        return field

    def _join(self) -> None:
        nickname, group = self.nickname.text(), self.group.text()
        self.nickname.clear()
        self.group.clear()
        self._state.join(nickname, group)
