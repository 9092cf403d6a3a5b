"""Collecting dates as people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

from leafgui import LeafguiError

_MIDNIGHT = re.compile(r"[ T](0?0:00(:00)?|12:00(:00)? AM)$")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)\.?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_SHORT_YEAR = re.compile(r"\d\d?([-/.])(\d\d?|[A-Za-z]{3})\1\d\d")
_SPREADSHEET_DAY = re.compile(r"\d{5}([.,]\d+)?")
_IN_WORDS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_TIME = r"T\d\d(:\d\d(:\d\d(\.\d+)?)?)?(Z|[+-]\d\d(:?\d\d)?)?"
_ISO = re.compile(rf"\d{{4}}(-\d\d(-\d\d({_TIME})?)?)?", re.ASCII)
_MONTHS = 12


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """What dates such as 25/03/2024 say of their column; None if nothing, or both."""
    found = filter(None, (_YEAR_LAST.fullmatch(_MIDNIGHT.sub("", text)) for text in dates))
    pairs = [(int(parts[1]), int(parts[3])) for parts in found]
    orders = {first > second for first, second in pairs if max(first, second) > _MONTHS}
    return orders.pop() if len(orders) == 1 else None


def standard_date(text: str, day_first: bool | None) -> str:
    """A day as 2024-03-25. Anything else, such as "spring 1998", stays as it is written."""
    day = _MIDNIGHT.sub("", text)
    if _SPREADSHEET_DAY.fullmatch(day):
        raise LeafguiError(
            f"“{text}” is a spreadsheet’s day number. Format the column as dates and save again."
        )
    if _SHORT_YEAR.fullmatch(day):
        raise LeafguiError(f"the date “{text}” has no full year. Write it like 2024-03-25.")
    if parts := _YEAR_FIRST.fullmatch(day):
        return _iso(text, *map(int, parts.groups()))
    if parts := _YEAR_LAST.fullmatch(day):
        first, second, year = int(parts[1]), int(parts[3]), int(parts[4])
        if max(first, second) > _MONTHS or first == second:
            day_first = first > second
        elif day_first is None and parts[2] == ".":  # Nobody who writes dots puts the month first.
            day_first = True
        elif day_first is None:
            raise LeafguiError(
                f"the date “{text}” can be read two ways. Write {_iso(text, year, second, first)}"
                f" or {_iso(text, year, first, second)}, or save the table as xlsx."
            )
        return _iso(text, year, second, first) if day_first else _iso(text, year, first, second)
    for form in _IN_WORDS:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"[-,.\s]+", " ", day), form).date().isoformat()
    return text


def event_date(text: str) -> str | None:
    """A date, a time or a range of them in ISO 8601; None if the text is none, or is ambiguous."""
    text = re.sub(r"(?<=-\d\d) (?=\d\d:\d\d)", "T", text.strip())
    start, is_range, end = (part.strip() for part in text.partition("/"))
    if _is_iso(start):
        if not is_range:
            return start
        # The end may leave out what it shares with the start: 2007-11-13/15.
        whole_end = end if _is_iso(end) else start[: max(0, len(start) - len(end))] + end
        is_shortened = whole_end == end or start[-len(end) - 1 : -len(end)] in ("-", "T")
        if end and is_shortened and _is_iso(whole_end) and whole_end >= start[: len(whole_end)]:
            return f"{start}/{end}"
    with suppress(LeafguiError):
        if _is_iso(day := standard_date(text, None)):
            return day
    return None


def _is_iso(text: str) -> bool:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return bool(datetime.fromisoformat(text if "T" in text else f"{text}-01-01"[:10]))
    return False


def _iso(text: str, year: int, month: int, day: int) -> str:
    try:
        return date(year, month, day).isoformat()
    except ValueError as error:
        raise LeafguiError(f"there is no date “{text}”. Write it like 2024-03-25.") from error
