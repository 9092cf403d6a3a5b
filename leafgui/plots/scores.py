"""Table 1 as dots with their intervals."""

from collections.abc import Mapping, Sequence
from functools import partial
from textwrap import fill
from typing import TYPE_CHECKING

import numpy as np

from leafgui.core.evaluation.leaves import Clues
from leafgui.core.evaluation.scores import Score, wilson
from leafgui.plots.canvas import BLUE, GREEN, ORANGE, PINK, Plot, PlotColours

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARKS = dict(zip(Clues, ((BLUE, "o"), (ORANGE, "s"), (GREEN, "D"), (PINK, "^")), strict=True))
_DODGE = 0.19
_CAPTION_LETTERS = 125


def scores_plot(scores: Mapping[str, Mapping[Clues, Score]], caption: Sequence[str]) -> Plot:
    """`scores` is by each descriptor's title."""
    return Plot(partial(_draw, scores, caption), (8, 2 + 0.42 * len(scores)))


def _draw(
    scores: Mapping[str, Mapping[Clues, Score]],
    caption: Sequence[str],
    figure: "Figure",
    _: PlotColours,
) -> None:
    axes = figure.add_subplot()
    shown = [clues for clues in Clues if any(clues in row for row in scores.values())]
    for number, clues in enumerate(shown):
        rows = {y: row[clues] for y, row in enumerate(scores.values()) if clues in row}
        shares = 100 * np.array([score.top1 for score in rows.values()])
        limits = 100 * np.array([wilson(score.top1, score.tested) for score in rows.values()])
        heights = np.array(list(rows)) + _DODGE * (number - (len(shown) - 1) / 2)
        colour, marker = _MARKS[clues]
        axes.hlines(heights, limits[:, 0], limits[:, 1], colour, linewidth=1.2)
        axes.plot(shares, heights, marker, color=colour, ms=4.5, label=clues.words, clip_on=False)
    axes.set_yticks(range(len(scores)), list(scores))
    axes.set_yticks(np.arange(len(scores)) - 0.5, minor=True)
    axes.tick_params(axis="y", which="both", length=0)
    axes.set(
        xlim=(0, 100),
        ylim=(len(scores) - 0.5, -0.5),
        xlabel="First guess right (top-1), in percent",
    )
    axes.grid(axis="x")
    axes.grid(axis="y", which="minor")
    figure.legend(loc="outside upper right", ncols=2, handletextpad=0.1, columnspacing=1)
    if caption:
        lines = "\n".join(fill(line, _CAPTION_LETTERS) for line in caption)
        figure.supxlabel(lines, x=0.01, ha="left", fontsize=7.5)
