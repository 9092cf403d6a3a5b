"""The map of shapes, with the outlines that its axes stand for."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from leafgui.core.evaluation.shape_map import ShapeMap
from leafgui.core.ordering import natural_key
from leafgui.plots.canvas import BLUE, GREEN, ORANGE, PINK, RED, Plot, PlotColours, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_OUTLINES = 7, 5
_OUTLINE_PT = 46
_STRIP_IN = 0.75
MOST_MARKED = 10


def shape_map_plot(shapes: ShapeMap, marked: Sequence[str] = ()) -> Plot:
    """With no species `marked`, those that lie farthest apart are."""
    return Plot(partial(_draw, shapes, marked), (10, 6.5))


def _draw(shapes: ShapeMap, marked: Sequence[str], figure: "Figure", look: PlotColours) -> None:
    width, height = figure.get_size_inches()
    grid = figure.add_gridspec(
        2, 2, width_ratios=(_STRIP_IN, width - 3), height_ratios=(height - 1.5, _STRIP_IN)
    )
    axes = figure.add_subplot(grid[0, 1])
    xs, ys = shapes.places.T
    axes.scatter(xs, ys, s=9, color=look.ink, alpha=0.25, linewidths=0)
    species = np.array(shapes.species)
    names = marked[:MOST_MARKED] or _far_apart(shapes)
    marks = zip(cycle((BLUE, ORANGE, GREEN, PINK, RED)), "osD^vP*X<>", strict=False)
    dots = [
        axes.scatter(xs[species == name], ys[species == name], s=26, color=colour, marker=marker)
        for name, (colour, marker) in zip(names, marks, strict=False)
    ]
    labels = list(map(shortened, names))
    figure.legend(dots, labels, loc="outside right upper", prop={"style": "italic"})
    axes.grid()
    strips = (
        figure.add_subplot(grid[1, 1], sharex=axes),
        figure.add_subplot(grid[0, 0], sharey=axes),
    )
    for number, strip in enumerate(strips):
        _draw_outlines(shapes, number, strip, look)
    axes.margins(0.09)


def _draw_outlines(shapes: ShapeMap, number: int, strip: "Axes", look: PlotColours) -> None:
    """The mean shape, moved along one axis alone."""
    from matplotlib.path import Path

    along, stops = np.eye(2)[number], shapes.places[:, number]
    for stop in np.linspace(stops.min(), stops.max(), _OUTLINES[number]):
        outline = shapes.outline_at(stop * along) * (1, -1)
        marker = Path(np.vstack([outline, outline[:1]]), closed=True)
        colours = {"markerfacecolor": (GREEN, 0.35), "markeredgecolor": look.ink}
        (line,) = strip.plot(*(stop * along), marker=marker, ms=_OUTLINE_PT, mew=0.7, clip_on=False)
        line.set(in_layout=False, **colours)
    title = f"Component {number + 1}: {shapes.shares[number]:.0%} of the variance"
    strip.set(**{"ylabel" if number else "xlabel": title}, frame_on=False)
    strip.tick_params(left=False, bottom=False, labelleft=False, labelbottom=False)


def _far_apart(shapes: ShapeMap) -> list[str]:
    """Each next species is the one farthest from the centre and from those before it."""
    names, places = np.unique(shapes.species, return_inverse=True)
    centres = np.array([shapes.places[places == n].mean(axis=0) for n in range(len(names))])
    room, chosen = np.hypot(*centres.T), []
    for _ in range(min(len(names), MOST_MARKED)):
        chosen.append(farthest := room.argmax())
        room = np.minimum(room, np.hypot(*(centres - centres[farthest]).T))
        room[farthest] = -1
    return sorted(names[chosen].tolist(), key=natural_key)
