"""What is known about a species, and how to read its name."""

import re
from dataclasses import dataclass

_CLASS_NUMBER = re.compile(r"^\s*\d+[.\s]")


@dataclass(frozen=True)
class Species:
    """Whatever is not known is empty or None."""

    name: str  # Latin, without its author.
    common_name: str = ""
    family: str = ""
    compound: bool | None = None
    genus_word: str = ""  # Plain English with its article, such as "an oak".


def genus_of(name: str) -> str:
    """The first word of a name: "Acer" for both "Acer_Campestre" and "11. Acer palmatum"."""
    return next(iter(_words(name)), "")


def name_key(name: str) -> str:
    """The same for names that differ only in case, underscores, class number or hybrid sign."""
    return " ".join(_words(name)).casefold()


def _words(name: str) -> list[str]:
    text = _CLASS_NUMBER.sub("", name.replace("_", " ").replace("×", " "))
    return [word for word in text.split() if word.lower() != "x"]
