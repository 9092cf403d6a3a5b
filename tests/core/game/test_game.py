from dataclasses import replace

import pytest

from leafgui.core.game.allowance import Allowance
from leafgui.core.game.game import (
    LAST_CALL_S,
    MOST_PLAYERS,
    AgainstTheRulesError,
    Contestant,
    Game,
    Phase,
)
from leafgui.core.game.scores import check_nickname, played_quiz, sheets_of, standings
from leafgui.core.quiz.contest import PlayerPick
from tests.quizzes import made_up


def with_players(*names, leaves=3, seconds=20):
    game = Game.new("123456", "key", leaves, seconds)
    for token, name in enumerate(names):
        game = game.join(name, Contestant(name, token))
    return game


def test_the_countdown_stands_still_in_a_pause_and_then_reveals():
    game = with_players("Ann", "Bo").advance(100).pause(105)
    assert game.at(500) is game
    with pytest.raises(AgainstTheRulesError, match="paused"):
        game.answer("Ann", PlayerPick(0, 1), 500)
    game = game.resume(500).answer("Ann", PlayerPick(0, 1, seconds=0), 502)
    assert game.players["Ann"].picks[0].seconds == 7
    assert game.at(514.9).phase is Phase.ASKING
    assert game.at(515).phase is Phase.REVEAL
    with pytest.raises(AgainstTheRulesError, match="Too late"):
        game.answer("Bo", PlayerPick(0, 1), 515)


def test_the_last_answer_leaves_a_moment_to_change_it():
    game = with_players("Ann").advance(0).answer("Ann", PlayerPick(0, 1), 2)
    game = game.answer("Ann", PlayerPick(0, 0), 4)
    assert game.players["Ann"].picks == {0: PlayerPick(0, 0, 4)}
    assert game.at(2 + LAST_CALL_S).phase is Phase.REVEAL


def test_an_interrupted_leaf_waits_with_all_its_time():
    game = with_players("Ann", "Bo").advance(0).answer("Ann", PlayerPick(0, 1), 15).interrupted()
    assert game.paused
    assert game.resume(9000).countdown.left(9001) == 19


def test_the_majority_plays_as_a_team_and_a_skipped_leaf_counts_for_nobody():
    quiz, game = made_up(3, machine_misses=[2]), with_players("Ann", "Bo", "Cy", "Idle").advance(0)
    for name, species in (("Ann", 0), ("Bo", 0), ("Cy", 4)):
        game = game.answer(name, PlayerPick(0, species), 1)
    game = game.advance(2).advance(2).advance(2).answer("Ann", PlayerPick(1, 1), 3).skip(4)
    game = (
        game.answer("Cy", PlayerPick(2, 2), 5)
        .answer("Bo", PlayerPick(2, 3), 6)
        .advance(7)
        .advance(7)
    )
    assert game.phase is Phase.PODIUM
    scores = {each.name: each.right for each in standings(quiz, game).standings}
    assert scores == {"The class": 2, "The machine": 1, "Ann": 1, "Bo": 1, "Cy": 1}
    played = played_quiz(quiz, game)
    assert played.id != quiz.id
    assert [sheet.answers for sheet in sheets_of(quiz, game)] == [(0, None), (0, 3), (4, 2)]
    assert all(sheet.fits(played) for sheet in sheets_of(quiz, game))


def test_at_their_own_pace_answers_are_final_once_handed_in():
    game = with_players("Ann", leaves=2, seconds=None).answer("Ann", PlayerPick(1, 0, 3), 0)
    with pytest.raises(AgainstTheRulesError, match="still to answer"):
        game.hand_in("Ann")
    game = game.answer("Ann", PlayerPick(0, 0, 3), 0).hand_in("Ann")
    with pytest.raises(AgainstTheRulesError, match="handed in"):
        game.answer("Ann", PlayerPick(0, 1, 3), 0)
    assert standings(made_up(2), game) is None
    with pytest.raises(AgainstTheRulesError, match="until you end"):
        game.advance(0)


def test_who_may_join():
    game = with_players("Ann")
    assert game.join("Ann", Contestant("Again", 5)) is game
    full = replace(game, players=dict.fromkeys(map(str, range(MOST_PLAYERS)), Contestant("x", 0)))
    for closed, name, why in (
        (game, "ANN", "already called"),
        (game.lock(True), "Bo", "closed"),
        (game.end(), "Bo", "over"),
        (full, "Bo", "full"),
    ):
        with pytest.raises(AgainstTheRulesError, match=why):
            closed.join("new", Contestant(name, 1))
    for name in ("the  Machine", "The class", " \u200b"):
        with pytest.raises(AgainstTheRulesError):
            check_nickname(made_up(), name)


def test_an_allowance_refills_and_is_each_caller_s_own():
    allowance = Allowance(burst=3, per_second=2)
    assert [allowance.spend("a", 0) for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("b", 0)
    assert [allowance.spend("a", 0.5) for _ in range(2)] == [True, False]
