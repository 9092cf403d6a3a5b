"""Hosting one game, from the first listening to handing its answers to the quiz."""

import asyncio
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from threading import Event
from typing import TypeAlias

from leafgui import LeafguiError
from leafgui.core.game.game import AgainstTheRulesError, Game, Phase
from leafgui.core.game.scores import check_nickname, played_quiz, sheets_of
from leafgui.core.quiz.contest import Quiz
from leafgui.core.task import Task
from leafgui.storage.game.network import Endpoint
from leafgui.storage.game.record import (
    GameRecord,
    delete_record,
    read_record,
    sole_host,
    write_record,
)
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.game.table import GameTable

Command: TypeAlias = Callable[[Game, float], Game]
"""What the teacher does to the game at a given time, such as `Game.advance`."""

_CODE_DIGITS = 6
_TICK_S = 0.03
_LAST_LOOK_S = 30  # For a phone that was asleep to fetch the podium.


def new_game(quiz: Quiz, seconds_a_leaf: int | None, origin: str = "") -> GameRecord:
    code = str(secrets.choice(range(10 ** (_CODE_DIGITS - 1), 10**_CODE_DIGITS)))
    game = Game.new(code, secrets.token_hex(16), len(quiz.questions), seconds_a_leaf)
    return GameRecord(game, origin=origin)


def unfinished_game(origin: str) -> tuple[SavedQuiz, GameRecord] | None:
    """The latest that was set from `origin`."""
    for saved in SavedQuiz.all():
        with suppress(LeafguiError):
            if (record := read_record(saved)) and record.origin == origin:
                return saved, record
    return None


def renaming(quiz: Quiz, old: str, new: str) -> Command:
    return lambda game, _: game.rename(old, check_nickname(quiz, new))


class GameHost:
    """`run` takes a thread for itself. Any other may read `game` and `address`, and give orders."""

    def __init__(
        self,
        saved: SavedQuiz,
        quiz: Quiz,
        record: GameRecord,
        endpoint: Endpoint,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.quiz, self.clock = quiz, clock
        self.game = record.game.interrupted()
        self.address = ""
        """Where to join, while the server is listening."""
        self.results = saved
        """The quiz that has the players' answers, once the game is over."""
        self.refusals: SimpleQueue[str] = SimpleQueue()
        """Why orders were not carried out."""
        self._saved, self._record, self._endpoint = saved, record, endpoint
        self._orders: SimpleQueue[Command] = SimpleQueue()
        self._stopping = Event()

    def order(self, command: Command) -> None:
        self._orders.put(command)

    def stop(self) -> None:
        """Once the orders given so far are carried out. An unfinished game can be resumed."""
        self._stopping.set()

    def run(self, task: Task, watch: Callable[[], object] = lambda: None) -> None:
        """Serve until the game is over or stopped, calling `watch` whenever it may have changed."""
        with sole_host(self._saved), self._endpoint.listen(self._record.port) as listener:
            self._record = replace(self._record, port=listener.getsockname()[1])
            self._save(self.game)
            asyncio.run(self._serve(listener, task, watch))

    async def _serve(
        self, listener: socket.socket, task: Task, watch: Callable[[], object]
    ) -> None:
        from aiohttp import web

        from leafgui.workflows.game.server import GameServer

        table = GameTable(self.game, self._save)
        app = GameServer(self.quiz, table, self.clock).application()
        runner = web.AppRunner(
            app,
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=1,
        )
        await runner.setup()
        try:
            await web.SockSite(runner, listener, backlog=socket.SOMAXCONN).start()
            where = f"{self._endpoint.public_address()}:{self._record.port}"
            self.address = f"http://{where}/{self.game.code}"
            await self._conduct(table, task, watch)
        finally:
            self.address = ""
            table.close()
            await runner.cleanup()

    async def _conduct(self, table: GameTable, task: Task, watch: Callable[[], object]) -> None:
        closes_at = None
        while closes_at is None or self.clock() < closes_at:
            task.check()
            stopping = self._stopping.is_set()
            while not self._orders.empty():
                try:
                    await table.play(partial(self._now, self._orders.get()))
                except AgainstTheRulesError as refusal:
                    self.refusals.put(str(refusal))
            await table.play(partial(self._now, Game.at))
            game = table.saved
            if closes_at is None and game.phase is Phase.PODIUM:
                await asyncio.to_thread(self._hand_over, game)
                closes_at = self.clock() + _LAST_LOOK_S
            self.game = game
            watch()
            if stopping:
                return
            await asyncio.sleep(_TICK_S)

    def _now(self, command: Command, game: Game) -> Game:
        return command(game, self.clock())

    def _save(self, game: Game) -> None:
        write_record(self._saved, replace(self._record, game=game))

    def _hand_over(self, game: Game) -> None:
        """The record goes last, so a host that is killed meanwhile does this again."""
        if sheets := sheets_of(self.quiz, game):
            played = played_quiz(self.quiz, game)
            self.results = self._saved if played is self.quiz else SavedQuiz.create(played)
            self.results.write_sheets(played, sheets)
        delete_record(self._saved)
