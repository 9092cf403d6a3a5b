"""Exact tests of players against a machine, on the same leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

_CLEAR_P = 0.05


def mcnemar(wins: int, losses: int) -> float:
    """The two-sided p-value of McNemar's test (1947), in its exact, binomial form.

    `wins` and `losses` count the discordant pairs: the leaves that only the first player, or only
    the second, got right. With none, p is 1.
    """
    tail = sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << (wins + losses)))


def sign_flip(differences: Sequence[int]) -> float:
    """The two-sided p-value of Fisher's paired permutation test (1935), counted exactly.

    It is the share of all ways to sign the `differences` (pairs,) whose sum lies as far from 0 as
    theirs. Where each is -1, 0 or 1, this is McNemar's test.
    """
    ways = Counter({0: 1})
    for difference in differences:
        before, ways = ways, Counter[int]()
        for total, number in before.items():
            ways[total + difference] += number
            ways[total - difference] += number
    observed = abs(sum(differences))
    return sum(number for total, number in ways.items() if abs(total) >= observed) / ways.total()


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
        return _verdict(self.wins - self.losses, self.p)

    @property
    def outcome(self) -> str:
        """For a pupil."""
        return "Draw" if self.wins == self.losses else "Won" if self.wins > self.losses else "Lost"

    def __str__(self) -> str:
        return f"{self.verdict} (won {self.wins}, lost {self.losses}; {_p_words(self.p)})"


@dataclass(frozen=True)
class GroupTest:
    """All the players against one machine. `lead` is their mean share less the machine's.

    The leaf is the unit: players see the same leaves, so their answers are not independent.
    """

    machine: str
    players: int
    lead: float
    p: float

    @classmethod
    def of(
        cls, machine: str, its_hits: Sequence[bool], hits: Sequence[Sequence[bool]]
    ) -> "GroupTest":
        """From who was right: the machine (leaves,) and the players (players, leaves)."""
        differences = [
            sum(theirs) - len(hits) * its for its, *theirs in zip(its_hits, *hits, strict=True)
        ]
        lead = sum(differences) / (len(hits) * len(its_hits))
        return cls(machine, len(hits), lead, sign_flip(differences))

    @property
    def is_clear(self) -> bool:
        return self.p < _CLEAR_P

    @property
    def verdict(self) -> str:
        return _verdict(self.lead, self.p)

    def __str__(self) -> str:
        figures = f"{100 * self.lead:+.1f} percentage points; {_p_words(self.p)}"
        return f"The players as a whole against {self.machine}: {self.verdict} ({figures})."


def _verdict(lead: float, p: float) -> str:
    if p >= _CLEAR_P:
        return "too close to call"
    return "clearly ahead" if lead > 0 else "clearly behind"


def _p_words(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
