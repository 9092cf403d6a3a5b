"""What a ruler's ticks stand for, told by which of them are longer."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import cv2
import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.calibration.ticks import SAMPLES, TickRow
from leafgui.core.picture import MM_PER_INCH, Picture

# Lengths here are in units of the distance between ticks.
_ROW = 0.1
_HEIGHTS = np.arange(-180, 181) * _ROW
_LEAST_TICKS, _LEAST_INCHES = 24, 3
_LEAST_STEP = 0.18  # By which a longer tick is longer.
_FADED = 0.4
_FACTORS = (2, 5, 4, 10, 8)
_NUMERAL_WIDTH, _NUMERAL_HEIGHT = 2, 4


@dataclass(frozen=True)
class Graduation:
    """The bounds are on the lengths of the shortest and longest ticks of real rulers like this."""

    name: str
    tick_mm: float
    shortest_mm: tuple[float, float]
    longest_mm: tuple[float, float]


# Tenths of an inch have the pattern of millimetres, but beside their spacing they are stubby.
_MILLIMETRES = Graduation("millimetres", 1, (1, 9), (4.2, 20))
_HALF_MILLIMETRES = Graduation("half millimetres", 0.5, (0.8, 6), (4.2, 20))
_DECIMAL = {
    (5, 2): _MILLIMETRES,
    (5, 2, 5): _MILLIMETRES,
    (10,): _MILLIMETRES,
    (2, 5, 2): _HALF_MILLIMETRES,
}
_BINARY = {
    8: Graduation("eighths of an inch", MM_PER_INCH / 8, (1.2, 5), (5, 12.5)),
    16: Graduation("sixteenths of an inch", MM_PER_INCH / 16, (2, 7), (4, 15)),
    32: Graduation("thirty-seconds of an inch", MM_PER_INCH / 32, (1.9, 6), (4, 15)),
}


@dataclass(frozen=True, eq=False)
class _TickEnds:
    """A `strip` with a dark tick amid every `SAMPLES` columns, and the heights of their ends."""

    strip: Array
    low: Vector
    high: Vector


def graduated(copies: Sequence[Picture], row: TickRow) -> tuple[TickRow, Graduation] | None:
    """None unless the pattern is plainly a known one, in dark ticks or in light.

    The row comes back truer, since whole ticks show their lean better than its narrow band did.
    """
    if row.last - row.first < _LEAST_TICKS:
        return None
    strip, half = row.strip(copies, row.first - 1, row.last + 2, _HEIGHTS), SAMPLES // 2
    for ink in filter(None, map(_ink, (strip[:, half:-half], -strip[:, :-SAMPLES]))):
        if graduation := _read(ink):
            return row.leaning(*_leans(ink)), graduation
    return None


def _ink(strip: Array) -> _TickEnds | None:
    smooth = cv2.blur(strip, (3, 5))
    gaps, ticks = smooth[:, ::SAMPLES], smooth[:, SAMPLES // 2 :: SAMPLES]
    contrast = np.minimum(gaps[:, 1:], gaps[:, :-1]) - ticks[:, :-1]  # (heights, ticks)
    near = np.flatnonzero(np.abs(_HEIGHTS) < 2)
    middle = near[np.quantile(contrast[near], 0.2, axis=1).argmax()]
    own = contrast[middle]
    usual = np.median(own)
    # An overtone of the true spacing has ticks where there is no ink.
    if usual <= 0 or np.quantile(own, 0.2) < _FADED * usual:
        return None
    inked = contrast > _FADED * own.clip(_FADED * usual, usual)
    below, above = (
        each.cumprod(axis=0).sum(axis=0) for each in (inked[middle::-1], inked[middle:])
    )
    return _TickEnds(strip, _HEIGHTS[middle] - _ROW * below, _HEIGHTS[middle] + _ROW * above)


def _leans(ink: _TickEnds) -> tuple[Vector, Vector]:
    """For each tick, how far it strays along the strip in a unit of height, and a weight."""
    ticks = ink.strip[:, :-SAMPLES].reshape(len(_HEIGHTS), -1, SAMPLES)
    offsets = np.angle(ticks @ np.exp(2j * np.pi * np.arange(SAMPLES) / SAMPLES)) / (2 * np.pi)
    # The ends are blurred, and the longest may run into numerals.
    low, high = np.quantile(ink.low, 0.05), np.quantile(ink.high, 0.95)
    low, high = ink.low.clip(min=low), ink.high.clip(max=high)
    heights = _HEIGHTS[:, None]
    used = np.abs(heights - (low + high) / 2) < 0.35 * (high - low)
    heights = used * (heights - (heights * used).sum(axis=0) / used.sum(axis=0).clip(1))
    weights = (heights**2).sum(axis=0) + 1e-9
    return (heights * offsets).sum(axis=0) / weights, weights


def _read(ink: _TickEnds) -> Graduation | None:
    strip, lengths = ink.strip, ink.high - ink.low
    factors, ranks = _hierarchy(lengths)
    if not factors:
        return None
    if factors[:2] == (5, 2) and _is_slight(lengths[ranks[-1]], lengths[ranks[2]]):
        factors, ranks = factors[:2], ranks[:3]  # Numerals that touch their ticks lengthen some.
    longest = ranks[-1]
    ends = max(ink.low, ink.high, key=lambda each: abs(np.median(each[longest]) - np.median(each)))
    tip = float(np.median(ends[longest]))
    if factors in ((5,), (2, 2, 2), (2, 2, 2, 2)) and _every_other_is_numbered(strip, longest, tip):
        factors = (*factors, 2)
    kind = _DECIMAL.get(factors)
    if not kind and len(factors) > 1 and _are_alike(lengths[longest]):
        kind = _BINARY.get(prod(factors))
    if not kind:
        return None
    least, most = np.transpose([kind.shortest_mm, kind.longest_mm]) / kind.tick_mm
    seen = np.array([np.quantile(lengths, 0.25), np.median(lengths[longest])])
    return kind if ((least <= seen) & (seen <= most)).all() else None


def _hierarchy(lengths: Vector) -> tuple[tuple[int, ...], list[Array]]:
    """Such as (5, 2), if every fifth tick is longer and every second of those longer still.

    With it come the places of all the ticks, and then of those that remain after each step.
    """
    factors, ranks = [], [np.arange(len(lengths))]
    while step := _longer_among(lengths[ranks[-1]]):
        factor, offset = step
        factors.append(factor)
        ranks.append(ranks[-1][offset::factor])
    return tuple(factors), ranks


def _is_slight(longer: Vector, all_of_them: Vector) -> bool:
    return bool(len(longer) < 4 or np.median(longer) < 1.2 * np.quantile(all_of_them, 0.25))


def _longer_among(lengths: Vector) -> tuple[int, int] | None:
    """The least interval at which ticks stand out from all between them, and the first of those."""
    for factor in _FACTORS:
        if len(lengths) >= 2 * factor:
            low, high = np.transpose(
                [np.quantile(lengths[offset::factor], (0.3, 0.7)) for offset in range(factor)]
            )
            best = int(low.argmax())
            if low[best] - np.delete(high, best).max() >= _LEAST_STEP:
                return factor, best
    return None


def _are_alike(lengths: Vector) -> bool:
    """Whether these ticks are surely all whole inches. A slip here would double the scale."""
    if len(lengths) < _LEAST_INCHES:
        return False
    low, high = np.quantile(lengths, (0.25, 0.75))
    alternation = abs(np.median(lengths[::2]) - np.median(lengths[1::2]))
    return bool(alternation < _LEAST_STEP and high - low < 2 * _LEAST_STEP)


def _every_other_is_numbered(strip: Array, places: Array, tip: float) -> bool:
    """Some rulers tell wholes from halves only by a numeral, beyond the tick's `tip`."""
    beyond = (_HEIGHTS - tip) * np.sign(tip)
    rows = strip[(beyond > 0.5) & (beyond < _NUMERAL_HEIGHT)]
    if len(places) < 4 or not len(rows):
        return False
    reach = _NUMERAL_WIDTH * SAMPLES
    columns = places * SAMPLES + SAMPLES // 2
    ink = [rows[:, max(0, at - reach) : at + reach].std(axis=1).mean() for at in columns]
    bare, numbered = sorted((ink[::2], ink[1::2]), key=lambda each: float(np.median(each)))
    return bool(np.quantile(numbered, 0.3) > 2.5 * np.quantile(bare, 0.7) + 2)
