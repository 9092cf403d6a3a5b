"""Masses as people write them: their units, decimal marks and thousands."""

import math
import re
from collections.abc import Iterable

MG_PER_UNIT = {"g": 1e3, "mg": 1.0, "kg": 1e6, "ug": 1e-3}
MARKS = {"point": ".", "comma": ","}

_UNIT = re.compile(r"(k|kilo|m|milli|u|μ|mc|micro)?g(?:r|ram|ramm|ramme)?s?")
_PREFIXES = {None: "g", "k": "kg", "kilo": "kg", "m": "mg", "milli": "mg"}
_AMOUNT = re.compile(r"\+?([\d.,][\d.,\s'’]*?(?:e[+-]?\d+)?)\s*([^\W\d]*)")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NOT_WEIGHED = re.compile(r"|[-–—.?]+|#?n[./]?[ad]\.?|nan|null|none|missing|lost", re.IGNORECASE)


def unit_named(word: str) -> str | None:
    found = _UNIT.fullmatch(word.casefold())
    return found and _PREFIXES.get(found[1], "ug")


def is_blank(cell: str) -> bool:
    return bool(_NOT_WEIGHED.fullmatch(cell))


def parted(cell: str) -> tuple[str, str | None]:
    """A cell's number, and its own unit if it has one. The number is empty if it holds none."""
    found = _AMOUNT.fullmatch(cell.casefold())
    if not found or (found[2] and not unit_named(found[2])):
        return "", None
    return found[1], unit_named(found[2])


def doubtful_mark(number: str) -> str | None:
    """The mark of a number such as 1,234, which may part decimals or thousands."""
    found = _EITHER_WAY.fullmatch(number)
    return found and found[1]


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """The marks that some of the numbers can only be using for decimals."""
    return {
        mark
        for number in numbers
        for mark, other in (".,", ",.")
        if mark in number and value_of(number, mark) and not value_of(number, other)
    }


def value_of(number: str, decimal_mark: str) -> float | None:
    """None unless it is well formed with this mark, and above zero."""
    whole = rf"[1-9]\d{{0,2}}(?:[^\de{decimal_mark}]\d{{3}})+|\d*"
    found = re.fullmatch(rf"({whole})(?:[{decimal_mark}](\d*))?(e[+-]?\d+)?", number)
    if not found:
        return None
    digits = re.sub(r"\D", "", found[1])
    value = float(f"0{digits}.{found[2] or 0}{found[3] or ''}")
    return value if 0 < value < math.inf else None
