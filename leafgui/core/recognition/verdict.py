"""What Leafgui says of a leaf, and how sure it is."""

from dataclasses import dataclass
from enum import StrEnum

from leafgui.core.recognition.neighbour import Match


class Verdict(StrEnum):
    MATCH = "match"
    UNSURE = "unsure"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Answer:
    """The best species for a leaf, best first.

    The paper's descriptors give no verdict. `genus` is set only where the species is unsure
    and the genus is not.
    """

    matches: tuple[Match, ...]
    verdict: Verdict | None = None
    genus: str | None = None
    genus_probability: float | None = None
    used_appearance: bool = False
