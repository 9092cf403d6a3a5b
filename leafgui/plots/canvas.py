"""From a plot to pixels or to a file's bytes. Matplotlib is imported only then."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from leafgui import OUTPUT_MARK
from leafgui.core.arrays import RGB

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PINK, RED = "#3a9ad9", "#e69f00", "#009e73", "#cc79a7", "#d55e00"

_SCREEN_DPI, _PRINT_DPI = 96, 200
_drawing = Lock()  # Matplotlib's settings are global.


@dataclass(frozen=True)
class PlotColours:
    ink: str = "#1a1a1a"
    paper: str = "#ffffff"


@dataclass(frozen=True)
class Plot:
    """How to fill a figure, and the size that suits it on paper."""

    draw: Callable[["Figure", PlotColours], None]
    size_in: tuple[float, float]


def encoded(plot: Plot, file_format: str) -> bytes:
    """Dark on white, whatever the window's theme."""
    return _saved(plot, PlotColours(), plot.size_in, _PRINT_DPI, file_format)


def rendered(plot: Plot, look: PlotColours, size_px: tuple[int, int], density: float) -> RGB:
    """`density` is the screen's pixels to each one of `size_px`."""
    dpi = _SCREEN_DPI * density
    width, height = (round(side * density) for side in size_px)
    # Agg rounds sizes down.
    data = _saved(plot, look, ((width + 0.01) / dpi, (height + 0.01) / dpi), dpi, "rgba")
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)[..., :3]


@contextmanager
def styled(look: PlotColours, also: Mapping[str, object] | None = None) -> Iterator[None]:
    """Make and save every figure within this, or it may take another thread's settings."""
    from matplotlib import rc_context

    with _drawing, rc_context(_settings(look) | dict(also or {})):
        yield


def _saved(
    plot: Plot, look: PlotColours, size_in: tuple[float, float], dpi: float, file_format: str
) -> bytes:
    from matplotlib.figure import Figure

    with styled(look), BytesIO() as file:
        figure = Figure(size_in, dpi, layout="constrained")
        plot.draw(figure, look)
        metadata = None if file_format == "rgba" else {"Creator": OUTPUT_MARK}
        figure.savefig(file, format=file_format, dpi=dpi, metadata=metadata)
        return file.getvalue()


def _settings(look: PlotColours) -> Any:
    inked = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
    return {
        **dict.fromkeys((*inked, "grid.color"), look.ink),
        **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), look.paper),
        "font.size": 9,
        "grid.alpha": 0.12,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "savefig.bbox": "standard",
        # Names are text: never formulas, and still editable in a saved drawing.
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,
    }


def shortened(name: str, most: int = 32) -> str:
    """A name on one line, short enough to leave room for the plot."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= most else f"{name[: most - 9]}…{name[-8:]}"
