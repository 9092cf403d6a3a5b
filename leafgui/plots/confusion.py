"""The confusion matrix, on a page that grows with the number of species."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from leafgui.core.arrays import Array
from leafgui.core.evaluation.confusion import Confusion
from leafgui.plots.canvas import BLUE, RED, Plot, PlotColours, shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CELL_IN, _MARGIN_IN, _SIDE_IN = 0.16, 2.2, (5.5, 24)
_FAINTEST = 0.2
_LEAST_COUNT_PT = 4


def confusion_plot(confusion: Confusion, title: str) -> Plot:
    side = float(np.clip(_MARGIN_IN + _CELL_IN * len(confusion.counts), *_SIDE_IN))
    return Plot(partial(_draw, confusion, title), (side, side))


def cell_colours(confusion: Confusion) -> Array:
    """RGBA bytes: blue if right and red if wrong, the stronger the greater the share."""
    right, wrong = (list(bytes.fromhex(colour[1:])) for colour in (BLUE, RED))
    hues = np.where(np.eye(len(confusion.counts), dtype=bool)[..., None], right, wrong)
    strengths = (_FAINTEST + (1 - _FAINTEST) * confusion.shares) * (confusion.counts > 0)
    return np.dstack([hues, 255 * strengths]).astype(np.uint8)


def _draw(confusion: Confusion, title: str, figure: "Figure", _: PlotColours) -> None:
    axes = figure.add_subplot()
    names = [shortened(name) for name in confusion.leaves.names]
    points = min(9, 0.62 * 72 * (figure.get_figwidth() - _MARGIN_IN) / len(names))
    axes.imshow(cell_colours(confusion), interpolation="none")
    axes.set_xticks(range(len(names)), names, rotation=90, style="italic", size=points)
    axes.set_yticks(range(len(names)), names, style="italic", size=points)
    axes.tick_params(length=0)
    axes.set(xlabel="Taken for", ylabel="True species")
    axes.set_title(f"{title}: answers over all splits")
    axes.grid()
    axes.set_axisbelow(True)
    axes.images[0].set_zorder(1)
    if points >= _LEAST_COUNT_PT:
        for truth, answer in np.argwhere(confusion.counts).tolist():
            count = str(confusion.counts[truth, answer])
            text = axes.text(answer, truth, count, ha="center", va="center", size=0.8 * points)
            text.set_in_layout(False)
