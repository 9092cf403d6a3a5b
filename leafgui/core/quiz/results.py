"""Marks, with honest statistics."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import eq, gt

from leafgui.core.cached import cached_property
from leafgui.core.evaluation.scores import wilson
from leafgui.core.quiz.contest import AnswerSheet, PlayerPick, Quiz
from leafgui.core.quiz.statistics import Disagreement, GroupTest

MACHINE = "The machine"
NO_ANSWER = "No answer"
CHALLENGE = "The machine has answered. Who can beat it?"
PAPER_SHARE = 0.63
PAPER_NOTE = (
    "In the study of Suk, Flusser and Novotný, 12 students named 30 leaves each and got"
    f" {PAPER_SHARE:.0%} right, with other species and open choice."
)
TEST_NOTE = (
    "The likely range is where the score would settle over many more leaves (Wilson’s 95%"
    " interval). Each player meets the first machine in McNemar’s exact test, and the players as a"
    " whole meet each machine in an exact permutation test over the leaves. p is the chance of so"
    " large a gap between equals, and under 0.05 it counts as clear."
)


@dataclass(frozen=True)
class Standing:
    """A line of the leaderboard. Only a player has a `duel`, which is with the first machine."""

    place: int
    name: str
    sheet: AnswerSheet
    hits: tuple[bool, ...]
    duel: Disagreement | None

    @property
    def right(self) -> int:
        return sum(self.hits)

    @cached_property
    def answers(self) -> tuple[int | None, ...]:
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
class Difficulty:
    """How one leaf went: the players who named it, of how many, and whether each machine did."""

    leaf: int
    species: str
    right: int
    players: int
    machines_right: tuple[bool, ...]

    @property
    def tally(self) -> str:
        hits = self.machines_right
        if len(hits) > 1:
            machines = f"machines {sum(hits)} of {len(hits)}"
        else:
            machines = f"the machine {'right' if hits[0] else 'wrong'}"
        return f"Players {self.right} of {self.players} right; {machines}"

    def __str__(self) -> str:
        return f"Leaf {self.leaf + 1}, {self.species}. {self.tally}."


@dataclass(frozen=True)
class Results:
    """`standings` has the best first, and `machines` are those of them in the quiz's order."""

    quiz: Quiz
    standings: tuple[Standing, ...]
    machines: tuple[Standing, ...]
    unfinished: tuple[AnswerSheet, ...] = ()

    @property
    def players(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.duel]

    @cached_property
    def group_tests(self) -> list[GroupTest]:
        """One for each machine, if anyone has finished."""
        hits = [player.hits for player in self.players]
        pairs = zip(self.quiz.machines, self.machines, strict=True)
        return [GroupTest.of(machine.name, its.hits, hits) for machine, its in pairs if hits]

    @property
    def headline(self) -> str:
        """Who won, in words for pupils."""
        players, machine = self.players, self.machines[0]
        if not players:
            return CHALLENGE
        its = self.quiz.rival
        if len(players) == 1:
            who = players[0].name
            scores = f"{who} got {players[0].right} and {its} {machine.right}"
        else:
            who, total = "the players", sum(player.right for player in players)
            mean = f"{total / len(players):.1f}".removesuffix(".0")
            scores = (
                f"The {len(players)} players got {mean} of {len(machine.hits)} right on average,"
                f" and {its} {machine.right}"
            )
        test = self.group_tests[0]
        winner = who if test.lead > 0 else its
        if not test.lead:
            return f"{scores}: a draw."
        if test.is_clear:
            return f"{scores}: {winner} won, by more than luck."
        return f"{scores}: {winner} won this round; it takes more leaves to be sure."

    @property
    def hard_for_people(self) -> list[Difficulty]:
        """The leaves that any player missed, the most missed first."""
        missed = (each for each in self._difficulties if each.right < each.players)
        return sorted(missed, key=lambda each: each.right)

    @property
    def hard_for_machines(self) -> list[Difficulty]:
        missed = (each for each in self._difficulties if not all(each.machines_right))
        return sorted(missed, key=lambda each: sum(each.machines_right))

    @property
    def hard_leaves(self) -> dict[str, list[Difficulty]]:
        """Both lists, under their titles."""
        machines = "the machines" if len(self.machines) > 1 else "the machine"
        return {
            "Hardest for the players": self.hard_for_people,
            f"Hardest for {machines}": self.hard_for_machines,
        }

    @cached_property
    def _difficulties(self) -> list[Difficulty]:
        players = self.players
        return [
            Difficulty(
                leaf,
                self.quiz.species[question.truth],
                sum(player.hits[leaf] for player in players),
                len(players),
                tuple(machine.hits[leaf] for machine in self.machines),
            )
            for leaf, question in enumerate(self.quiz.questions)
        ]

    def who_said(self, leaf: int) -> list[tuple[int | None, list[str]]]:
        """Each answer to a leaf and who gave it: the right one, and then the commonest first."""
        truth = self.quiz.questions[leaf].truth
        names: dict[int | None, list[str]] = defaultdict(list, {truth: []})
        for standing in (*self.machines, *self.players):
            names[standing.answers[leaf]].append(standing.name)
        return sorted(names.items(), key=lambda said: (said[0] != truth, -len(said[1])))

    def name_of(self, species: int | None) -> str:
        return NO_ANSWER if species is None else self.quiz.species[species]


def mark(quiz: Quiz, sheets: Sequence[AnswerSheet]) -> Results:
    """The machines and all who have finished. Equal scores share a place, the quicker first."""
    machines = _machine_sheets(quiz)
    finished = [*machines, *(sheet for sheet in sheets if sheet.completes(quiz))]
    paused = [sheet for sheet in sheets if not sheet.completes(quiz)]
    names = _distinct_names([*finished, *paused])
    truths = [question.truth for question in quiz.questions]
    hits = [tuple(map(eq, sheet.answers, truths)) for sheet in finished]
    scores = [sum(each) for each in hits]
    standings = [
        Standing(
            1 + sum(score > scores[n] for score in scores),
            name,
            finished[n],
            hits[n],
            None if n < len(machines) else _duel(hits[n], hits[0]),
        )
        for n, name in enumerate(names[: len(finished)])
    ]
    ranked = sorted(standings, key=lambda each: (each.place, each.seconds_per_leaf))
    unfinished = tuple(
        replace(sheet, nickname=name)
        for sheet, name in zip(paused, names[len(finished) :], strict=True)
    )
    return Results(quiz, tuple(ranked), tuple(standings[: len(machines)]), unfinished)


def _duel(mine: Sequence[bool], its: Sequence[bool]) -> Disagreement:
    return Disagreement(sum(map(gt, mine, its)), sum(map(gt, its, mine)))


def _machine_sheets(quiz: Quiz) -> list[AnswerSheet]:
    return [
        AnswerSheet(
            MACHINE if len(quiz.machines) == 1 else machine.name,
            picks=tuple(
                PlayerPick(leaf, q.guesses[n].species) for leaf, q in enumerate(quiz.questions)
            ),
            pooled_seconds=machine.seconds,
        )
        for n, machine in enumerate(quiz.machines)
    ]


def _distinct_names(sheets: Sequence[AnswerSheet]) -> list[str]:
    names: list[str] = []
    for sheet in sheets:
        offers = (f"{sheet.nickname} ({n})" if n > 1 else sheet.nickname for n in count(1))
        names.append(next(name for name in offers if name not in names))
    return names
