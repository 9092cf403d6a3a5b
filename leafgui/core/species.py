"""What is known about a species, and how to read its name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

_CLASS_NUMBER = re.compile(r"^\s*\d+[.\s]")
_BINOMIAL_FILE = re.compile(
    r"([A-Z][a-z]+(?:[_ ][x×])?[_ ][a-z][a-z-]+(?:[_ ](?:subsp|var|f)\.?[_ ][a-z-]+)?)"
    r"(?:[_ -]*\(?\d.*)?"
)

FLORAS = {"europe": "Europe", "north-america": "North America"}
"""The regions whose wild and planted species are known, by key."""


@dataclass(frozen=True)
class Species:
    """Whatever is not known is empty or None."""

    name: str  # Latin, without its author.
    common_name: str = ""
    family: str = ""
    compound: bool | None = None
    genus_word: str = ""  # Plain English with its article, such as "an oak".
    other_names: tuple[str, ...] = ()  # English ones.
    spellings: tuple[str, ...] = ()  # Latin synonyms, and slips.
    floras: tuple[str, ...] | None = None
    note: str = ""  # How to tell it from its lookalikes.
    characters: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The words for its shape, margin, lobing, base and tip; a leaflet's if it is compound."""

    def is_outside(self, flora: str | None) -> bool:
        return bool(flora) and self.floras is not None and flora not in self.floras


class Spellings:
    """One spelling for each species, since another letter case is the same species."""

    def __init__(self, in_use: Iterable[str]) -> None:
        self._in_use = set(in_use)
        self._kept = {_folded(name): name for name in sorted(self._in_use, key=_is_usual)}

    def of(self, name: str) -> str:
        """The name as it is spelled already. A new species keeps its first spelling."""
        return name if name in self._in_use else self._kept.setdefault(_folded(name), name)


def same_species(name: str, other: str) -> bool:
    """Whether two names differ in no more than letter case and spacing."""
    return _folded(name) == _folded(other)


@lru_cache(maxsize=4096)
def genus_of(name: str) -> str:
    """The first word of a name: "Acer" for both "Acer_Campestre" and "11. Acer palmatum"."""
    return next(iter(_words(name)), "")


def name_key(name: str) -> str:
    """The same for names that differ only in case, underscores, class number or hybrid sign."""
    return " ".join(_words(name)).casefold()


def tidied(name: str) -> str:
    """Without its class number, and with spaces for its underscores."""
    return " ".join(_CLASS_NUMBER.sub("", name.replace("_", " ")).split())


def name_in(file_stem: str) -> str:
    """The species in a file name such as "Acer_campestre_12"; empty if there is none."""
    found = _BINOMIAL_FILE.fullmatch(file_stem)
    return found[1].replace("_", " ") if found else ""


def _is_usual(name: str) -> tuple[bool, str]:
    """Of two spellings in use, this sorts last the one with a single capital, as in Latin."""
    return name == name.capitalize(), name


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFD", name).casefold().split())


def _words(name: str) -> list[str]:
    return [word for word in tidied(name.replace("×", " ")).split() if word.lower() != "x"]
