"""Counts, capitals and lists, for any sentence that Leafgui writes."""

from collections import Counter
from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of "northern Japanese magnolia" alone."""
    return text[:1].upper() + text[1:]


def tally(words: Iterable[str]) -> str:
    """Each word once, with its count if it repeats: `ruler; speck (12)`."""
    counts = Counter(words).items()
    return "; ".join(word if count == 1 else f"{word} ({count})" for word, count in counts)
