"""A word for a region."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Keyword:
    """A network gives it with a probability, and a rule with a reason."""

    word: str
    probability: float | None = None
    reason: str = ""
