"""Following a row of evenly spaced ticks, which perspective may crowd towards one end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log2

import cv2
import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.calibration.stripes import Stripes
from leafgui.core.picture import Picture

SAMPLES = 8  # From one tick to the next, in a strip.
_BLOCK = 4  # Ticks whose place is measured together.
_WAVE = np.exp(-2j * np.pi * np.arange(_BLOCK * SAMPLES) / SAMPLES)
_HEIGHTS = np.arange(-4, 4.01, 0.25)
_RULER_HEIGHTS = np.arange(-36, 36, 0.1)
_SHARES, _SHIFTS = np.linspace(-1, 2, 13), np.arange(-1.2, 1.2, 0.04)
_REACHES = (8, 12, 24, 48, 96, 192, 384, 384)  # In ticks, to either side.
_LEAST_PITCH_PX = 4  # In the copy that is sampled, if the picture has as many.
_FAINT = 0.35
_LEAST_BLOCKS, _LEAST_BLOCKS_FOR_PERSPECTIVE = 4, 6
_MOST_SCATTER = 0.1  # Of the distance between ticks.


@dataclass(frozen=True, eq=False)
class TickRow:
    """Ticks numbered from `first` to `last`, along a line through `origin` in the picture.

    With s along the line and t across it, both in units of `pitch_px`, the tick at a point is
    number (a s + b t + c) / (g s + h t + 1): evenly spaced lines as any camera sees them.
    `terms` holds a, b, c, g and h, and `errors` their standard errors. Whole numbers are dark.
    """

    origin: Vector
    direction: Vector
    pitch_px: float
    terms: Vector
    errors: Vector
    first: int = 0
    last: int = 0

    @property
    def axes(self) -> Array:
        """(2, 2): a step of one in s, and in t, in pixels."""
        x, y = self.direction
        return np.multiply(self.pitch_px, [[x, y], [-y, x]])

    def points(self, numbers: Array, heights: Array) -> Points:
        """Where the ticks of these numbers are at these heights t. The two are broadcast."""
        a, b, c, g, h = self.terms
        along = (numbers * (h * heights + 1) - b * heights - c) / (a - numbers * g)
        places = np.stack(np.broadcast_arrays(along, heights), axis=-1)
        return np.asarray(self.origin + places @ self.axes)

    @property
    def ends(self) -> Points:
        return self.points(np.array([self.first, self.last]), np.zeros(2))

    def leaning(self, leans: Vector, weights: Vector) -> "TickRow":
        """With b and h mended by how far each tick still leans in this row's strip."""
        numbers = np.arange(self.first, self.last + 1)
        leans = leans / (1 - numbers * self.terms[3] / self.terms[0])
        design = np.column_stack([-np.ones(len(numbers)), numbers])
        changes, errors, _ = _robust_fit(design, leans, weights / weights.mean(), scaled=True)
        terms, known = self.terms.copy(), self.errors.copy()
        terms[[1, 4]] += changes
        known[[1, 4]] = errors
        return replace(self, terms=terms, errors=known)

    def covers(self, stripes: Stripes, any_pitch: bool) -> bool:
        """Whether these are the same ticks again, or with `any_pitch` some of them."""
        (start, _), (end, _), (along, across) = (
            np.vstack([self.ends, stripes.centre]) - self.origin
        ) @ np.linalg.inv(self.axes)
        alike = any_pitch or abs(log2(np.hypot(*stripes.step) / self.pitch_px)) < 0.5
        return bool(alike and abs(across) < 5 and start - _BLOCK < along < end + _BLOCK)

    def strip(self, copies: Sequence[Picture], start: int, stop: int, heights: Vector) -> Array:
        """(heights, SAMPLES * (stop - start)) grey levels, with the ticks upright and even."""
        level = int(np.clip(log2(self.pitch_px / _LEAST_PITCH_PX), 0, len(copies) - 1))
        numbers = np.arange(start * SAMPLES, stop * SAMPLES) / SAMPLES
        places = ((self.points(numbers, heights[:, None]) + 0.5) / 2**level - 0.5).astype("f4")
        x, y = places[..., 0], places[..., 1]
        grey = copies[level].grey
        strip = cv2.remap(grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return strip.astype("f4")


def follow(copies: Sequence[Picture], stripes: Stripes) -> TickRow | None:
    """The row through some stripes, as far as it stays even. Each fit predicts twice as far."""
    pitch_px = float(np.hypot(*stripes.step))
    row = TickRow(stripes.centre, stripes.step / pitch_px, pitch_px, np.eye(5)[0], np.zeros(5))
    found = None
    for reach in _REACHES:
        if not (longer := _refitted(copies, row, reach)):
            break
        has_ended = (longer.first, longer.last) == (row.first, row.last)
        found = row = longer
        if has_ended:
            break
    return found


def thinned(copies: Sequence[Picture], row: TickRow, times: int) -> TickRow:
    """The row of one in every so many of these ticks: of those that stand out most."""
    count = (row.last - row.first) // times
    strip = row.strip(copies, row.first, row.first + count * times, np.zeros(1))
    folded = np.median(strip.reshape(count, -1), axis=0)
    folded -= np.median(folded)
    peak = np.abs(folded).argmax()
    zero = row.first + peak / SAMPLES + (times / 2 if folded[peak] > 0 else 0)
    a, b, c, g, h = row.terms
    terms = np.array([a - zero * g, b - zero * h, (c - zero) / times, g * times, h * times])
    errors = row.errors * (1, 1, 1 / times, times, times)
    return TickRow(row.origin, row.direction, row.pitch_px * times, terms, errors, 0, count - 1)


def narrowing(copies: Sequence[Picture], row: TickRow) -> float | None:
    """How fast the ruler's edges close in, as a share of what its crowding ticks foretell.

    That is 1 in perspective, 0 if it is only unevenly printed, and None if no edges show.
    """
    strip = row.strip(copies, row.first, row.last, _RULER_HEIGHTS)
    thirds = (np.gradient(np.median(part, axis=1)) for part in np.array_split(strip, 3, axis=1))
    near, _, far = (
        np.sign(edges) * np.sqrt(np.abs(edges)) for edges in thirds
    )  # Faint ones count.
    stretches = 1 + _SHARES * row.terms[3] * (row.last - row.first) * 2 / 3
    heights = stretches[:, None, None] * _RULER_HEIGHTS + _SHIFTS[:, None]
    misfits = ((np.interp(heights, _RULER_HEIGHTS, far) - near) ** 2).sum(axis=2).min(axis=1)
    return float(_SHARES[misfits.argmin()]) if misfits.min() < 0.8 * misfits.max() else None


def _refitted(copies: Sequence[Picture], row: TickRow, reach: int) -> TickRow | None:
    if abs(row.terms[3]) * reach > 0.7 * row.terms[0]:  # That far, it nears its horizon.
        return None
    # Going little beyond the known ends keeps a short row cheap.
    start, stop = max(-reach, 2 * row.first - 8), min(reach, 2 * row.last + 8)
    strip = row.strip(copies, start, stop, _HEIGHTS)
    waves = -(strip.reshape(len(_HEIGHTS), -1, len(_WAVE)) @ _WAVE)  # (heights, blocks)
    middle = -start // _BLOCK
    weights = _band(np.abs(waves), middle)
    blocks = _run(np.abs((waves * weights).sum(axis=0)) / (weights.sum(axis=0) + 1e-9), middle)
    if len(blocks) < _LEAST_BLOCKS:
        return None
    waves, weights = waves[:, blocks], weights[:, blocks]
    whole = (waves * weights).sum(axis=0)
    phases = np.unwrap(np.angle(whole)) + np.angle(waves * whole.conj())
    expected = start + _BLOCK * (blocks + 0.5)
    numbers = expected + phases / (2 * np.pi)
    numbers -= np.round(np.median(numbers - expected))
    used = weights > 0
    points = row.points(expected, _HEIGHTS[:, None])[used]
    shares = (weights / weights.sum(axis=0))[used]
    fitted = _fitted(row, points, numbers[used], shares, len(blocks))
    first, last = start + _BLOCK * int(blocks[0]), start + _BLOCK * (int(blocks[-1]) + 1)
    return fitted and replace(fitted, first=first, last=last)


def _band(strengths: Array, middle: int) -> Array:
    """Weights (heights, blocks) for the one band of ticks in each block, traced from the middle."""
    smooth = cv2.blur(strengths, (3, 3))
    weights = np.zeros_like(strengths)
    rows = np.arange(len(strengths))
    for blocks in (range(middle, strengths.shape[1]), range(middle, -1, -1)):
        near = np.ones(len(rows), bool)
        for block in blocks:
            column = smooth[:, block]
            peak = (column * near).argmax()
            parts = np.cumsum(column < 0.6 * column[peak])
            near = (parts == parts[peak]) & (column >= 0.6 * column[peak])
            weights[near, block] = strengths[near, block] ** 2 + 1e-9
    return weights


def _run(strengths: Vector, middle: int) -> Array:
    """The clear blocks on both sides of the middle, as far as two faint ones in a row."""
    clear = strengths > _FAINT * np.median(strengths[max(0, middle - 2) : middle + 2])
    parts = np.cumsum(~clear & ~np.roll(clear, 1))
    return np.flatnonzero(clear & (parts == parts[middle]))


def _fitted(
    row: TickRow, points: Points, numbers: Vector, shares: Vector, blocks: int
) -> TickRow | None:
    """The `shares` of each block's points sum to one."""
    along, across = ((points - row.origin) @ np.linalg.inv(row.axes)).T
    slope, offset = np.polyfit(along, across, 1, w=np.sqrt(shares))
    direction = np.array([1, slope]) @ row.axes
    origin = row.origin + offset * row.axes[1]
    row = replace(row, origin=origin, direction=direction / np.hypot(*direction))
    along, across = ((points - origin) @ np.linalg.inv(row.axes)).T
    design = np.column_stack(
        [along, across, np.ones_like(along), -numbers * along, -numbers * across]
    )
    count = 4 if blocks >= _LEAST_BLOCKS_FOR_PERSPECTIVE else 3
    count += blocks >= 2 * _LEAST_BLOCKS_FOR_PERSPECTIVE
    terms, errors, scatter = _robust_fit(design[:, :count], numbers, shares)
    if scatter > _MOST_SCATTER or not 0.6 < terms[0] < 1.6:
        return None
    return replace(row, terms=np.pad(terms, (0, 5 - count)), errors=np.pad(errors, (0, 5 - count)))


def _robust_fit(
    design: Array, values: Vector, weights: Vector, scaled: bool = False
) -> tuple[Vector, Vector, float]:
    """Least squares that set outliers aside: the terms, their errors, and the values' scatter.

    If `scaled`, the weights are the values' precisions, and otherwise their shares of one value.
    """
    kept = weights
    for _ in range(3):
        inverse = np.linalg.pinv(design.T * kept @ design, hermitian=True)
        terms = inverse @ (design.T * kept @ values)
        misses = np.abs(design @ terms - values) * (np.sqrt(weights) if scaled else 1)
        scatter = 1.5 * float(np.median(misses)) + 1e-3
        kept = weights / (1 + (misses / (3 * scatter)) ** 4)
    return terms, scatter * np.sqrt(np.abs(np.diag(inverse))), scatter
