"""What one player's phone is told. Answers come only from leaves that have been revealed."""

from leafgui.core.game.game import Contestant, Game, Phase
from leafgui.core.game.scores import leaves_of, standings
from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.results import Results
from leafgui.workflows.game.wording import (
    NOTHING_PLAYED,
    both_names,
    leaf_title,
    score_of,
    team_scores,
    who_said_what,
)

_LISTED = 5


class PhoneViews:
    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz
        # What is the same for every phone is worked out once for each turn.
        self._turn = -1
        self._said: list[str] = []
        self._results: Results | None = None

    def view(self, game: Game, secret: str, now: float) -> dict[str, object]:
        player = game.players[secret]
        view = {"turn": game.turn, "nickname": player.nickname, "over": game.phase is Phase.PODIUM}
        if game.phase is not Phase.ASKING or game.paused or player.handed_in:
            return view | {"news": self._news(game, player)}
        if game.together:
            view["countdown"] = {"left": game.countdown.left(now), "of": game.seconds_a_leaf}
        return view | {"paper": self._paper(game, player)}

    def _paper(self, game: Game, player: Contestant) -> dict[str, object]:
        leaves = [
            {
                "number": leaf,
                "picture": _picture(game, leaf),
                "options": self._quiz.questions[leaf].options,
                "pick": vars(player.picks[leaf]) if leaf in player.picks else None,
            }
            for leaf in ([game.leaf] if game.together else leaves_of(self._quiz, game, player))
        ]
        title = leaf_title(game) if game.together else ""
        return {"together": game.together, "title": title, "leaves": leaves}

    def _news(self, game: Game, player: Contestant) -> dict[str, object]:
        if game.phase is Phase.LOBBY:
            return {
                "title": f"You are in, {player.nickname}!",
                "lines": ["Wait for the first leaf."],
            }
        if game.phase is Phase.ASKING and player.handed_in:
            return {"title": "Handed in", "lines": ["Your score comes when the game ends."]}
        if game.phase is Phase.ASKING:
            return {"title": "Paused", "lines": ["The teacher will go on in a moment."]}
        if self._turn != game.turn:
            revealing = game.phase is Phase.REVEAL
            self._turn = game.turn
            self._said = who_said_what(self._quiz, game) if revealing else []
            self._results = None if revealing else standings(self._quiz, game)
        if game.phase is Phase.REVEAL:
            return self._reveal(game, player)
        return self._ranking(game, player)

    def _reveal(self, game: Game, player: Contestant) -> dict[str, object]:
        names, truth = self._quiz.species, self._quiz.questions[game.leaf].truth
        species = pick.species if (pick := player.picks.get(game.leaf)) else None
        right = species == truth
        own = [] if right or species is None else [f"✗ You said {names[species]}."]
        return {
            "title": "Right!" if right else "Not this time" if pick else "No answer",
            "tone": "right" if right else "wrong",
            "picture": _picture(game, game.leaf),
            "lines": [f"It is {both_names(names[truth])}.", *own, *self._said],
        }

    def _ranking(self, game: Game, player: Contestant) -> dict[str, object]:
        over = game.phase is Phase.PODIUM
        if not (results := self._results):
            return {"title": "The podium", "lines": [NOTHING_PLAYED]}
        own = next((each for each in results.players if each.name == player.nickname), None)
        score = f"You have {score_of(own)}, in place {own.place}." if own else "You have no score."
        ranking = [
            {"place": each.place, "name": each.name, "score": score_of(each), "own": each is own}
            for rank, each in enumerate(results.standings)
            if rank < _LISTED or each is own
        ]
        return {
            "title": "The podium" if over else "Leaderboard",
            "lines": [score, team_scores(results)],
            "ranking": ranking,
        }


def _picture(game: Game, leaf: int) -> str:
    return f"/{game.picture_key}/leaf/{leaf}"
