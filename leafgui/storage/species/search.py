"""Finding species by whatever people call them, however they type it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import inf

from leafgui.storage.species.tables import known_species, look_up

Words = tuple[str, ...]

# How far a typed word is from a name, by the way in which it fits.
_WHOLE, _START, _INSIDE, _MISTYPED = range(4)
_FILLERS = {"tree", "trees", "family", "x"}
_APOSTROPHE = re.compile("['`\u00b4\u02bc\u2018\u2019]")
_PLURAL = re.compile(r"(?<=[sxo])es$|(?<=[cs]h)es$|(?<=\w{3})s$")
# Letters in a word, from which one slip is forgiven, and two.
_ONE_SLIP, _TWO_SLIPS = 4, 8


def search_species(names: Iterable[str], search: str) -> list[str]:
    """The names that fit the search, best first, and otherwise in the order given."""
    typed = _telling(_words(search))
    ranks = {name: _rank(name, typed) for name in names}
    return sorted((name for name in ranks if ranks[name][0] < inf), key=ranks.__getitem__)


def matches_search(name: str, search: str) -> bool:
    """Whether every word searched for fits one of a species' names, its genus or its family."""
    return bool(search_species([name], search))


def search_words(name: str) -> list[str]:
    """What a typed word may be part of, for the player's page: each name, run together."""
    return list(dict.fromkeys(filter(None, map("".join, _names(name)))))


def _rank(name: str, typed: Words) -> tuple[float, float]:
    """How far the words are, and then which of its names they spell in full, if any."""
    names = _names(name)
    distance = sum(min(_distance(word, each) for each in names) for word in typed)
    if distance == inf:
        return inf, inf
    in_full = (place for place, words in enumerate(names) if _spells(typed, _telling(words)))
    return distance, next(in_full, inf)


def _spells(typed: Words, name: Words) -> bool:
    word_for_word = len(typed) == len(name) and all(_distance(w, name) < inf for w in typed)
    return bool(typed) and (word_for_word or "".join(typed) == "".join(name))


def _telling(words: Words) -> Words:
    """A "rowan tree" is a rowan."""
    return tuple(word for word in words if word not in _FILLERS) or words


def _distance(typed: str, name: Words) -> float:
    singular = _singular(typed)
    if typed in name or singular in name:
        return _WHOLE
    run_together = map("".join, pairwise(name))
    if any(word.startswith(typed) or word == singular for word in (*name, *run_together)):
        return _START
    if any(typed in word or word.endswith(singular) for word in name):
        return _INSIDE
    return _MISTYPED if _may_be_slip(typed) and _is_near(typed, name) else inf


def _is_near(typed: str, name: Sequence[str]) -> bool:
    from rapidfuzz.distance import OSA

    slips = 2 if len(typed) >= _TWO_SLIPS else 1
    spellings = typed, _singular(typed)
    return any(OSA.distance(each, word) <= slips for each in spellings for word in name)


@lru_cache(maxsize=256)
def _may_be_slip(typed: str) -> bool:
    """A real word is meant as it stands: whoever types "alder" does not want an elder."""
    if len(typed) < _ONE_SLIP or not typed.isalpha():
        return False
    known = _table_words()
    return _singular(typed) not in known and not any(word.startswith(typed) for word in known)


@cache
def _table_words() -> frozenset[str]:
    """Without the spellings, among which are slips."""
    names = (n for s in known_species() for n in (s.name, s.common_name, s.family, *s.other_names))
    return frozenset(_words(" ".join(names)))


@lru_cache(maxsize=4096)
def _names(name: str) -> tuple[Words, ...]:
    """All that a species goes by, the most telling first."""
    species = look_up(name)
    kin = species.genus_word.partition(" ")[2], species.family
    own = name, species.name, species.common_name
    return tuple(map(_words, (*own, *kin, *species.other_names, *species.spellings)))


@lru_cache(maxsize=256)
def _singular(word: str) -> str:
    return _PLURAL.sub("", re.sub(r"(?<=\w{3})ies$", "y", word))


def _words(text: str) -> Words:
    """In lower case, with no accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHE.sub("", text).casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", plain))
