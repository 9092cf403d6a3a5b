"""A quiz, and what a player answered. A species is its place in `Quiz.species`."""

import unicodedata
from dataclasses import dataclass, field, replace

OPTIONS = 4
LONGEST_NICKNAME = 16
MOST_LEAVES = 200
MOST_SEED = 999_999_999
CONFIDENCES = {1: "A guess", 2: "Fairly sure", 3: "Sure"}

_FLATTERED = (
    "The leaves’ plants are not recorded, so a quiz leaf may come from the same plant as a"
    " reference. This flatters the scores."
)
_DRAWN = "These leaves are drawn by Leafgui, and are easier than real ones."
# Persian spelling and joined emoji need the joiners, and some flags are spelt in tags.
_JOINERS = "\u200c\u200d"
_TAGS = "".join(map(chr, range(0xE0020, 0xE0080)))
# The minimal standard generator of Park and Miller, which a page's script can repeat exactly.
_MULTIPLIER, _MODULUS = 48_271, 2**31 - 1


@dataclass(frozen=True)
class Rules:
    """What the teacher chooses. No `species` means all; `machines` are keys of `STRENGTHS`."""

    seed: int
    species: tuple[str, ...] = ()
    leaves: int = 30
    four_options: bool = False
    in_colour: bool = True
    machines: tuple[str, ...] = ("hu",)
    feedback_now: bool = False
    shuffled: bool = True
    ask_confidence: bool = False
    ask_group: bool = False

    def __str__(self) -> str:
        choice = "four options" if self.four_options else "open choice"
        shown = "in colour" if self.in_colour else "outline only"
        return f"{choice}, {shown}, deal number {self.seed}"


@dataclass(frozen=True)
class Machine:
    """An opponent, and its time for the whole quiz."""

    name: str
    seconds: float


@dataclass(frozen=True)
class MachineGuess:
    """A machine's answer, why in a line, and which reference of that species it found nearest."""

    species: int
    reason: str = ""
    reference: int = 0


@dataclass(frozen=True)
class Question:
    """A leaf as a JPEG, the species on offer, the right one, and a guess by each machine."""

    picture: bytes = field(repr=False)
    options: tuple[int, ...]
    truth: int
    guesses: tuple[MachineGuess, ...]


@dataclass(frozen=True)
class Quiz:
    """All that is needed to play and to mark, so that it outlives its collection."""

    id: str
    title: str
    rules: Rules
    species: tuple[str, ...]
    references: tuple[tuple[bytes, ...], ...] = field(repr=False)
    questions: tuple[Question, ...]
    machines: tuple[Machine, ...]
    plants_recorded: bool
    drawn: bool = False
    credit: str = ""

    @property
    def caveat(self) -> str:
        return _DRAWN if self.drawn else "" if self.plants_recorded else _FLATTERED

    @property
    def summary(self) -> str:
        count = len(self.questions)
        leaves = "1 leaf" if count == 1 else f"{count} leaves"
        return f"{leaves}, {len(self.species)} species, {self.rules}"

    @property
    def opponents(self) -> str:
        return ", ".join(machine.name for machine in self.machines)

    @property
    def rival(self) -> str:
        """The first machine, against which each player is measured, as a sentence names it."""
        return self.machines[0].name if len(self.machines) > 1 else "the machine"

    def order(self, token: int) -> tuple[int, ...]:
        """The leaves, as places in `questions`, in the order that one player meets them.

        It follows from the seed by way of the id, since pupils must not be told the seed.
        """
        leaves = list(range(len(self.questions)))
        if self.rules.shuffled:
            state = (int(self.id, 36) * _MULTIPLIER + token) % (_MODULUS - 1) + 1
            for last in range(len(leaves) - 1, 0, -1):
                state = state * _MULTIPLIER % _MODULUS
                other = state % (last + 1)
                leaves[last], leaves[other] = leaves[other], leaves[last]
        return tuple(leaves)


@dataclass(frozen=True)
class PlayerPick:
    """A player's answer to one leaf, which is a place in `Quiz.questions`.

    It has no `species` if the leaf was skipped, and no `seconds` if it was not timed by itself.
    `confidence` is a key of `CONFIDENCES`.
    """

    leaf: int
    species: int | None
    seconds: float | None = None
    confidence: int | None = None


@dataclass(frozen=True)
class AnswerSheet:
    """One player's picks so far, in the order in which they were first given.

    `token` tells apart two players with one nickname. `pooled_seconds` is the time of all the
    picks that have none of their own.
    """

    nickname: str
    token: int = 0
    picks: tuple[PlayerPick, ...] = ()
    group: str = ""
    pooled_seconds: float = 0

    @property
    def answers(self) -> tuple[int | None, ...]:
        """The species picked, in the quiz's own order of leaves."""
        return tuple(pick.species for pick in sorted(self.picks, key=lambda pick: pick.leaf))

    @property
    def seconds(self) -> float:
        return self.pooled_seconds + sum(pick.seconds or 0 for pick in self.picks)

    def pick_for(self, leaf: int) -> PlayerPick | None:
        return next((pick for pick in self.picks if pick.leaf == leaf), None)

    def answered(self, pick: PlayerPick) -> "AnswerSheet":
        """A second pick for a leaf takes the place of the first, and their times add up."""
        if not (earlier := self.pick_for(pick.leaf)):
            return replace(self, picks=(*self.picks, pick))
        pick = replace(pick, seconds=(earlier.seconds or 0) + (pick.seconds or 0))
        return replace(self, picks=tuple(pick if each is earlier else each for each in self.picks))

    def completes(self, quiz: Quiz) -> bool:
        return len(self.picks) == len(quiz.questions)

    def fits(self, quiz: Quiz) -> bool:
        return len({pick.leaf for pick in self.picks}) == len(self.picks) and all(
            pick.leaf in range(len(quiz.questions))
            and pick.species in (None, *quiz.questions[pick.leaf].options)
            for pick in self.picks
        )


def tidy_nickname(text: str) -> str:
    return tidy_line(text) or "Player"


def tidy_line(text: str) -> str:
    """One short line that can be printed, or nothing."""
    kept = "".join(filter(_belongs_in_a_name, " ".join(text.split())))
    line = " ".join(kept.split())[:LONGEST_NICKNAME].strip()
    return line if line.strip(f" {_JOINERS}{_TAGS}") else ""


def _belongs_in_a_name(letter: str) -> bool:
    newer_than_python = unicodedata.category(letter) == "Cn"  # As the latest emoji are.
    return letter.isprintable() or letter in _JOINERS + _TAGS or newer_than_python
