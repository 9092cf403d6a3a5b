"""Charts with labelled axes, for slides."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from leafgui.core.arrays import Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.explain.amplitudes import terms
from leafgui.gui.explain.ink import LINE, RIGHT, Ink, columns
from leafgui.gui.widgets import theme

MOST_BARS = 40
_TICK_WIDTH = 58
_TICK_SHARES = (0.06, 0.35, 1)
_LEAST_TICK_GAP = 26


def scaled_bars(
    ink: Ink, box: QRectF, title: str, values: Vector, dots: Vector | None = None
) -> QRectF:
    """Bars beside an upright axis with this title; returns where the bars went."""
    plot = box.adjusted(LINE + _TICK_WIDTH, 4, 0, 0)
    ink.painter.save()
    ink.painter.translate(box.bottomLeft())
    ink.painter.rotate(-90)
    ink.text(QRectF(0, 0, box.height(), LINE), title)
    ink.painter.restore()
    height_of = ink.bars(plot, values, dots)
    for tick in {0.0, *(_round_below(share * values.max()) for share in _TICK_SHARES)}:
        y, words = height_of(tick), _shortened(tick)
        ink.rule(QPointF(plot.left(), y), QPointF(plot.right(), y), theme.faded(ink.plain, 0.15))
        ink.text(QRectF(plot.x() - _TICK_WIDTH, y - 12, _TICK_WIDTH - 6, 24), words, 16, RIGHT)
    ink.rule(plot.topLeft(), plot.bottomLeft(), ink.plain)
    return plot


def amplitude_chart(
    ink: Ink, box: QRectF, series: Descriptor, values: Vector, dots: Vector | None = None
) -> None:
    """The first of a series' amplitudes, over their harmonics or orders."""
    term = "Harmonic" if series.key == FOURIER.key else "Order"
    room = ink.captioned(box, f"{term}: from the overall shape to finer detail")
    plot = scaled_bars(
        ink,
        room.adjusted(0, 0, 0, -LINE + 4),
        "Amplitude",
        values[:MOST_BARS],
        None if dots is None else dots[:MOST_BARS],
    )
    shown = terms(series)[:MOST_BARS]
    pitch, last = plot.width() / len(shown), -np.inf
    for number in np.unique(shown).tolist():
        x = plot.x() + pitch * (np.flatnonzero(shown == number).mean() + 0.5)
        if x - last >= _LEAST_TICK_GAP:
            ink.text(QRectF(x - 20, plot.bottom() + 2, 40, LINE - 4), str(number), 16)
            last = x


def legend(ink: Ink, box: QRectF, bars: str, dots: str, *, latin: bool = False) -> QRectF:
    """Say along the top of a box what bars and dots stand for, and return the rest of it."""
    first, second = columns(QRectF(box.x(), box.top(), box.width(), LINE))
    ink.text(first, f"Bars: {bars}", colour=ink.accent, bold=True)
    ink.text(second, f"Dots: {dots}", colour=ink.second, bold=True, italic=latin)
    return box.adjusted(0, LINE, 0, 0)


def named_bars(
    ink: Ink,
    box: QRectF,
    names: Sequence[str],
    values: Vector,
    figures: Sequence[str],
    most: float,
    best: int | None = None,
) -> None:
    """A row for each value: its name, its figure, and a bar that is longest at `most`."""
    least, pitch = min(values.min(), 0), box.height() / len(values)
    left, middle, right = columns(box, (1.1, 1.3, 5))
    unit = right.width() / max(most - least, 1e-9)
    zero = right.x() - least * unit
    for place, value in enumerate(values.tolist()):
        top, bold = box.y() + place * pitch, place == best
        for side, words in ((left, names[place]), (middle, figures[place])):
            ink.text(QRectF(side.x(), top, side.width(), pitch), words, 22, RIGHT, bold=bold)
        bar = QRectF(zero, top + 0.15 * pitch, value * unit, 0.7 * pitch).normalized()
        colour = ink.signed(value)
        ink.painter.fillRect(bar, colour if best in (None, place) else theme.faded(colour, 0.5))
    ink.rule(QPointF(zero, box.top()), QPointF(zero, box.bottom()), ink.plain)


def _shortened(value: float) -> str:
    unit, suffix = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / unit:g}{suffix}"


def _round_below(value: float) -> float:
    """Cut to its first digit."""
    decade = 10 ** np.floor(np.log10(max(value, 1e-9)))
    return float(value // decade * decade)
