"""The full screen that the class watches, with the teacher's controls along its foot."""

from math import ceil

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from leafgui.core.game.game import Game, Phase
from leafgui.core.quiz.contest import LONGEST_NICKNAME
from leafgui.gui.context import AppContext
from leafgui.gui.game.slide import ProjectorSlide
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action, button, column, combo, label, link, row
from leafgui.gui.widgets.dialogs import ask
from leafgui.workflows.game.host import GameHost, renaming
from leafgui.workflows.game.screen import screen_of
from leafgui.workflows.game.wording import CANNOT_REACH

_LOOK_MS = 100


class GameProjector(QWidget):
    """It keeps the rest of the window shut, so the quiz's answers change only through the game."""

    refreshed = Signal()
    left = Signal()
    """The server has stopped, and the projector is closed."""

    def __init__(self, parent: QWidget, context: AppContext, host: GameHost) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Can you beat the machine?")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.host, self._context = host, context
        self.game: Game | None = None
        self._serving, self._leaving = True, False
        self.slide, self.note = ProjectorSlide(), label(role="doubt")
        self.go_on = button("Start", self._go_on, "Space, or Right", primary=True)
        self.pause = button("Pause", lambda: host.order(Game.pause), icon="pause")
        self.skip = button(
            "Skip", lambda: host.order(Game.skip), "It counts for nobody", icon="skip-next"
        )
        self.rename = button("Rename…", self._rename, "Change a player’s nickname")
        self.remove = button("Remove…", self._remove, "Take a player out of the game")
        self.lock = button("Lock", self._lock, "Let no more players join, or let them again")
        self.end = button("End…", self._end, "Go to the podium now")
        self._lay_out()

        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        context.jobs.submit(
            self,
            host.run,
            lambda _: self._stopped(),
            self._failed,
            on_cancel=self._stopped,
            lane=Lane.HOSTING,
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._leaving = True
        self.host.stop()
        if self._serving:
            event.ignore()
        else:
            self._timer.stop()
            self.left.emit()

    def _lay_out(self) -> None:
        leave = button("Leave", self.close, "Stop hosting. An unfinished game can be resumed (Esc)")
        advice = link(
            "Phones cannot join?", lambda: ask(self, "Phones cannot join?", advice=CANNOT_REACH)
        )
        buttons = self.rename, self.remove, self.lock, self.skip, self.pause, self.end, self.go_on
        controls = row(leave, advice, self.note, *buttons, margin=theme.MARGIN, spacing=theme.GAP)
        controls.setStretch(2, 1)
        self.go_on.setMinimumWidth(150)
        self.setLayout(whole := column(self.slide, controls, spacing=0))
        whole.setStretch(0, 1)
        self.slide.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slide.setFocus()
        self.addAction(action(self, "Go on", self._go_on, ["Space", "Right", "PgDown"]))
        self.addAction(action(self, "Leave", self.close, ["Esc"]))
        for each in self.actions():
            each.setAutoRepeat(False)

    def _look(self) -> None:
        host, game = self.host, self.host.game
        over, asking = game.phase is Phase.PODIUM, game.phase is Phase.ASKING
        if game is not self.game and (host.address or over):
            if not self.game or game.turn != self.game.turn:
                self.note.clear()
            self.game, screen = game, screen_of(host.quiz, game)
            self.slide.show_screen(screen, host.address, over)
            self.go_on.setText(screen.next_step)
            self.lock.setText("Unlock" if game.locked else "Lock")
            self.pause.setEnabled(asking and not game.paused)
            self.skip.setEnabled(asking and game.together)
            for each in (self.rename, self.remove):
                each.setEnabled(bool(game.players) and not over)
            for each in (self.lock, self.end):
                each.setEnabled(not over)
        while not host.refusals.empty():
            self.note.setText(host.refusals.get())
        counting = asking and game.together
        self.slide.show_countdown(ceil(game.countdown.left(host.clock())) if counting else None)
        self.refreshed.emit()

    def _go_on(self) -> None:
        if not (shown := self.game):
            return
        if shown.phase is Phase.PODIUM:
            self.close()
        elif shown.together or shown.paused:
            # A click as the countdown runs out must not also pass over the reveal.
            step = shown.phase, shown.leaf, shown.paused
            self.host.order(
                lambda game, now: (
                    game.advance(now) if (game.phase, game.leaf, game.paused) == step else game
                )
            )
        else:
            self._end()

    def _lock(self) -> None:
        self.host.order(lambda game, _: game.lock(not game.locked))

    def _end(self) -> None:
        advice = "Nobody can answer after this, and the podium is shown."
        if ask(self, "End the game?", advice=advice, verb="End the game"):
            self.host.order(lambda game, _: game.end())

    def _rename(self) -> None:
        nickname = QLineEdit(maxLength=LONGEST_NICKNAME)
        nickname.setAccessibleName("New nickname")
        if old := self._ask_player("Rename", nickname):
            self.host.order(renaming(self.host.quiz, old, nickname.text()))

    def _remove(self) -> None:
        if nickname := self._ask_player("Remove"):
            self.host.order(lambda game, _: game.remove(nickname))

    def _ask_player(self, verb: str, *fields: QWidget) -> str:
        names = sorted(
            (each.nickname for each in self.host.game.players.values()), key=str.casefold
        )
        player = combo("Player", [(name, name) for name in names])
        agreed = ask(self, f"{verb} a player", player, *fields, verb=verb)
        return player.currentText() if agreed else ""

    def _stopped(self) -> None:
        """The podium stays up after the server has gone."""
        self._serving = False
        if self._leaving or self.host.game.phase is not Phase.PODIUM:
            self.close()

    def _failed(self, problem: str) -> None:
        self._context.failed.emit(problem)
        self._leaving = True
        self._stopped()
