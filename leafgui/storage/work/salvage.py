"""Reading rows straight from the bytes of an SQLite file, which SQLite itself may refuse.

Each leaf page is read on its own, so damage costs only the rows that it touches. The layout is
that of https://www.sqlite.org/fileformat2.html, with SQLite's default size of page.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

SalvagedRow: TypeAlias = list[str | int | None]

_PAGE = 4096
_TABLE_LEAF = 13
_MOST_IN_PAGE, _LEAST_IN_PAGE = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FIRST_STRING_TYPE = 12


def salvaged_rows(data: bytes) -> list[SalvagedRow]:
    """The rows of every table by rising rowid. The first page holds none."""
    rows = []
    for start in range(_PAGE, len(data), _PAGE):
        if data[start] == _TABLE_LEAF:
            for cell in range(min(_number(data, start + 3, 2), _PAGE // 2)):
                with suppress(LookupError):
                    rows.append(_cell(data, start + _number(data, start + 8 + 2 * cell, 2)))
    return [row for _, row in sorted(rows, key=lambda each: each[0])]


def _cell(data: bytes, at: int) -> tuple[int, SalvagedRow]:
    size, at = _varint(data, at)
    rowid, at = _varint(data, at)
    if size <= _MOST_IN_PAGE:
        return rowid, list(_values(data[at : at + size]))
    here = _LEAST_IN_PAGE + (size - _LEAST_IN_PAGE) % (_PAGE - 4)
    here = here if here <= _MOST_IN_PAGE else _LEAST_IN_PAGE
    payload, following, seen = bytearray(data[at : at + here]), _number(data, at + here, 4), {0}
    while following not in seen:
        seen.add(following)
        start = (following - 1) * _PAGE
        payload += data[start + 4 : start + _PAGE]
        following = _number(data, start, 4)
    return rowid, list(_values(bytes(payload[:size])))


def _values(payload: bytes) -> Iterator[str | int | None]:
    header_size, at = _varint(payload, 0)
    start = header_size
    while at < header_size:
        kind, at = _varint(payload, at)
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
        elif kind >= _FIRST_STRING_TYPE:
            end = start + (kind - _FIRST_STRING_TYPE) // 2
            yield payload[start:end].decode(errors="replace")
            start = end
        else:
            yield _number(payload, start, _INTEGER_BYTES[kind])
            start += _INTEGER_BYTES[kind]


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value << 7 | data[end - 1] & 0x7F
        if data[end - 1] < 0x80:
            break
    return value, end
