"""“Host a game”: the teacher's few choices, and then the projector."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from leafgui.core.game.game import LEAST_SECONDS, MOST_SECONDS, SECONDS_A_LEAF
from leafgui.core.quiz.contest import Quiz
from leafgui.gui.context import AppContext
from leafgui.gui.game.projector import GameProjector
from leafgui.gui.jobs import Lane
from leafgui.gui.widgets.basic import combo
from leafgui.gui.widgets.dialogs import ask
from leafgui.storage.game.network import NO_NETWORK, Endpoint, OwnAddress, networks
from leafgui.storage.game.record import GameRecord, read_record
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.game.host import GameHost, new_game
from leafgui.workflows.wording import counted

_ADVICE = (
    "Pupils join in any phone’s browser, on the same network as this computer. If your firewall"
    " asks, allow Leafgui. It listens only until the game ends."
)
_RESUME, _TOGETHER, _OWN_PACE = "resume", "together", "own pace"


class Hosting(QObject):
    ended = Signal(SavedQuiz)
    """With the quiz that now holds the players' answers."""

    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent)
        self._parent, self._context = parent, context
        self.projector: GameProjector | None = None

    def offer(self, saved: SavedQuiz, quiz: Quiz) -> None:
        self._context.jobs.submit(
            self,
            lambda _: (read_record(saved), networks()),
            lambda found: self._choose(saved, quiz, *found),
            lane=Lane.SAVING,
        )

    def _choose(
        self, saved: SavedQuiz, quiz: Quiz, unfinished: GameRecord | None, found: list[OwnAddress]
    ) -> None:
        if not found:
            self._context.failed.emit(f"{NO_NETWORK} Or hand out the class kit.")
            return
        paces = [(_TOGETHER, "Together, leaf by leaf"), (_OWN_PACE, "At their own pace")]
        if unfinished:
            players = counted(len(unfinished.game.players), "player")
            paces.insert(0, (_RESUME, f"Resume the game with {players}"))
        pace = combo("Play", paces)
        seconds = QSpinBox(minimum=LEAST_SECONDS, maximum=MOST_SECONDS, value=SECONDS_A_LEAF)
        seconds.setAccessibleName("Seconds for a leaf")
        seconds.setEnabled(not unfinished)
        pace.activated.connect(lambda: seconds.setEnabled(pace.currentData() == _TOGETHER))
        network = combo("Network", [(each.address, _describe(each)) for each in found])
        if not ask(
            self._parent, "Host a game", pace, seconds, network, advice=_ADVICE, verb="Host"
        ):
            return
        if unfinished and pace.currentData() == _RESUME:
            record = unfinished
        elif unfinished and unfinished.game.players and not self._may_replace():
            return
        else:
            record = new_game(quiz, seconds.value() if pace.currentData() == _TOGETHER else None)
        self._project(GameHost(saved, quiz, record, Endpoint(network.currentData())))

    def _may_replace(self) -> bool:
        advice = "The unfinished game’s answers will be gone. To keep them, resume it and end it."
        return ask(self._parent, "Start a new game?", advice=advice, verb="Start anew")

    def _project(self, host: GameHost) -> None:
        self.projector = GameProjector(self._parent, self._context, host)
        self.projector.left.connect(self._put_away)
        self.projector.showFullScreen()

    def _put_away(self) -> None:
        if projector := self.projector:
            self.projector = None
            projector.deleteLater()
            self.ended.emit(projector.host.results)


def _describe(network: OwnAddress) -> str:
    reach = "" if network.is_local else ", open to the internet"
    return f"{network.address} ({network.name}{reach})"
