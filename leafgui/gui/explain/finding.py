"""The steps from a picture to a leaf's boundary."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor

from leafgui.core.arrays import Array
from leafgui.core.geometry.outline import resample
from leafgui.core.parameters import values_of
from leafgui.core.segmentation.threshold import THRESHOLD, border, otsu
from leafgui.core.work.recipe import METHODS
from leafgui.gui.explain.charts import scaled_bars
from leafgui.gui.explain.ink import (
    LEFT,
    LINE,
    RIGHT,
    Handle,
    Ink,
    columns,
    fitted,
    placing,
    polygon,
)
from leafgui.gui.explain.slide import Draw, Slide, Subject, image_of
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.widgets import theme

_COLOUR_PATCH_PX, _GREY_PATCH_PX = 15, 7
_LEVELS = 256
_BOUNDARY_POINTS = 1500


def picture(subject: Subject, _: Trial) -> Slide:
    width, height = subject.picture.width, subject.picture.height
    return Slide(
        "To a computer, a picture is only a grid of tiny coloured squares, called pixels.",
        _magnified(subject, subject.picture.rgb, _COLOUR_PATCH_PX, "The whole picture"),
        f"This one is {width:,} pixels wide and {height:,} high: {width * height:,} in all.",
    )


def grey(subject: Subject, _: Trial) -> Slide:
    return Slide(
        "Take the colour away, and each pixel is one number, from 0 for black to 255 for white.",
        _magnified(subject, subject.picture.grey, _GREY_PATCH_PX, "The picture in grey"),
    )


def _magnified(subject: Subject, pixels: Array, side_px: int, title: str) -> Draw:
    """A picture beside some pixels of the leaf's edge; grey ones show their numbers."""
    page, size = image_of(pixels), np.array(pixels.shape[1::-1])
    edge = resample(subject.leaf.blade.outline, 8)[1].round().astype(int)
    x, y = np.clip(edge - side_px // 2, 0, np.maximum(size - side_px, 0)).tolist()
    patch = np.atleast_3d(pixels[y : y + side_px, x : x + side_px])

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box)
        shown = ink.image(ink.captioned(left, title), page)
        grid = fitted(ink.captioned(right, "A few pixels at our leaf’s edge"), QSizeF(1, 1))
        side = grid.width() / side_px
        for row, place in np.ndindex(patch.shape[:2]):
            cell = QRectF(grid.x() + place * side, grid.y() + row * side, side, side)
            colour = QColor(*np.broadcast_to(patch[row, place], 3).tolist())
            ink.painter.fillRect(cell.adjusted(0.5, 0.5, -0.5, -0.5), colour)
            if pixels.ndim == 2:
                level = colour.red()
                ink.text(cell, str(level), 18, colour=QColor("white" if level < 120 else "black"))
        spot = placing(QRectF(0, 0, *size), shown).map(QPointF(x + side_px / 2, y + side_px / 2))
        ink.rule(spot, QPointF(grid.left(), grid.center().y()), ink.second, 2)
        ink.dot(spot, ink.second)
        ink.frame(grid, ink.second, 3)

    return draw


def threshold(subject: Subject, trial: Trial) -> Slide:
    levels, recipe = subject.picture.grey, subject.recipe
    in_use = recipe.method == THRESHOLD.key
    settings = values_of(recipe.parameters if in_use else THRESHOLD.parameters)
    counts = cv2.calcHist([levels], [0], None, [_LEVELS], (0, _LEVELS)).ravel()
    best = otsu(counts)[0]
    level = next(int(each) for each in (trial.level, settings["level"], best) if each is not None)
    is_dark = np.mean(border(levels) > best) >= 0.5
    parted = image_of(levels <= level if is_dark else levels > level)
    words = f"The mask: white where the picture is {'darker' if is_dark else 'lighter'}"

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box, (6, 5))
        room = ink.captioned(left, "Grey, from 0 for black to 255 for white")
        plot = scaled_bars(ink, room.adjusted(0, LINE, 0, -20), "Pixels", counts)
        ink.handles.append(
            Handle(
                plot.adjusted(0, -LINE, 0, 20),
                Knob.LEVEL,
                lambda path: min(int(path[-1][0] * _LEVELS), _LEVELS - 1),
                Qt.CursorShape.SplitHCursor,
            )
        )
        pitch = plot.width() / _LEVELS
        for shade in range(_LEVELS):
            swatch = QRectF(plot.x() + shade * pitch, plot.bottom() + 4, pitch + 1, 16)
            ink.painter.fillRect(swatch, QColor(shade, shade, shade))
        ink.frame(QRectF(plot.x(), plot.bottom() + 4, plot.width() + 1, 16), ink.faint, 1)
        x = plot.x() + (level + 1) * pitch
        ink.rule(QPointF(x, left.top()), QPointF(x, plot.bottom() + 20), ink.second, 4)
        ink.dot(QPointF(x, plot.center().y()), ink.second, 11)
        start, align = (x + 10, LEFT) if level < _LEVELS / 2 else (x - 210, RIGHT)
        tag = QRectF(start, left.top(), 200, LINE)
        ink.text(tag, f"Threshold: {level}", 20, align, ink.second, bold=True)
        ink.image(ink.captioned(right, words), parted)

    return Slide(
        "Count the pixels of each grey, then draw a line that parts the dark ones from the light.",
        draw,
        f"Drag the line, and watch the mask. Otsu’s rule, which Suk, Flusser and Novotný use,"
        f" puts it at {best}."
        + (
            ""
            if in_use
            else "\nA threshold is the simpler way: Leafgui parted this picture by the method"
            f" “{METHODS[recipe.method].title}”."
        ),
        picked={Knob.LEVEL: level},
    )


def mask(subject: Subject, _: Trial) -> Slide:
    tissue = subject.leaf.tissue
    before, after = image_of(subject.close_up_rgb), image_of(tissue.within(subject.close_up))

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box)
        ink.image(ink.captioned(left, "Our leaf"), before)
        ink.image(ink.captioned(right, f"Its mask: {tissue.area_px:,} white pixels"), after)

    corrected = ", with your corrections" if subject.recipe.corrections else ""
    return Slide(
        "The mask answers one question for every pixel: white is this leaf, and black is not.",
        draw,
        f"It was found by the method “{METHODS[subject.recipe.method].title}”{corrected}."
        " What you tried in the steps before does not change it.",
    )


def boundary(subject: Subject, _: Trial) -> Slide:
    leaf = subject.leaf
    before = image_of(leaf.tissue.within(subject.close_up))
    line = polygon(resample(leaf.blade.outline, _BOUNDARY_POINTS) + 0.5)
    close_up = QRectF(*subject.close_up)

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box)
        shown = ink.image(ink.captioned(left, "Round the mask"), before)
        ink.line(placing(close_up, shown).map(line), theme.LEAF)
        ink.line(placing(close_up, ink.captioned(right, "The boundary")).map(line), ink.accent)

    return Slide(
        "Walk once round the edge of the leaf, and keep only the path: that is its boundary.",
        draw,
        "The stalk is left out, because it bends and breaks." if leaf.stalk else "",
    )
