"""A game's answers as the quiz's own answer sheets, so that the quiz's marking serves."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

from leafgui.core.game.game import AgainstTheRulesError, Contestant, Game
from leafgui.core.quiz.codes import quiz_id
from leafgui.core.quiz.contest import AnswerSheet, PlayerPick, Quiz, tidy_line
from leafgui.core.quiz.results import MACHINE, Results, mark

THE_CLASS = "The class"


def check_nickname(quiz: Quiz, text: str) -> str:
    """The tidied nickname, unless it is empty or would pass for a machine or for the class."""
    if not (nickname := tidy_line(text)):
        raise AgainstTheRulesError("A nickname needs at least one letter.")
    teams = THE_CLASS, MACHINE, *(machine.name for machine in quiz.machines)
    if nickname.casefold() in map(str.casefold, teams):
        raise AgainstTheRulesError(f"{nickname} is already playing. Choose another nickname.")
    return nickname


def votes(game: Game, leaf: int) -> list[tuple[int, int]]:
    """Each species picked and by how many: the commonest first, and among equals the quicker."""
    picks = _picks_for(game, leaf)
    counts = Counter(pick.species for pick in picks if pick.species is not None)

    def rank(species: int) -> tuple[int, float]:
        return -counts[species], sum(p.seconds or 0 for p in picks if p.species == species)

    return [(species, counts[species]) for species in sorted(counts, key=rank)]


def played_quiz(quiz: Quiz, game: Game) -> Quiz:
    """The leaves that count. If they are not all, it is another quiz, which no kit's code fits."""
    if len(game.revealed) == len(quiz.questions):
        return quiz
    share = len(game.revealed) / len(quiz.questions)
    return replace(
        quiz,
        id=quiz_id(repr((quiz.id, game.revealed)).encode()),
        questions=tuple(quiz.questions[leaf] for leaf in game.revealed),
        machines=tuple(replace(each, seconds=each.seconds * share) for each in quiz.machines),
    )


def leaves_of(quiz: Quiz, game: Game, player: Contestant) -> tuple[int, ...]:
    """The leaves in the order that a player meets them."""
    return tuple(range(game.leaves)) if game.together else quiz.order(player.token)


def sheets_of(quiz: Quiz, game: Game) -> list[AnswerSheet]:
    """For `played_quiz`, of all who answered a leaf that counts.

    Together, a leaf that a player let pass is a miss. At their own pace, it is still to be done.
    """
    places = {leaf: place for place, leaf in enumerate(game.revealed)}

    def picks(player: Contestant) -> tuple[PlayerPick, ...]:
        met = (leaf for leaf in leaves_of(quiz, game, player) if leaf in places)
        return tuple(
            replace(player.picks.get(leaf) or PlayerPick(leaf, None), leaf=places[leaf])
            for leaf in met
            if game.together or leaf in player.picks
        )

    return [
        AnswerSheet(player.nickname, player.token, picks(player), player.group)
        for player in game.players.values()
        if player.picks.keys() & places.keys()
    ]


def standings(quiz: Quiz, game: Game) -> Results | None:
    """Over the leaves revealed so far, if any. The majority of two or more plays as a team."""
    if not game.revealed:
        return None
    sheets = sheets_of(quiz, game)
    team = [_majority(game)] if len(sheets) > 1 else []
    results = mark(played_quiz(quiz, game), [*sheets, *team])
    # A machine is always the quicker, and would keep its equals off the podium.
    ranked = sorted(results.standings, key=lambda each: (each.place, not each.duel))
    return replace(results, standings=tuple(ranked))


def _majority(game: Game) -> AnswerSheet:
    def pick(place: int, leaf: int) -> PlayerPick:
        if not (cast := votes(game, leaf)):
            return PlayerPick(place, None)
        return PlayerPick(place, cast[0][0], fmean(p.seconds or 0 for p in _picks_for(game, leaf)))

    return AnswerSheet(THE_CLASS, picks=tuple(pick(*each) for each in enumerate(game.revealed)))


def _picks_for(game: Game, leaf: int) -> list[PlayerPick]:
    return [player.picks[leaf] for player in game.players.values() if leaf in player.picks]
