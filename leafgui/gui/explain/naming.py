"""The steps from a leaf's boundary to its name."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage

from leafgui.core.arrays import Points
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.explain.turning import plotted
from leafgui.core.geometry.outline import centroid, resample
from leafgui.core.geometry.pose import axis_angle, standardised
from leafgui.gui.explain.ink import LINE, Ink, columns, fitted, placing, polygon
from leafgui.gui.explain.slide import Slide, Subject
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.storage.species.tables import look_up
from leafgui.workflows.wording import figure, verdict_words

_POINTS = 1200
_CARD_PX = 500
_MOST_CARDS = 4


def pose(subject: Subject) -> Slide:
    outline = subject.leaf.cutout.outline
    sides = [
        ("As it lies", *_with_axis(outline - centroid(outline), axis_angle(outline))),
        ("In the standard pose", *_with_axis(standardised(outline), 0)),
    ]
    drawn = [(title, polygon(line), polygon(axis)) for title, line, axis in sides]

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        for side, (title, line, axis) in zip(columns(box), drawn, strict=True):
            room = ink.captioned(side, title).adjusted(6, 6, -6, -6)
            place = placing(line.boundingRect().united(axis.boundingRect()), room)
            ink.fill(place.map(line), theme.faded(ink.accent, 0.15))
            ink.line(place.map(line), ink.accent)
            ink.line(place.map(axis), ink.second, 2)
            ink.dot(place.map(QPointF()), ink.second)

    return Slide(
        "To compare leaves fairly, centre each one, lay it level and make it a standard size.",
        draw,
        "The dot is where the leaf would balance, and the line is the way it stretches most.",
    )


def _with_axis(centred: Points, angle: float) -> tuple[Points, Points]:
    direction = np.array([np.cos(angle), np.sin(angle)])
    along = centred @ direction
    return resample(centred, _POINTS), 1.1 * np.outer([along.min(), along.max()], direction)


def numbers(subject: Subject) -> Slide:
    by_looks, cutout = subject.descriptor.needs_colour, subject.leaf.cutout
    descriptor = FOURIER if by_looks else subject.descriptor
    values, count = plotted(descriptor, cutout), len(descriptor.describe(cutout))
    line = polygon(resample(cutout.standing_outline(), _POINTS))
    share = "its" if len(values) == count else f"{len(values)} of its"

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box, (1, 3))
        shape = placing(line.boundingRect(), ink.captioned(left, "The shape")).map(line)
        ink.fill(shape, theme.faded(ink.accent, 0.15))
        ink.line(shape, ink.accent, 2)
        ink.bars(
            ink.captioned(
                right, f"One bar for each of {share} {count:,} numbers (low bars are stretched)"
            ),
            values,
        )

    instead = f" Your search uses {subject.descriptor.title} instead, which sees colour and veins."
    return Slide(
        "The shape becomes a list of numbers, called a descriptor: the leaf’s fingerprint.",
        draw,
        f"{descriptor.title}. {descriptor.summary}{instead if by_looks else ''}",
    )


def nearest(subject: Subject) -> Slide:
    answer, identifier = subject.answer, subject.identifier
    assert answer
    assert identifier
    if not answer.matches:
        return Slide("There is no known leaf of this type to compare it with.")
    shown = answer.matches[:_MOST_CARDS]
    known = identifier.references
    ours = cutout_image(subject.leaf.pressed, _CARD_PX)
    cards = [
        (match, look_up(match.species), cutout_image(known[match.row], _CARD_PX, known))
        for match in shown
    ]

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        first, *others = columns(box, [1] * (_MOST_CARDS + 1))
        ink.text(_card(ink, first, ours, ink.second), "Our leaf", 22, bold=True)
        for side, (match, species, image) in zip(others, cards, strict=False):
            line = _card(ink, side, image, ink.accent if side is others[0] else ink.faint)
            ink.text(line, figure(match), 26, colour=ink.accent, bold=True)
            line = QRectF(line.x(), line.bottom(), line.width(), 1.7 * LINE)
            ink.text(line, match.species, 18, italic=True)
            ink.text(line.translated(0, line.height()), species.common_name, 18)

    figures = (
        "Each figure is a distance: the smaller, the more alike."
        if answer.matches[0].probability is None
        else "Each figure is the chance that this is the species."
    )
    if any(identifier.references[match.row].collection is None for match in shown):
        figures += "\nThe guide keeps no pictures, so its leaves are typical outlines."
    return Slide(
        "The known leaves whose numbers are nearest to ours are the best guesses at its name.",
        draw,
        f"Leafgui says: {verdict_words(answer)}. {figures}",
    )


def _card(ink: Ink, box: QRectF, image: QImage, edge: QColor) -> QRectF:
    """A leaf on white, above room for its name; returns the first line of that room."""
    card = fitted(box.adjusted(0, 0, 0, -5 * LINE), QSizeF(4, 5))
    ink.painter.fillRect(card, QColor("white"))
    ink.painter.drawImage(fitted(card.adjusted(8, 8, -8, -8), image.size().toSizeF()), image)
    ink.frame(card, edge, 3)
    return QRectF(box.x(), card.bottom() + 6, box.width(), 1.4 * LINE)
