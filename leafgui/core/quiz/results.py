"""Marks, with honest statistics."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import comb

from leafgui.core.evaluation.scores import wilson
from leafgui.core.quiz.contest import AnswerSheet, Quiz

MACHINE = "The machine"
PAPER_SHARE = 0.63
PAPER_NOTE = (
    "In the study of Suk, Flusser and Novotný, 12 students named 30 leaves each and got"
    f" {PAPER_SHARE:.0%} right, with other species and open choice."
)
TEST_NOTE = (
    "The likely range is where the score would settle over many more leaves (Wilson’s 95%"
    " interval). Each player meets the machine in McNemar’s exact test, on"
    " the leaves that only one of the two got right; p is the chance of so uneven a split between"
    " equals, and under 0.05 it counts as clear."
)
_CLEAR_P = 0.05


def mcnemar(wins: int, losses: int) -> float:
    """The two-sided p-value of McNemar's test (1947), in its exact, binomial form.

    `wins` and `losses` count the discordant pairs: the leaves that only the first player, or only
    the second, got right. With none, p is 1.
    """
    tail = sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << (wins + losses)))


@dataclass(frozen=True)
class Disagreement:
    """On how many leaves the player alone was right, and the machine alone."""

    wins: int
    losses: int

    @property
    def p(self) -> float:
        return mcnemar(self.wins, self.losses)

    @property
    def verdict(self) -> str:
        if self.p >= _CLEAR_P:
            return "too close to call"
        return "clearly ahead" if self.wins > self.losses else "clearly behind"

    def __str__(self) -> str:
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return f"{self.verdict} (won {self.wins}, lost {self.losses}; {p})"


@dataclass(frozen=True)
class Standing:
    """A line of the leaderboard. The machine's has no duel."""

    place: int
    name: str
    sheet: AnswerSheet
    right: int
    duel: Disagreement | None

    @property
    def answers(self) -> tuple[int, ...]:
        return self.sheet.answers

    @property
    def seconds_per_leaf(self) -> float:
        return self.sheet.seconds / len(self.answers)

    @property
    def share(self) -> float:
        return self.right / len(self.answers)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% score interval of `share` (Wilson 1927), from 0 to 1."""
        return wilson(self.share, len(self.answers))

    @property
    def score_words(self) -> str:
        low, high = self.interval
        return f"{self.share:.0%} ({100 * low:.0f}–{high:.0%})"

    @property
    def time_words(self) -> str:
        return f"{self.seconds_per_leaf:.1f} s" if self.seconds_per_leaf >= 0.1 else "< 0.1 s"


@dataclass(frozen=True)
class Results:
    quiz: Quiz
    standings: tuple[Standing, ...]

    @property
    def players(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.duel]

    @property
    def machine(self) -> Standing:
        return next(standing for standing in self.standings if not standing.duel)

    @property
    def headline(self) -> str:
        players, machine = self.players, self.machine
        if not players:
            return f"The machine got {machine.right} of {len(machine.answers)}. Who can beat it?"
        if len(players) == 1 and (duel := players[0].duel):
            scores = f"{players[0].name} got {players[0].right}, the machine {machine.right}"
            return f"{scores}: {duel.verdict}."
        mean = sum(player.share for player in players) / len(players)
        return f"The {len(players)} players averaged {mean:.0%}, the machine {machine.share:.0%}."

    def who_said(self, leaf: int) -> list[tuple[int, list[str]]]:
        """Each answer to a leaf and who gave it: the right one, and then the commonest first."""
        truth = self.quiz.questions[leaf].truth
        names: dict[int, list[str]] = defaultdict(list, {truth: []})
        for standing in (self.machine, *self.players):
            names[standing.answers[leaf]].append(standing.name)
        return sorted(names.items(), key=lambda said: (said[0] != truth, -len(said[1])))


def mark(quiz: Quiz, sheets: Sequence[AnswerSheet]) -> Results:
    """The machine and all who have finished. Equal scores share a place, the quicker first."""
    guesses = tuple(question.machine for question in quiz.questions)
    machine = AnswerSheet(MACHINE, answers=guesses, seconds=quiz.machine_seconds)
    finished = [machine, *(sheet for sheet in sheets if sheet.completes(quiz))]
    hits = [
        {n for n, question in enumerate(quiz.questions) if sheet.answers[n] == question.truth}
        for sheet in finished
    ]
    standings = [
        Standing(
            1 + sum(len(theirs) > len(mine) for theirs in hits),
            name,
            sheet,
            len(mine),
            None if sheet is machine else Disagreement(len(mine - hits[0]), len(hits[0] - mine)),
        )
        for sheet, name, mine in zip(finished, _distinct_names(finished), hits, strict=True)
    ]
    return Results(quiz, tuple(sorted(standings, key=lambda s: (s.place, s.seconds_per_leaf))))


def _distinct_names(sheets: Sequence[AnswerSheet]) -> list[str]:
    names: list[str] = []
    for sheet in sheets:
        offers = (f"{sheet.nickname} ({n})" if n > 1 else sheet.nickname for n in count(1))
        names.append(next(name for name in offers if name not in names))
    return names
