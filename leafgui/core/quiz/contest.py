"""A quiz, and what a player answered. A species is its place in `Quiz.species`."""

from dataclasses import dataclass, field, replace

OPTIONS = 4
LONGEST_NICKNAME = 16
MOST_LEAVES = 200
MOST_SEED = 999_999_999

_FLATTERED = (
    "The collection does not record plants, so a quiz leaf may come from the same plant as a"
    " reference. This flatters the scores."
)
_DRAWN = "These leaves are drawn by Leafgui, and are easier than real ones."


@dataclass(frozen=True)
class Rules:
    """What the teacher chooses. No `species` means all of them."""

    seed: int
    species: tuple[str, ...] = ()
    leaves: int = 30
    four_options: bool = False
    in_colour: bool = True
    descriptor: str = "combined"
    feedback_now: bool = False

    def __str__(self) -> str:
        choice = "four options" if self.four_options else "open choice"
        shown = "in colour" if self.in_colour else "outline only"
        return f"{choice}, {shown}, deal number {self.seed}"


@dataclass(frozen=True)
class Question:
    """A leaf as a JPEG, the species on offer, the right one and the machine's."""

    picture: bytes = field(repr=False)
    options: tuple[int, ...]
    truth: int
    machine: int


@dataclass(frozen=True)
class Quiz:
    """All that is needed to play and to mark, so that it outlives its collection."""

    id: str
    title: str
    rules: Rules
    species: tuple[str, ...]
    references: tuple[tuple[bytes, ...], ...] = field(repr=False)
    questions: tuple[Question, ...]
    machine: str
    machine_seconds: float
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


@dataclass(frozen=True)
class AnswerSheet:
    """One player's answers so far. `token` tells apart two players with one nickname."""

    nickname: str
    token: int = 0
    answers: tuple[int, ...] = ()
    seconds: float = 0

    def answered(self, species: int, seconds: float) -> "AnswerSheet":
        return replace(self, answers=(*self.answers, species), seconds=self.seconds + seconds)

    def completes(self, quiz: Quiz) -> bool:
        return len(self.answers) == len(quiz.questions)

    def fits(self, quiz: Quiz) -> bool:
        return len(self.answers) <= len(quiz.questions) and all(
            answer in question.options
            for answer, question in zip(self.answers, quiz.questions, strict=False)
        )


def tidy_nickname(text: str) -> str:
    """One short line that can be printed."""
    printable = "".join(letter for letter in " ".join(text.split()) if letter.isprintable())
    return printable[:LONGEST_NICKNAME].strip() or "Player"
