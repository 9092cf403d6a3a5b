"""The one game that the server holds. Nobody hears of a change until it is on disk."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from leafgui.core.game.game import Game


class GameTable:
    def __init__(self, game: Game, save: Callable[[Game], None]) -> None:
        self.saved = game
        """The latest moment that is on disk, and the only one that may be shown."""
        self.latest = game
        self._save = save
        self._writing = asyncio.Lock()
        self._turned = asyncio.Event()
        self._changes = self._changes_saved = 0
        self._closed = False

    async def play(self, move: Callable[[Game], Game]) -> None:
        """Make a move and save it, even if whoever asked has gone by then."""
        game = move(self.latest)
        if game is not self.latest:
            self.latest = game
            self._changes += 1
        if self._changes_saved < self._changes:
            await asyncio.shield(self._write(self._changes))

    async def news(self, after_turn: int, seconds: float) -> None:
        """Wait a while for a turn other than the one that a phone has seen."""
        if self.saved.turn == after_turn and not self._closed:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._turned.wait()

    def close(self) -> None:
        self._closed = True
        self._turned.set()

    async def _write(self, change: int) -> None:
        """The moves that come during one write share the next."""
        async with self._writing:
            if self._changes_saved >= change:
                return
            game, changes = self.latest, self._changes
            await asyncio.to_thread(self._save, game)
            if game.turn != self.saved.turn:
                self._turned.set()
                self._turned = asyncio.Event()
            self.saved, self._changes_saved = game, changes
