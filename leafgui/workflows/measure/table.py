"""A study's table as the user has chosen to see it: filtered, sorted and totalled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import fsum, nan
from typing import Any

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.ordering import natural_key
from leafgui.workflows.measure.columns import FLAGS, USUAL, TraitColumn, columns_of
from leafgui.workflows.measure.study import Per, Study, StudyRow
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.wording import counted

ROW_KINDS: dict[str, Callable[[StudyRow], bool]] = {
    "Flagged": lambda row: bool(row.flags),
    "Not flagged": lambda row: not row.flags,
    "No scale": lambda row: row.unscaled,
}

_SEARCHED = ("file", "sample", "confirmed_name")


@dataclass(frozen=True)
class TableChoices:
    """`columns` and `sort_by` hold columns' keys, and `only` one of `ROW_KINDS`."""

    per: Per = Per.LEAF
    unit: str = "cm"
    columns: tuple[str, ...] = ()
    """If empty, the usual ones. The flags are always shown."""
    search: str = ""
    only: str | None = None
    sort_by: str | None = None
    descending: bool = False


@dataclass(frozen=True, eq=False)
class StudyTable:
    study: Study
    choices: TableChoices
    offered: Sequence[TraitColumn]
    columns: Sequence[TraitColumn]
    rows: Sequence[StudyRow]
    totals: str
    numeric: frozenset[str]
    """The keys of the columns that hold numbers."""
    places: dict[Page, list[int]]
    """For each page, the places in `rows` of those that are about it."""

    @classmethod
    def of(cls, study: Study, choices: TableChoices) -> "StudyTable":
        every = study.rows(choices.per)
        offered = columns_of(every, choices.unit)
        chosen = {*(choices.columns or _usual(study, choices.per)), FLAGS}
        columns = [column for column in offered if column.key in chosen]
        rows = _filtered(every, choices)
        if order := next((each for each in offered if each.key == choices.sort_by), None):
            rows = _sorted(rows, order, choices.descending)
        totals = _totals(rows, len(every), columns, choices.per)
        specimens = list({row.page: row for row in every}.values())
        numeric = frozenset(each.key for each in offered if _holds_numbers(each, specimens))
        places = _places(study, rows, choices.per)
        return cls(study, choices, offered, columns, rows, totals, numeric, places)

    def place_of(self, page: Page, number: int | None) -> int | None:
        """The row that holds the leaf with this number."""
        places = self.places.get(page, ())
        return next(
            (at for at in places if self.rows[at].cells.get("number", number) == number), None
        )

    def values(self, column: TraitColumn | None) -> Array:
        """One for each row; NaN where it is not known."""
        values = map(column.value, self.rows) if column else ()
        return np.array([nan if value is None else value for value in values], float)


def counted_rows(rows: Sequence[StudyRow], per: Per) -> list[StudyRow]:
    """Among leaves, the row of a page that has none does not count."""
    return [row for row in rows if per is not Per.LEAF or "leaf" in row.cells]


def count_of(rows: Sequence[StudyRow], per: Per) -> str:
    count = len(counted_rows(rows, per))
    return counted(count, "leaf", "leaves") if per is Per.LEAF else counted(count, per)


def _usual(study: Study, per: Per) -> tuple[str, ...]:
    has_pages = any(each.page.count > 1 for each in study.pages)
    return (*USUAL[per], "page") if has_pages else USUAL[per]


def _filtered(rows: list[StudyRow], choices: TableChoices) -> list[StudyRow]:
    if choices.only:
        rows = list(filter(ROW_KINDS[choices.only], rows))
    if words := choices.search.casefold().split():

        @cache
        def fits(*texts: str | None) -> bool:
            text = "\n".join(filter(None, texts)).casefold()
            return all(word in text for word in words)

        rows = [row for row in rows if fits(*map(row.cells.get, _SEARCHED), *row.flags)]
    return rows


def _sorted(rows: list[StudyRow], column: TraitColumn, descending: bool) -> list[StudyRow]:
    """Empty cells come last either way."""
    text_key = cache(natural_key)
    pairs: list[tuple[Any, StudyRow]] = [(column.value(row), row) for row in rows]
    known = [(text_key(v) if isinstance(v, str) else v, row) for v, row in pairs if v is not None]
    known.sort(key=lambda pair: pair[0], reverse=descending)
    return [row for _, row in known] + [row for value, row in pairs if value is None]


def _holds_numbers(column: TraitColumn, rows: Iterable[StudyRow]) -> bool:
    first = next((value for value in map(column.value, rows) if value is not None), None)
    return isinstance(first, int | float) and not isinstance(first, bool)


def _totals(rows: list[StudyRow], out_of: int, columns: Sequence[TraitColumn], per: Per) -> str:
    """A total that lacks some rows says so."""
    parts = [count_of(rows, per) + (" (filtered)" if len(rows) < out_of else "")]
    summed = counted_rows(rows, per)
    for column in (each for each in columns if each.is_summed):
        values = [v for v in map(column.value, summed) if isinstance(v, int | float)]
        if values:
            total = sum(values) if isinstance(values[0], int) else fsum(values)
            partial = f" for {len(values):,} of them" if len(values) < len(summed) else ""
            parts.append(f"{column.title}: {column.text(total)}{partial}")
    return "  ·  ".join(parts)


def _places(study: Study, rows: Sequence[StudyRow], per: Per) -> dict[Page, list[int]]:
    places: dict[Page, list[int]] = {}
    for at, row in enumerate(rows):
        places.setdefault(row.page, []).append(at)
    if per is Per.SAMPLE:
        by_id = {row.cells["sample"]: [at] for at, row in enumerate(rows)}
        places |= {page: by_id[id_] for page, id_ in study.ids.items() if id_ and id_ in by_id}
    return places
