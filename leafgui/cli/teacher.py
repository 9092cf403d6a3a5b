"""A live game in the terminal. The teacher types the controls, so no phone can reach them."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread

import segno

from leafgui.cli.console import Console
from leafgui.core.game.game import Game, Phase
from leafgui.workflows.game.host import Command, GameHost, renaming
from leafgui.workflows.game.screen import GameScreen, screen_of
from leafgui.workflows.game.wording import CANNOT_REACH

_CONTROLS = (
    "Press Enter to go on. Or type: pause, resume, skip, rename OLD NEW, remove NAME, lock, unlock,"
    " end, or quit to stop for now. Put a name with spaces in quotes."
)
_COMMANDS: dict[str, Command] = {
    "next": Game.advance,
    "start": Game.advance,
    "pause": Game.pause,
    "resume": Game.resume,
    "skip": Game.skip,
    "lock": lambda game, _: game.lock(True),
    "unlock": lambda game, _: game.lock(False),
    "end": lambda game, _: game.end(),
}


class TeacherTerminal:
    def __init__(self, host: GameHost, console: Console) -> None:
        self._host, self._console = host, console
        self._game: Game | None = None
        self._printed: list[str] = []

    def run(self) -> bool:
        """Whether the game was played to its end."""
        with suppress(KeyboardInterrupt):
            self._host.run(self._console.task, self._show)
        return self._host.game.phase is Phase.PODIUM

    def _show(self) -> None:
        host, earlier = self._host, self._game
        if not earlier:
            self._invite()
            Thread(target=self._listen, daemon=True).start()
        while not host.refusals.empty():
            self._console.note(host.refusals.get())
        if host.game is not earlier:
            self._game = host.game
            lines = _lines(screen_of(host.quiz, host.game), host.game)
            printed = self._printed if lines[0] in self._printed else []
            for line in (line for line in lines if line not in printed):
                self._console.say(line)
            self._printed = lines

    def _invite(self) -> None:
        self._console.say(f"Join at {self._host.address}")
        if sys.stdout.isatty():
            segno.make_qr(self._host.address).terminal(compact=os.name != "nt")
        self._console.note(CANNOT_REACH)
        self._console.note(_CONTROLS)

    def _listen(self) -> None:
        for line in _typed_lines():
            try:
                self._obey(shlex.split(line) or ["next"])
            except ValueError:
                self._console.note(_CONTROLS)
        self._console.note("The input is closed, so nobody can control this game. Ctrl+C stops it.")

    def _obey(self, words: list[str]) -> None:
        host = self._host
        match words:
            case ["quit"]:
                host.stop()
            case ["next"] if host.game.phase is Phase.PODIUM:
                host.stop()
            case ["rename", old, new]:
                host.order(renaming(host.quiz, old, new))
            case ["remove", *name] if name:
                host.order(lambda game, _: game.remove(" ".join(name)))
            case [word] if word in _COMMANDS:
                host.order(_COMMANDS[word])
            case _:
                self._console.note(_CONTROLS)


def _typed_lines() -> Iterator[str]:
    """Unbuffered, since a thread that waits on `sys.stdin` holds a lock that exiting needs."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
        for line in typed:
            yield line.decode(sys.stdin.encoding, "replace")


def _lines(screen: GameScreen, game: Game) -> list[str]:
    bars = (f"  {bar.place or '':>3} {bar.label}  {bar.value}".rstrip() for bar in screen.bars)
    must_be_typed = not game.together and not game.paused and game.phase is Phase.ASKING
    prompt = f"[{'end' if must_be_typed else 'Enter'}: {screen.next_step}]"
    return [f"\n{screen.title}  {prompt}", screen.subtitle, *bars, *screen.lines]
