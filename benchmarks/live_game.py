"""200 simulated players in a live game on loopback: `python -m benchmarks.live_game`."""

import asyncio
import os
import random
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import numpy as np
from yarl import URL

from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.game.record import read_record
from leafgui.storage.images.loader import encode_jpeg
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.collection.enrol import enrol

PLAYERS, LEAVES = 200, 10
_THINKING_S = 1


@dataclass
class Simulated:
    session: aiohttp.ClientSession
    address: URL
    picked: dict[int, int] = field(default_factory=dict)
    view: dict = field(default_factory=dict)

    async def ask(self, path: str, body: dict | None = None, **query: int) -> None:
        method = "GET" if body is None else "POST"
        async with self.session.request(method, self.address / path % query, json=body) as reply:
            self.view = await reply.json()

    async def see(self, is_awaited) -> float:
        """When the awaited view arrived."""
        while not is_awaited(self.view):
            await self.ask("view", after=self.view["turn"])
        return time.perf_counter()

    async def answer(self, rng: random.Random) -> None:
        await self.see(lambda view: "paper" in view)
        [leaf] = self.view["paper"]["leaves"]
        async with self.session.get(self.address.with_path(leaf["picture"])) as picture:
            await picture.read()
        await asyncio.sleep(rng.uniform(0, _THINKING_S))
        species = self.picked[leaf["number"]] = rng.choice(leaf["options"])
        await self.ask("answer", {"leaf": leaf["number"], "species": species})


def report(_: Path | None = None) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        os.environ["LEAFGUI_HOME"] = folder
        command = [sys.executable, "-m", "leafgui", "quiz", "host", _collection(Path(folder))]
        command += ["--listen", "127.0.0.1:0", "--leaves", str(LEAVES), "--seed", "1"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as host:
            try:
                picked, delays = asyncio.run(_play(host))
            finally:
                host.kill()
        [saved] = SavedQuiz.all()
        stored = read_record(saved).game.players.values()
    kept = sum(
        picked[p.nickname][leaf] == p.picks[leaf].species for p in stored for leaf in p.picks
    )
    median, most, slowest = np.percentile(delays, [50, 95, 100])
    yield f"{kept} of {PLAYERS * LEAVES} answers were on disk after the host was killed."
    yield f"A reveal: median {median:.3f} s, 95% within {most:.3f} s, slowest {slowest:.3f} s."


def _collection(folder: Path) -> Path:
    for kind in KINDS:
        (species := folder / "pictures" / kind).mkdir(parents=True)
        for seed in range(4):
            (species / f"{seed}.jpg").write_bytes(encode_jpeg(leaf_picture(kind, seed, 300)))
    enrol(folder / "drawn", [folder / "pictures"], Recipe(), Task())
    return folder / "drawn"


async def _play(host: subprocess.Popen) -> tuple[dict[str, dict[int, int]], list[float]]:
    address, rng, delays = URL(host.stdout.readline().split()[-1]), random.Random(1), []
    asyncio.get_running_loop().run_in_executor(None, host.stdout.read)

    def press_enter(times: int = 1) -> None:
        print("\n" * times, end="", file=host.stdin, flush=True)

    def session() -> aiohttp.ClientSession:
        secret = {"Authorization": f"Bearer {secrets.token_hex(16)}"}
        return aiohttp.ClientSession(headers=secret, raise_for_status=True)

    named = {f"Player {n}": Simulated(session(), address) for n in range(PLAYERS)}
    players = named.values()
    try:
        await asyncio.gather(*(p.ask("join", {"nickname": name}) for name, p in named.items()))
        for leaf in range(LEAVES):
            press_enter(2 if leaf else 1)  # Past the leaderboard.
            await asyncio.gather(*(player.answer(rng) for player in players))
            seen = asyncio.gather(*(player.see(lambda view: "news" in view) for player in players))
            await asyncio.sleep(0.5)  # Until all are waiting for news, as phones are.
            pressed = time.perf_counter()
            press_enter()
            delays += [arrival - pressed for arrival in await seen]
    finally:
        host.kill()
        await asyncio.gather(*(player.session.close() for player in players))
    return {name: player.picked for name, player in named.items()}, delays


if __name__ == "__main__":
    print(*report(), sep="\n")
