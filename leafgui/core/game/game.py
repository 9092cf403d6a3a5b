"""A live game at one moment. Each rule returns the next moment, or refuses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from leafgui import LeafguiError
from leafgui.core.quiz.contest import PlayerPick

MOST_PLAYERS = 250
SECONDS_A_LEAF = 30
LEAST_SECONDS, MOST_SECONDS = 5, 600
LAST_CALL_S = 3
"""What is left of a countdown once everyone has answered: enough to mend a slip."""


class AgainstTheRulesError(LeafguiError):
    """The rules do not allow it now."""


class Phase(StrEnum):
    LOBBY = "lobby"
    ASKING = "asking"
    REVEAL = "reveal"
    LEADERBOARD = "leaderboard"
    PODIUM = "podium"


@dataclass(frozen=True)
class Contestant:
    """`token` is as in an answer sheet, and `picks` are keyed by the leaf's place in the quiz."""

    nickname: str
    token: int
    group: str = ""
    picks: Mapping[int, PlayerPick] = field(default_factory=dict)
    handed_in: bool = False


@dataclass(frozen=True)
class Countdown:
    """In seconds. It has run for `before`, and again `since` then unless that is None."""

    limit: float
    before: float = 0
    since: float | None = None

    def elapsed(self, now: float) -> float:
        return self.before + (0 if self.since is None else now - self.since)

    def left(self, now: float) -> float:
        return max(0, self.limit - self.elapsed(now))


@dataclass(frozen=True)
class Game:
    code: str
    """Short enough to type, so guesses at it must be limited."""
    picture_key: str
    """Too long to guess, so that pictures can be fetched freely."""
    leaves: int
    seconds_a_leaf: int | None
    """None where the players go at their own pace."""
    phase: Phase = Phase.LOBBY
    leaf: int = 0
    revealed: tuple[int, ...] = ()
    """The leaves that count: those whose answers have been shown."""
    countdown: Countdown = field(default_factory=lambda: Countdown(0))
    paused: bool = False
    locked: bool = False
    players: Mapping[str, Contestant] = field(default_factory=dict, repr=False)
    """Keyed by the secret that each one's phone holds."""
    turn: int = 0
    """Rises whenever there is news for the phones."""

    @classmethod
    def new(cls, code: str, picture_key: str, leaves: int, seconds_a_leaf: int | None) -> "Game":
        phase = Phase.LOBBY if seconds_a_leaf else Phase.ASKING
        return cls(code, picture_key, leaves, seconds_a_leaf, phase)

    @property
    def together(self) -> bool:
        return self.seconds_a_leaf is not None

    @property
    def answer_count(self) -> int:
        return sum(self.leaf in player.picks for player in self.players.values())

    def has_shown(self, leaf: int) -> bool:
        """Whether a leaf's picture may be seen yet."""
        if not self.together:
            return leaf in range(self.leaves)
        return self.phase is not Phase.LOBBY and leaf in range(self.leaf + 1)

    def secret_of(self, nickname: str) -> str:
        for secret, player in self.players.items():
            if player.nickname.casefold() == nickname.casefold():
                return secret
        raise AgainstTheRulesError(f"Nobody is called {nickname}.")

    # What a player may do

    def join(self, secret: str, player: Contestant) -> "Game":
        if secret in self.players:
            return self
        if self.phase is Phase.PODIUM:
            raise AgainstTheRulesError("This game is over.")
        if self.locked:
            raise AgainstTheRulesError("The teacher has closed this game to new players.")
        if len(self.players) >= MOST_PLAYERS:
            raise AgainstTheRulesError(f"This game is full: it takes {MOST_PLAYERS} players.")
        self._check_free(player.nickname, secret)
        return self._with_player(secret, player)

    def answer(self, secret: str, pick: PlayerPick, now: float) -> "Game":
        """A later answer replaces an earlier one. Together, it is timed by the countdown."""
        player, leaf = self.players[secret], pick.leaf
        self._check_open(player)
        if self.together:
            if leaf != self.leaf or not self.countdown.left(now):
                raise AgainstTheRulesError("Too late: that leaf is closed.")
            earlier = player.picks.get(leaf)
            unchanged = earlier and earlier.species == pick.species
            seconds = earlier.seconds if earlier and unchanged else self.countdown.elapsed(now)
            pick = replace(pick, seconds=seconds)
        game = self._with_player(secret, replace(player, picks={**player.picks, leaf: pick}))
        all_in = self.together and game.answer_count == len(game.players)
        if all_in and self.countdown.left(now) > LAST_CALL_S:
            limit = self.countdown.elapsed(now) + LAST_CALL_S
            return game._next_turn(countdown=replace(self.countdown, limit=limit))
        return game

    def hand_in(self, secret: str) -> "Game":
        player = self.players[secret]
        if player.handed_in:
            return self
        self._check_open(player)
        if self.together or len(player.picks) < self.leaves:
            raise AgainstTheRulesError("There are leaves still to answer.")
        return self._with_player(secret, replace(player, handed_in=True))

    # What time does

    def at(self, now: float) -> "Game":
        running = self.together and self.phase is Phase.ASKING and not self.paused
        return self.advance(now) if running and not self.countdown.left(now) else self

    def interrupted(self) -> "Game":
        """After the host was stopped: an open leaf waits, and its countdown goes back to the last
        answer, with the whole time still to run."""
        if not (self.seconds_a_leaf and self.phase is Phase.ASKING):
            return self._next_turn()
        picks = (player.picks.get(self.leaf) for player in self.players.values())
        before = max((pick.seconds or 0 for pick in picks if pick), default=0)
        countdown = Countdown(before + self.seconds_a_leaf, before)
        return self._next_turn(countdown=countdown, paused=True)

    # What the teacher may do

    def advance(self, now: float) -> "Game":
        """On to whatever comes next. At their own pace, that takes a deliberate `end`."""
        if self.paused:
            return self.resume(now)
        if self.phase is Phase.PODIUM:
            return self
        if not self.together:
            raise AgainstTheRulesError("The players go at their own pace, until you end the game.")
        if self.phase is Phase.LOBBY:
            return self._ask(0, now)
        if self.phase is Phase.ASKING:
            return self._next_turn(phase=Phase.REVEAL, revealed=(*self.revealed, self.leaf))
        if self.phase is Phase.REVEAL and self.leaf + 1 < self.leaves:
            return self._next_turn(phase=Phase.LEADERBOARD)
        return self._ask(self.leaf + 1, now)

    def skip(self, now: float) -> "Game":
        """The open leaf counts for nobody."""
        if not (self.together and self.phase is Phase.ASKING):
            raise AgainstTheRulesError("No leaf is open to be skipped.")
        return self._ask(self.leaf + 1, now)

    def pause(self, now: float) -> "Game":
        if self.phase is not Phase.ASKING:
            raise AgainstTheRulesError("No leaf is open, so the game is already waiting.")
        stopped = Countdown(self.countdown.limit, self.countdown.elapsed(now))
        return self._next_turn(paused=True, countdown=stopped)

    def resume(self, now: float) -> "Game":
        if not self.paused:
            return self
        return self._next_turn(paused=False, countdown=replace(self.countdown, since=now))

    def end(self) -> "Game":
        if self.phase is Phase.PODIUM:
            return self
        revealed = self.revealed if self.together else tuple(range(self.leaves))
        return self._next_turn(phase=Phase.PODIUM, paused=False, revealed=revealed)

    def lock(self, locked: bool) -> "Game":
        return self if self.phase is Phase.PODIUM else replace(self, locked=locked)

    def rename(self, old: str, new: str) -> "Game":
        secret = self._editable(old)
        self._check_free(new, secret)
        return self._with_player(secret, replace(self.players[secret], nickname=new))._next_turn()

    def remove(self, nickname: str) -> "Game":
        gone = self._editable(nickname)
        return self._next_turn(players={s: p for s, p in self.players.items() if s != gone})

    def _editable(self, nickname: str) -> str:
        if self.phase is Phase.PODIUM:
            raise AgainstTheRulesError("This game is over.")
        return self.secret_of(nickname)

    def _ask(self, leaf: int, now: float) -> "Game":
        if leaf == self.leaves:
            return self.end()
        countdown = Countdown(self.seconds_a_leaf or 0, since=now)
        return self._next_turn(phase=Phase.ASKING, leaf=leaf, countdown=countdown, paused=False)

    def _check_open(self, player: Contestant) -> None:
        if self.phase is not Phase.ASKING:
            raise AgainstTheRulesError("No leaf is open now.")
        if self.paused:
            raise AgainstTheRulesError("The game is paused.")
        if player.handed_in:
            raise AgainstTheRulesError("Your answers are already handed in.")

    def _check_free(self, nickname: str, secret: str) -> None:
        others = (player.nickname for key, player in self.players.items() if key != secret)
        if nickname.casefold() in map(str.casefold, others):
            raise AgainstTheRulesError(
                f"Someone is already called {nickname}. Choose another nickname."
            )

    def _with_player(self, secret: str, player: Contestant) -> "Game":
        return replace(self, players={**self.players, secret: player})

    def _next_turn(self, **changes: Any) -> "Game":
        return replace(self, turn=self.turn + 1, **changes)
