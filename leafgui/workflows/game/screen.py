"""What the teacher's screen shows, whether that is the projector or a terminal."""

from dataclasses import dataclass, field, replace

from leafgui.core.game.game import Game, Phase
from leafgui.core.game.scores import played_quiz, sheets_of, standings, votes
from leafgui.core.quiz.contest import OPTIONS, Quiz
from leafgui.core.quiz.results import mark
from leafgui.storage.species.tables import look_up
from leafgui.workflows.game.wording import (
    NOTHING_PLAYED,
    leaf_title,
    score_of,
    team_scores,
    who_said_what,
)
from leafgui.workflows.wording import counted

_MOST_VOTES, _MOST_PLACES = 4, 8


@dataclass(frozen=True)
class ScreenBar:
    """A line of a chart, filled by `share` from 0 to 1. The one that matters is `marked`."""

    label: str
    value: str = ""
    share: float = 0
    marked: bool = False
    place: int | None = None


@dataclass(frozen=True)
class GameScreen:
    title: str
    subtitle: str
    next_step: str
    """What going on will do."""
    picture: bytes = field(default=b"", repr=False)
    bars: tuple[ScreenBar, ...] = ()
    """Species where there is a picture, and otherwise players."""
    lines: tuple[str, ...] = ()
    invites: bool = False
    """Whether the way to join has the best place."""
    names_species: bool = False
    """Whether the title is a Latin name."""


def screen_of(quiz: Quiz, game: Game) -> GameScreen:
    if game.phase in (Phase.LEADERBOARD, Phase.PODIUM):
        return _ranking(quiz, game)
    if game.phase is Phase.REVEAL:
        return _reveal(quiz, game)
    if game.phase is Phase.LOBBY:
        names = tuple(ScreenBar(player.nickname) for player in game.players.values())
        joined = f"{counted(len(names), 'player')} in"
        return GameScreen("Can you beat the machine?", joined, "Start", bars=names, invites=True)
    screen = _leaf(quiz, game) if game.together else _progress(game)
    return (
        replace(screen, title=f"{screen.title}: paused", next_step="Go on")
        if game.paused
        else screen
    )


def _leaf(quiz: Quiz, game: Game) -> GameScreen:
    question = quiz.questions[game.leaf]
    listed = question.options if len(question.options) <= OPTIONS else ()
    return GameScreen(
        leaf_title(game),
        f"{game.answer_count} of {len(game.players)} have answered",
        "Reveal",
        question.picture,
        tuple(ScreenBar(quiz.species[species]) for species in listed),
        () if listed else (f"Find it among the {len(question.options)} species on your phone.",),
    )


def _progress(game: Game) -> GameScreen:
    bars = tuple(
        ScreenBar(
            player.nickname,
            "✓" if player.handed_in else f"{len(player.picks)}/{game.leaves}",
            len(player.picks) / game.leaves,
            player.handed_in,
        )
        for player in game.players.values()
    )
    done = f"{sum(bar.marked for bar in bars)} of {len(bars)} have handed in"
    return GameScreen("Can you beat the machine?", done, "End the game", bars=bars, invites=True)


def _reveal(quiz: Quiz, game: Game) -> GameScreen:
    question, counts = quiz.questions[game.leaf], dict(votes(game, game.leaf))
    name = quiz.species[question.truth]
    others = [species for species in counts if species != question.truth][: _MOST_VOTES - 1]
    bars = tuple(
        ScreenBar(
            quiz.species[species],
            counted(counts.get(species, 0), "vote"),
            counts.get(species, 0) / max(game.answer_count, 1),
            species == question.truth,
        )
        for species in (question.truth, *others)
    )
    return GameScreen(
        name,
        " · ".join(filter(None, [look_up(name).common_name, leaf_title(game)])),
        "Leaderboard" if game.leaf + 1 < game.leaves else "Podium",
        question.picture,
        bars,
        tuple(who_said_what(quiz, game)),
        names_species=True,
    )


def _ranking(quiz: Quiz, game: Game) -> GameScreen:
    if not (results := standings(quiz, game)):
        return GameScreen("The podium", NOTHING_PLAYED, "Close")
    bars = tuple(
        ScreenBar(each.name, score_of(each), each.share, each.place == 1, each.place)
        for each in results.standings[:_MOST_PLACES]
    )
    if game.phase is Phase.PODIUM:
        # The class's vote is no player, so it has no part in the mean or in its test.
        headline = mark(played_quiz(quiz, game), sheets_of(quiz, game)).headline
        return GameScreen("The podium", team_scores(results), "Close", bars=bars, lines=(headline,))
    return GameScreen("Leaderboard", team_scores(results), "Next leaf", bars=bars)
