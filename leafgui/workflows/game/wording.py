"""What the phones and the projector both say."""

from leafgui.core.game.game import Game
from leafgui.core.game.scores import THE_CLASS, votes
from leafgui.core.quiz.contest import Quiz
from leafgui.core.quiz.results import MACHINE, Results, Standing
from leafgui.storage.species.tables import look_up

CANNOT_REACH = (
    "If phones cannot reach this computer, check that they are on the same Wi-Fi, and allow Leafgui"
    " through the firewall. Some Wi-Fi keeps its devices apart: then put everyone on a hotspot, or"
    " hand out the class kit."
)
NOTHING_PLAYED = "No leaf was played."


def leaf_title(game: Game) -> str:
    return f"Leaf {game.leaf + 1} of {game.leaves}"


def both_names(name: str) -> str:
    common = look_up(name).common_name
    return f"{name} ({common})" if common else name


def who_said_what(quiz: Quiz, game: Game) -> list[str]:
    """The class's choice for the leaf just revealed, and each machine's with its reason."""
    question, cast = quiz.questions[game.leaf], votes(game, game.leaf)

    def said(who: str, species: int) -> str:
        mark = "✓" if species == question.truth else "✗"
        return f"{mark} {who} said {quiz.species[species]}."

    names = [MACHINE] if len(quiz.machines) == 1 else [each.name for each in quiz.machines]
    lines = [
        f"{said(name, guess.species)} {guess.reason}".strip()
        for name, guess in zip(names, question.guesses, strict=True)
    ]
    return [said(THE_CLASS, cast[0][0]) if cast else "Nobody answered.", *lines]


def score_of(standing: Standing) -> str:
    return f"{standing.right} of {len(standing.hits)}"


def team_scores(results: Results) -> str:
    """The class's vote and the machines, which may be too far down to be listed."""
    voted = [each for each in results.players if each.name == THE_CLASS]
    return " · ".join(f"{each.name}: {score_of(each)}" for each in (*voted, *results.machines))
