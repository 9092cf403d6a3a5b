"""A game in progress, kept in its quiz's folder until its answers join the quiz's."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from leafgui import LeafguiError
from leafgui.core.game.game import Contestant, Countdown, Game, Phase
from leafgui.core.quiz.contest import PlayerPick
from leafgui.storage.files import write_bytes
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.storage.versions import refuse_newer

_VERSION = 1


@dataclass(frozen=True)
class GameRecord:
    """Stored under the names of its fields, and of the game's."""

    game: Game
    port: int = 0
    """Where it was last hosted, if it has been."""
    origin: str = ""
    """What it was set from, by which a repeated command finds it."""


def write_record(saved: SavedQuiz, record: GameRecord) -> None:
    text = json.dumps({"version": _VERSION, **vars(record)}, default=vars)
    write_bytes(_path(saved), text.encode())


def read_record(saved: SavedQuiz) -> GameRecord | None:
    path = _path(saved)
    try:
        fields = json.loads(path.read_bytes())
        refuse_newer(path, fields.pop("version"), _VERSION)
        return GameRecord(**fields | {"game": _game(fields["game"])})
    except FileNotFoundError:
        return None
    except (OSError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise LeafguiError(f"The game in {path} is damaged.") from error


def delete_record(saved: SavedQuiz) -> None:
    _path(saved).unlink(missing_ok=True)


@contextmanager
def sole_host(saved: SavedQuiz) -> Iterator[None]:
    """Two hosts of one quiz would write over each other's answers."""
    try:
        with FileLock(saved.folder / "game.lock", blocking=False):
            yield
    except Timeout as error:
        raise LeafguiError("Another Leafgui is hosting this quiz.") from error


def delete_unless_hosted(saved: SavedQuiz) -> None:
    """A game's answers mean nothing without the quiz's key."""
    with sole_host(saved):
        delete_record(saved)
    saved.delete()  # Windows cannot delete a lock that is held.


def _path(saved: SavedQuiz) -> Path:
    return saved.folder / "game.json"


def _game(fields: dict[str, Any]) -> Game:
    parts: dict[str, Any] = {
        "phase": Phase(fields["phase"]),
        "revealed": tuple(fields["revealed"]),
        "countdown": Countdown(**fields["countdown"]),
        "players": {secret: _contestant(each) for secret, each in fields["players"].items()},
    }
    return Game(**fields | parts)


def _contestant(fields: dict[str, Any]) -> Contestant:
    picks: Any = {int(leaf): PlayerPick(**pick) for leaf, pick in fields["picks"].items()}
    return Contestant(**fields | {"picks": picks})
