"""The photo sheet, drawn at its true size."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
import segno
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from leafgui import OUTPUT_MARK
from leafgui.core.arrays import Mask, Point
from leafgui.core.calibration.sheet import MARGIN_MM, MARKER_MM, SheetLayout, marker_cells
from leafgui.core.picture import MM_PER_INCH
from leafgui.plots.canvas import PlotColours, shortened, styled
from leafgui.plots.fonts import font_settings

_CHECK_MM, _CODE_MM = 100, 21
_CLEAR_MM = 6  # A marker is found only if bare paper surrounds it.
_ADVICE = "Lay the leaves flat between the markers, and keep all four in the photo."


def draw_sheets(
    file: BinaryIO, layout: SheetLayout, samples: Iterable[str | None], letters: str
) -> None:
    """A page for each sample, with its code unless it is None. Their names use these `letters`."""
    with (
        styled(PlotColours(), font_settings(letters)),
        PdfPages(file, metadata={"Title": "Photo sheet", "Creator": OUTPUT_MARK}) as pdf,
    ):
        for sample in samples:
            pdf.savefig(_page(layout, sample))


def _page(layout: SheetLayout, sample: str | None) -> Figure:
    width, height = layout.width_mm, layout.height_mm
    figure = Figure((width / MM_PER_INCH, height / MM_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for number, corners in layout.markers.items():
        _fill(axes, marker_cells(number), corners[0], MARKER_MM)

    left = MARGIN_MM + MARKER_MM + _CLEAR_MM
    axes.text(left, MARGIN_MM + 3, f"Leafgui photo sheet, {layout.title}", size=8)
    name = shortened(sample, 28) if sample else "Sample:"
    axes.text(left, MARGIN_MM + 10.5, name, size=12, weight="bold" if sample else "normal")
    axes.text(left, MARGIN_MM + 17, _ADVICE, size=7)
    if sample:
        code = np.array(segno.make_qr(sample, error="m", encoding="utf-8").matrix, bool)
        _fill(axes, code, (width - left - _CODE_MM, MARGIN_MM - 2), _CODE_MM)

    middle, y = width / 2, height - MARGIN_MM - MARKER_MM / 2
    ends = [middle - _CHECK_MM / 2, middle + _CHECK_MM / 2]
    axes.plot(ends, [y, y], "|-", color="black", lw=0.6, ms=9, mew=0.6)
    check = (
        f"This line must be {_CHECK_MM} mm long. If it is not, print again at 100% (actual size)."
    )
    axes.text(middle, y + 6, check, size=7, ha="center")
    return figure


def _fill(axes: Axes, cells: Mask, corner: Point, side_mm: float) -> None:
    """As one shape, so that no hairline shows between its cells."""
    squares = np.argwhere(cells)[:, None, ::-1] + np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    path = Path.make_compound_path_from_polys(corner + squares * side_mm / len(cells))
    axes.add_artist(PathPatch(path, facecolor="black", linewidth=0, snap=False))
