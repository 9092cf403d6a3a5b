"""What phones may ask. Nothing here acts for the teacher, whose controls are not on the network.

Every address starts with the game's code, or with the key to its pictures, which the page holds.
A player is whoever holds that player's secret. `resources/player/live.js` is the other end.
"""

import asyncio
import json
import re
import secrets
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from leafgui import LeafguiError
from leafgui.core.game.allowance import Allowance
from leafgui.core.game.game import AgainstTheRulesError, Contestant, Game
from leafgui.core.game.scores import check_nickname
from leafgui.core.quiz.codes import TOKENS
from leafgui.core.quiz.contest import CONFIDENCES, PlayerPick, Quiz, tidy_line
from leafgui.storage.quiz.page import live_page
from leafgui.workflows.game.phones import PhoneViews
from leafgui.workflows.game.table import GameTable

MOST_BODY_BYTES = 1024
_BODY_WAIT_S = 10
_NEWS_WAIT_S = 20
_MOST_ANSWER_S = 3600
_SECRET = re.compile(r"Bearer ([0-9a-f]{32})")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "Server": "Leafgui",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_NO_GAME = "There is no game here. Type the whole address on the screen, with its last number."
_NOT_UNDERSTOOD = "That request was not understood."


class GameServer:
    def __init__(self, quiz: Quiz, table: GameTable, clock: Callable[[], float]) -> None:
        self._quiz, self._table, self._clock = quiz, table, clock
        self._code, self._picture_key = table.saved.code, table.saved.picture_key
        self._page = live_page(quiz, self._code, self._picture_key)
        self._views = PhoneViews(quiz)
        self._of_players = Allowance(burst=300, per_second=10)
        # A whole class may share one address, and each phone asks for many pictures.
        self._of_addresses = Allowance(burst=5000, per_second=200)
        self._joins = Allowance(burst=60, per_second=0.5)
        self._wrong_codes = Allowance(burst=30, per_second=0.5)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._admit], client_max_size=MOST_BODY_BYTES)
        root, pictures = f"/{self._code}", f"/{self._picture_key}"
        app.add_routes(
            [
                web.get(root, self._front_page),
                web.get(root + "/", self._front_page),
                web.get(pictures + "/leaf/{leaf:[0-9]{1,3}}", self._leaf),
                web.get(pictures + "/{species:[0-9]{1,4}}/{number:[0-9]}", self._reference),
                web.get(root + "/view", self._view),
                web.post(root + "/join", self._join),
                web.post(root + "/answer", self._answer),
                web.post(root + "/hand-in", self._hand_in),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        return app

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._check_code_and_rate(request)
        try:
            return await handler(request)
        except AgainstTheRulesError as refusal:
            raise web.HTTPConflict(text=str(refusal)) from None
        except LeafguiError:
            raise web.HTTPServiceUnavailable(text="The teacher’s computer cannot save.") from None

    def _check_code_and_rate(self, request: web.Request) -> None:
        now, address, secret = self._clock(), request.remote, _secret_in(request)
        code = request.path.removeprefix("/").partition("/")[0]
        is_player = secret in self._table.latest.players
        # Whoever is guessing learns nothing from a right guess. Those who joined play on.
        is_known = is_player or _same(code, self._picture_key)
        if self._wrong_codes.is_spent(address, now) and not is_known:
            raise web.HTTPTooManyRequests(text="Too many wrong codes. Wait a minute.")
        if not (_same(code, self._code) or _same(code, self._picture_key)):
            if code.isdigit():
                self._wrong_codes.spend(address, now)
            raise web.HTTPNotFound(text=_NO_GAME)
        allowance = self._of_players if is_player else self._of_addresses
        if not allowance.spend(secret if is_player else address, now):
            raise web.HTTPTooManyRequests(text="Too many requests. Wait a moment.")

    async def _front_page(self, _: web.Request) -> web.Response:
        return web.Response(text=self._page, content_type="text/html")

    async def _leaf(self, request: web.Request) -> web.Response:
        if not self._table.saved.has_shown(leaf := int(request.match_info["leaf"])):
            raise web.HTTPNotFound(text="That leaf has not been shown.")
        return _jpeg(self._quiz.questions[leaf].picture)

    async def _reference(self, request: web.Request) -> web.Response:
        species, number = (int(request.match_info[name]) for name in ("species", "number"))
        try:
            return _jpeg(self._quiz.references[species][number])
        except IndexError:
            raise web.HTTPNotFound(text="There is no such picture.") from None

    async def _view(self, request: web.Request) -> web.Response:
        _player_in(self._table.saved, request)
        if re.fullmatch("[0-9]{1,9}", after := request.query.get("after", "")):
            await self._table.news(int(after), _NEWS_WAIT_S)
        return self._reply(request)

    async def _join(self, request: web.Request) -> web.Response:
        secret, body = _secret_in(request), await _body(request)
        nickname, group = body.get("nickname"), body.get("group", "")
        if not (secret and isinstance(nickname, str) and isinstance(group, str)):
            raise web.HTTPBadRequest(text=_NOT_UNDERSTOOD)
        group = tidy_line(group) if self._quiz.rules.ask_group else ""
        if not (
            _is_from_this_computer(request) or self._joins.spend(request.remote, self._clock())
        ):
            raise web.HTTPTooManyRequests(text="Too many have joined from here. Wait a moment.")
        player = Contestant(check_nickname(self._quiz, nickname), secrets.randbelow(TOKENS), group)
        await self._table.play(lambda game: game.join(secret, player))
        return self._reply(request)

    async def _answer(self, request: web.Request) -> web.Response:
        pick = self._pick_in(await _body(request))
        await self._table.play(
            lambda game: game.answer(_player_in(game, request), pick, self._clock())
        )
        return self._reply(request)

    async def _hand_in(self, request: web.Request) -> web.Response:
        await self._table.play(lambda game: game.hand_in(_player_in(game, request)))
        return self._reply(request)

    def _pick_in(self, body: dict[str, Any]) -> PlayerPick:
        leaf, species, confidence = (body.get(key) for key in ("leaf", "species", "confidence"))
        seconds = body.get("seconds", 0)
        if not (
            type(leaf) is int
            and type(species) is int
            and self._table.saved.has_shown(leaf)
            and species in self._quiz.questions[leaf].options
            and (confidence is None or (type(confidence) is int and confidence in CONFIDENCES))
            and type(seconds) in (int, float)
            and seconds >= 0
        ):
            raise web.HTTPBadRequest(text="That is not one of the answers on offer.")
        return PlayerPick(leaf, species, min(seconds, _MOST_ANSWER_S), confidence)

    def _reply(self, request: web.Request) -> web.Response:
        game = self._table.saved
        return web.json_response(self._views.view(game, _player_in(game, request), self._clock()))


def _is_from_this_computer(request: web.Request) -> bool:
    return ip_address(request.remote or "0.0.0.0").is_loopback


def _same(given: str, code: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), code.encode())


def _secret_in(request: web.Request) -> str:
    found = _SECRET.fullmatch(request.headers.get("Authorization", ""))
    return found[1] if found else ""


def _player_in(game: Game, request: web.Request) -> str:
    if (secret := _secret_in(request)) not in game.players:
        raise web.HTTPForbidden(text="You are not in this game. The teacher may have removed you.")
    return secret


async def _body(request: web.Request) -> dict[str, Any]:
    try:
        async with asyncio.timeout(_BODY_WAIT_S):
            body = json.loads(await request.read())
    except (ValueError, RecursionError, TimeoutError, web.RequestPayloadError):
        body = None
    if not isinstance(body, dict):
        raise web.HTTPBadRequest(text=_NOT_UNDERSTOOD)
    return body


def _jpeg(picture: bytes) -> web.Response:
    kept = {"Cache-Control": "private, max-age=3600"}
    return web.Response(body=picture, content_type="image/jpeg", headers=kept)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.popall("Server", None)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
