"""The server, on loopback only."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from leafgui import LeafguiError
from leafgui.core.game.game import Game, Phase
from leafgui.core.quiz.contest import MachineGuess
from leafgui.core.task import Task
from leafgui.storage.game import network
from leafgui.storage.game.network import Endpoint
from leafgui.storage.game.record import read_record
from leafgui.storage.quiz.saved import SavedQuiz
from leafgui.workflows.game import server
from leafgui.workflows.game.host import GameHost, new_game, renaming
from tests.phones import Pupil, hosted, order, phone, wait_for
from tests.quizzes import MARKUP, made_up, played


def still():
    return 0.0


@pytest.mark.parametrize("seconds", [30, None])
def test_nothing_sent_before_the_reveal_depends_on_the_answers(seconds):
    quiz = made_up(2)
    changed = (replace(q, truth=4, guesses=(MachineGuess(3, "Why"),)) for q in quiz.questions)
    record, sent = new_game(quiz, seconds), []
    for each in (quiz, replace(quiz, questions=tuple(changed))):
        with hosted(each, record=record, clock=still) as host:
            ann = Pupil(host.address, 1).join("Ann")
            replies = [ann.ask(""), ann.ask("view")]
            if seconds:
                order(host, Game.advance)
                assert ann.ask(f"/{host.game.picture_key}/leaf/0")[0] == 200
                assert ann.ask(f"/{host.game.picture_key}/leaf/1")[0] == 404
            sent.append([*replies, ann.ask("answer", {"leaf": 0, "species": 0})])
    assert sent[0] == sent[1]
    assert [status for status, _ in sent[0]] == [200] * 3


def test_bad_requests_are_refused_and_change_nothing():
    with hosted(made_up(2), clock=still) as host:
        ann, stranger = Pupil(host.address, 1).join("Ann"), Pupil(host.address, 2)
        order(host, Game.advance)
        before = host.game
        assert stranger.answer(0, 0, nickname="Ann") == stranger.ask("view")[0] == 403
        assert stranger.ask("join", {"nickname": "ann"})[0] == 409
        assert stranger.ask("join", {"nickname": "x" * 2000})[0] == 413
        for body in (b"{", b"[]", b"\xff", b"[" * 1000, {"nickname": 5}):
            assert stranger.ask("join", body)[0] == 400
        for leaf, species in ((1, 0), (-1, 0), (0, 9), (0, True), ("0", 0), (0, [0])):
            assert ann.answer(leaf, species) == 400
        assert ann.answer(0, 0, seconds=float("nan")) == ann.answer(0, 0, confidence=[1]) == 400
        for path in ("/", "/view", "next", "game.json", f"/{before.picture_key}/9/0"):
            assert ann.ask(path)[0] == 404
    assert host.game is before


def test_wrong_codes_and_floods_are_slowed_while_others_play_on():
    with hosted(made_up(2), clock=still) as host:
        ann, bo = Pupil(host.address, 1).join("Ann"), Pupil(host.address, 2).join("Bo")
        stranger = Pupil(host.address, 3)
        assert [stranger.ask("/1")[0] for _ in range(31)] == [404] * 30 + [429]
        assert stranger.ask("") == (429, b"Too many wrong codes. Wait a minute.")
        assert [ann.ask("view")[0] for _ in range(310)][-1] == 429
        assert bo.ask("view")[0] == stranger.ask(f"/{host.game.picture_key}/0/0")[0] == 200


def test_one_phone_cannot_take_every_seat(monkeypatch):
    monkeypatch.setattr(server, "_is_from_this_computer", lambda _: False)
    with hosted(made_up(2), clock=still) as host:
        joins = [Pupil(host.address, n).ask("join", {"nickname": str(n)})[0] for n in range(61)]
    assert joins == [200] * 60 + [429]


def test_answers_join_those_that_the_quiz_had_and_it_has_one_host():
    quiz = made_up(2, shuffled=True)
    saved = SavedQuiz.create(quiz)
    saved.write_sheets(quiz, [played(quiz, "Earlier")])
    with hosted(quiz, None, saved) as host:
        second = GameHost(saved, quiz, new_game(quiz, None), Endpoint("127.0.0.1", 0))
        with pytest.raises(LeafguiError, match="Another Leafgui"):
            second.run(Task())
        ann = Pupil(host.address, 1).join("Ann")
        assert ann.answer(1, 3, seconds=2.5, confidence=2) == 200
        assert read_record(saved).game.players[ann.secret].picks[1].species == 3
        assert ann.answer(0, 0, seconds=1) == 200
        order(host, lambda game, _: game.end())
    with pytest.raises(ConnectionRefusedError):
        ann.ask("view")
    earlier, hers = saved.read()[1]
    assert (earlier.nickname, hers.answers, hers.seconds) == ("Earlier", (0, 3), 3.5)
    assert hers.pick_for(1).confidence == 2
    assert read_record(saved) is None


def test_the_class_network_is_a_real_and_local_one(monkeypatch):
    def offer(**addresses):
        adapters = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)

    offer(lo="127.0.0.1", docker0="172.17.0.1", six=("fe80::1", 0, 2), wlan0="192.168.1.20")
    assert network.class_network().address == "192.168.1.20"
    offer(lo="127.0.0.1", eth0="130.0.0.1")
    with pytest.raises(LeafguiError, match="no local network"):
        network.class_network()
    for text in ("example", "127.0.0.1:70000", "127.0.0.1:"):
        with pytest.raises(LeafguiError, match="not an address"):
            Endpoint.read(text)


def test_a_phone_plays_from_joining_to_the_podium_through_a_restart():
    quiz = made_up(2, machine_misses=[1])
    saved = SavedQuiz.create(quiz)
    with phone() as page:
        with hosted(quiz, saved=saved) as host:
            bo = Pupil(host.address, 1).join("Bo")
            page.get(host.address)
            page.join("bo")
            page.shows("problem", "already called")
            page["nickname"].clear()
            page.join("<b>Zoë")
            page.shows("title", "You are in, <b>Zoë!")
            order(host, Game.advance)
            page.shows("count", "Leaf 1 of 2")
            page.until(lambda: page["leaf"].get_property("naturalWidth"))
            for name in (MARKUP, "Acer campestre"):
                page.offered()[name].click()
                page.shows("sent", "Saved")
        page.shows("problem", "Cannot reach")
        with hosted(quiz, saved=saved, record=read_record(saved)) as host:
            page.shows("title", "Paused")
            order(host, renaming(quiz, "<b>Zoë", "Zoë"))
            order(host, Game.advance)
            page.refresh()
            page.shows("sent", "Saved")
            assert page["player"].text == "Not Zoë?"
            order(host, Game.advance)
            page.shows("title", "Right!")
            order(host, Game.advance)
            page.shows("title", "Leaderboard")
            order(host, Game.advance)
            page.shows("count", "Leaf 2 of 2")
            page.offered()["Ilex aquifolium"].click()
            page.shows("sent", "Saved")
            assert bo.answer(1, 4) == 200
            page.shows("lines", "✗ The machine said Quercus robur.")
            order(host, Game.advance)
            page.shows("title", "The podium")
            assert "You have 2 of 2, in place 1." in page["lines"].text

        with hosted(quiz, None) as host:
            page.get(host.address)
            page.join("Gone")
            page.shows("count", "Leaf 1 of 2")
            order(host, lambda game, _: game.remove("Gone"))
            page.shows("problem", "removed")
            page.join("Cy")
            page.shows("count", "Leaf 1 of 2")
            page.answer("Acer campestre")
            page.answer("Quercus robur")
            wait_for(lambda: [len(each.picks) for each in host.game.players.values()] == [2])
            page["hand-in"].click()
            page.shows("title", "Handed in")
            order(host, lambda game, _: game.end())
            page.shows("lines", "You have 1 of 2")
            assert host.game.phase is Phase.PODIUM
