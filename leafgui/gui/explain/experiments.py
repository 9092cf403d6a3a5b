"""The steps to play with: grow a region, rebuild the leaf, turn it."""

from functools import lru_cache
from operator import itemgetter

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor

from leafgui.core.arrays import Array, Points
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import polynomial
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.zernike import ZERNIKE
from leafgui.core.explain.amplitudes import Gap
from leafgui.core.explain.rebuilding import by_harmonics, by_polynomials, by_zernike
from leafgui.core.explain.spreading import arrivals, fitting_tolerance
from leafgui.core.explain.turning import turned
from leafgui.core.geometry.outline import as_complex, as_points, resample
from leafgui.core.geometry.pose import axis_angle, standardised
from leafgui.core.parameters import values_of
from leafgui.core.picture import shrink
from leafgui.core.segmentation.growing import REGION_GROWING, WORKING_PX
from leafgui.gui.explain.charts import MOST_BARS, amplitude_chart, legend
from leafgui.gui.explain.ink import LINE, Handle, Ink, columns, fitted, placing, polygon
from leafgui.gui.explain.slide import Slide, Subject, cut_out, image_of, with_alpha
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.widgets import theme

LARGEST_PERCENT = 150

_RECURRENCES = {
    polynomial.LEGENDRE.key: polynomial.legendre,
    polynomial.CHEBYSHEV1.key: polynomial.chebyshev1,
    polynomial.CHEBYSHEV2.key: polynomial.chebyshev2,
}
_GROWING_FRAMES = 120
_MOST_TERMS, _MOST_ZERNIKE_ORDER = 100, 50
_DISC_PX, _DISC_FILL = 160, 0.92
_POINTS = 1000
_TURNED_PX = 900
_SMALL_CHANGE = 0.1


def grow(subject: Subject, trial: Trial) -> Slide:
    recipe, (left, top, width, height) = subject.recipe, subject.close_up
    in_use = recipe.method == REGION_GROWING.key
    settings = values_of(recipe.parameters if in_use else REGION_GROWING.parameters)
    rgb = shrink(subject.close_up_rgb, WORKING_PX)
    inner_point = np.subtract(subject.leaf.tissue.inner_point, (left, top)) / (width, height)
    size = np.array(rgb.shape[1::-1])
    inner, (x, y) = (
        np.minimum(np.multiply(share, size).astype(int), size - 1).tolist()
        for share in (inner_point, trial.seed or inner_point)
    )
    channels = str(settings["channels"])
    tolerance = trial.tolerance or (int(settings["tolerance"] or 0) if in_use else 0)
    if not tolerance:
        mask = shrink(subject.leaf.tissue.within(subject.close_up) * np.uint8(255), WORKING_PX)
        tolerance = fitting_tolerance(rgb, tuple(inner), channels, mask > 127)
    note = "Click to move the seed. The tolerance is how different a pixel may be and still join."
    if not in_use:
        note += "\nRegion growing is another way to find a leaf, not the one used for this picture."
    steps = arrivals(rgb, (x, y), channels, tolerance)
    joins = np.ceil(steps * (_GROWING_FRAMES - 1) / max(steps.max(), 1))
    joins = np.where(steps < 0, _GROWING_FRAMES, joins).astype(np.uint8)
    counts = np.bincount(joins.ravel(), minlength=_GROWING_FRAMES).cumsum()
    photo = image_of(subject.close_up_rgb)

    def draw(ink: Ink, box: QRectF, frame: int) -> None:
        tints = np.zeros((_GROWING_FRAMES + 1, 4), np.uint8)
        tints[: frame + 1] = _rgba(theme.faded(theme.LEAF, 0.75))
        if frame < _GROWING_FRAMES - 1:
            tints[max(frame - 1, 0) : frame + 1] = _rgba(theme.SELECTED)
        room = _counted(ink, box, "Tolerance", tolerance)
        words = f"Pixels grown from the seed: {counts[frame]:,}"
        shown = ink.image(ink.captioned(room, words), photo)
        ink.painter.drawImage(shown, with_alpha(tints.take(joins, axis=0)))
        seed = placing(QRectF(0, 0, *rgb.shape[1::-1]), shown).map(QPointF(x + 0.5, y + 0.5))
        ink.dot(seed, theme.STALK, 9)
        ink.handles.append(Handle(shown, Knob.SEED, itemgetter(-1), Qt.CursorShape.CrossCursor))

    return Slide(
        "Start at one pixel, and keep adding neighbours that look like the region so far.",
        draw,
        note,
        _GROWING_FRAMES,
        plays=True,
        picked={Knob.TOLERANCE: tolerance},
    )


def rebuild(subject: Subject, trial: Trial) -> Slide:
    cutout, key = subject.leaf.cutout, trial.series
    outline = standardised(cutout.outline)
    stand = cutout.axis.turn_upright * np.exp(1j * axis_angle(cutout.outline))
    standing = as_points(as_complex(outline) * stand)
    if key == ZERNIKE.key:
        return _rebuilt_in_disc(standing * _DISC_FILL / np.linalg.norm(standing, axis=1).max())
    if key == FOURIER.key:
        curves, term = by_harmonics(outline, _MOST_TERMS), "Harmonics"
        sentence = "Add circles turning on circles: the first give the shape, the last the teeth."
    else:
        curves, term = by_polynomials(_RECURRENCES[key], outline, _MOST_TERMS), "Order"
        sentence = "Start with a straight line, and add ever wigglier curves until it is the leaf."
    # The series are those of the standard pose, and only their drawing is stood up.
    curves = curves * stand
    real = polygon(resample(standing, _POINTS))

    def draw(ink: Ink, box: QRectF, frame: int) -> None:
        room = _counted(ink, box, term, frame + 1)
        place = placing(real.boundingRect(), room.adjusted(30, 20, -30, -20))
        ink.fill(place.map(real), theme.faded(ink.plain, 0.14))
        ink.line(place.map(polygon(as_points(curves[frame]), closed=False)), ink.accent, 4)

    note = "The grey shape is the real leaf. The line is drawn from the numbers alone."
    return Slide(sentence, draw, note, _MOST_TERMS)


def _rebuilt_in_disc(outline: Points) -> Slide:
    pictures = by_zernike(outline, _MOST_ZERNIKE_ORDER, _DISC_PX)
    # The power keeps the ripples beside the outline faint.
    strengths = (pictures.clip(0) / pictures.max(axis=(1, 2), keepdims=True)) ** 1.5
    opacities = (255 * np.minimum(1.5 * strengths, 1)).astype(np.uint8)
    real = polygon(resample(outline, _POINTS))

    def draw(ink: Ink, box: QRectF, frame: int) -> None:
        sides = columns(_counted(ink, box, "Order", frame + 1))
        titles = "From the numbers alone", "The real outline"
        rebuilt, original = (
            fitted(ink.captioned(side, title), QSizeF(1, 1))
            for side, title in zip(sides, titles, strict=True)
        )
        rgba = np.tile(_rgba(ink.accent), (_DISC_PX, _DISC_PX, 1))
        rgba[..., 3] = opacities[frame]
        ink.painter.drawImage(rebuilt, with_alpha(rgba))
        ink.line(placing(QRectF(-1, -1, 2, 2), original).map(real), ink.plain, 2)
        for disc in (rebuilt, original):
            ink.ring(disc)

    return Slide(
        "Add patterns of rings and spokes, ever finer, until the outline comes into focus.",
        draw,
        "Zernike moments say where in a disc the outline lies, so they give back a picture.",
        _MOST_ZERNIKE_ORDER,
    )


def turn(subject: Subject, trial: Trial) -> Slide:
    cutout, series = _standing(subject.leaf.cutout), DESCRIPTORS[trial.series]
    moved = turned(cutout, trial.degrees, trial.percent / 100)
    gap = Gap.between(series, series.describe(moved), series.describe(cutout))
    before, after = gap.theirs[:MOST_BARS], gap.ours[:MOST_BARS]
    change = np.linalg.norm(after - before) / np.linalg.norm(before)
    image = cut_out(moved)
    (x, y), radius = cv2.minEnclosingCircle(moved.outline.astype(np.float32))
    reach = radius * LARGEST_PERCENT / trial.percent
    around = QRectF(x - reach, y - reach, 2 * reach, 2 * reach)
    line = polygon(resample(moved.outline, _POINTS) + 0.5)

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box, (2, 3))
        words = f"Turned {trial.degrees}°, at {trial.percent}% size"
        place = placing(around, ink.captioned(left, words))
        ink.painter.drawImage(place.mapRect(QRectF(0, 0, *moved.mask.shape[::-1])), image)
        ink.line(place.map(line), ink.second, 2)
        plot = ink.captioned(right, f"These numbers moved by {change:.1%}", ink.second)
        amplitude_chart(
            ink, legend(ink, plot, "the leaf as it was", "the leaf now"), series, before, after
        )

    return Slide(
        "Turn the leaf or change its size: every pixel moves, but its numbers hardly do.",
        draw,
        "Each time, the leaf is redrawn, traced and measured anew. Its pixels cause small changes."
        if change < _SMALL_CHANGE
        else "Here they moved more than usual: redrawn in new pixels, a ragged edge or a thin part "
        "can come out differently.",
    )


@lru_cache(maxsize=1)
def _standing(cutout: Cutout) -> Cutout:
    """On its base, and small enough to be turned and traced while a slider moves."""
    degrees = float(np.angle(cutout.axis.turn_upright, deg=True))
    return turned(cutout, degrees, min(1, _TURNED_PX / max(cutout.mask.shape)))


def _counted(ink: Ink, box: QRectF, term: str, count: int) -> QRectF:
    """Write a large number at the side of a box, and return the rest of it."""
    side, rest = columns(box, (1, 5))
    number = QRectF(side.x(), side.center().y() - 40, side.width(), 100)
    ink.text(QRectF(side.x(), number.top() - LINE, side.width(), 1.2 * LINE), term, 24)
    ink.text(number, str(count), 72, colour=ink.accent, bold=True)
    return rest


def _rgba(colour: QColor) -> Array:
    return np.array([colour.red(), colour.green(), colour.blue(), colour.alpha()], np.uint8)
