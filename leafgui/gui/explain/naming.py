"""The steps from a leaf's boundary to its name."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage

from leafgui.core.arrays import Points
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.explain.amplitudes import Gap, amplitudes, nearest_rows
from leafgui.core.explain.sketching import PAD_PX, sketched_leaf
from leafgui.core.geometry.outline import centroid, resample
from leafgui.core.geometry.pose import axis_angle, standardised
from leafgui.core.recognition.references import References
from leafgui.core.recognition.verdict import Answer
from leafgui.gui.explain.charts import MOST_BARS, amplitude_chart, legend
from leafgui.gui.explain.ink import LEFT, LINE, Handle, Ink, columns, fitted, placing, polygon
from leafgui.gui.explain.slide import Slide, Subject
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.bridge import cutout_image
from leafgui.storage.guide import built_in_guide
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.answer_words import figure, verdict_words
from leafgui.workflows.identify.identify import Identifier

RIVALS = ("The nearest", "The second", "The third", "The fourth")

_POINTS = 1200
_CARD_PX = 500
_NOTHING_KNOWN = "There is no known leaf of this type to compare it with."
_MOST_CARDS, _SKETCH_CARDS = 4, 3


def pose(subject: Subject, _: Trial) -> Slide:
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


def numbers(subject: Subject, trial: Trial) -> Slide:
    series, cutout = DESCRIPTORS[trial.series], subject.leaf.cutout
    values = amplitudes(series, series.describe(cutout))
    line = polygon(resample(cutout.standing_outline(), _POINTS))

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box, (1, 3))
        shape = placing(line.boundingRect(), ink.captioned(left, "The shape")).map(line)
        ink.fill(shape, theme.faded(ink.accent, 0.15))
        ink.line(shape, ink.accent, 2)
        amplitude_chart(ink, right, series, values)

    share = "its" if len(values) <= MOST_BARS else f"the first {MOST_BARS} of its"
    return Slide(
        "The shape becomes a list of numbers, called a descriptor: the leaf’s fingerprint.",
        draw,
        f"{series.summary}\nThe bars are {share} {len(values):,} amplitudes: how much of each part"
        " there is. A phase says where.",
    )


def nearest(subject: Subject, trial: Trial) -> Slide:
    series, known, forms = DESCRIPTORS[trial.series], _known(trial.series), built_in_guide().forms
    values = series.describe(subject.leaf.cutout)
    rows = nearest_rows(series, values, known, len(RIVALS))
    gaps = [Gap.between(series, values, known.values[row]) for row in rows]
    names = [known.species[row] for row in rows]
    images = [cutout_image(forms[row], _CARD_PX) for row in rows]
    ours, gap = cutout_image(subject.leaf.pressed, _CARD_PX), gaps[trial.rival]
    parts = round(gap.in_amplitudes, 4), round(gap.in_phases, 4)
    working = "Gaps in amplitude {:.4f}  +  gaps in phase {:.4f}  =  distance {:.4f}"

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        chart, side = columns(box, (2, 1))
        foot = QRectF(chart.x(), chart.bottom() - 36, chart.width(), 36)
        ink.painter.fillRect(foot, theme.colours().accent_wash)
        ink.text(foot.adjusted(6, 4, -6, -4), working.format(*parts, sum(parts)), 19, bold=True)
        plot = legend(ink, chart.adjusted(0, 0, 0, -40), "our leaf", names[trial.rival], latin=True)
        amplitude_chart(ink, plot, series, gap.ours, gap.theirs)
        pitch = side.height() / (len(rows) + 1)
        first, *lines = (
            QRectF(side.x(), side.y() + place * pitch, side.width(), pitch - 4)
            for place in range(len(rows) + 1)
        )
        ink.text(_listed(ink, first, ours), "Our leaf", 20, LEFT, ink.accent, bold=True)
        for place, line in enumerate(lines):
            upper = _listed(ink, line, images[place])
            upper.setHeight(upper.height() / 2)
            ink.text(upper, names[place], 18, LEFT, italic=True)
            distance = round(gaps[place].in_amplitudes, 4) + round(gaps[place].in_phases, 4)
            ink.text(upper.translated(0, upper.height()), f"{distance:.4f}", 20, LEFT, bold=True)
            chosen = place == trial.rival
            ink.frame(line, ink.second if chosen else ink.faint, 3 if chosen else 1)
            ink.button(line, Knob.RIVAL, place)

    return Slide(
        "Set our numbers beside a known leaf’s. The gaps make a distance, and the nearest wins.",
        draw,
        "Click a leaf to compare with it. These are the guide’s nearest, by this descriptor alone."
        "\nThe distance is that of Suk, Flusser and Novotný, over all the numbers, without size.",
    )


@lru_cache(maxsize=1)
def _known(series: str) -> References:
    return built_in_guide().references(DESCRIPTORS[series])


def _listed(ink: Ink, line: QRectF, image: QImage) -> QRectF:
    """A leaf on white at the start of a line; returns the rest of it."""
    card = QRectF(line.x(), line.y(), line.height(), line.height())
    ink.painter.fillRect(card, QColor("white"))
    ink.painter.drawImage(fitted(card.adjusted(4, 4, -4, -4), image.size().toSizeF()), image)
    return line.adjusted(card.width() + 12, 2, -4, -2)


def name(subject: Subject, _: Trial) -> Slide:
    answer, identifier = subject.answer, subject.identifier
    assert answer
    assert identifier
    if not answer.matches:
        return Slide(_NOTHING_KNOWN)
    ours = cutout_image(subject.leaf.pressed, _CARD_PX)
    show = _guesses(identifier, answer, _MOST_CARDS)

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        first, *others = columns(box, [1] * (_MOST_CARDS + 1))
        ink.text(_card(ink, first, ours, ink.second), "Our leaf", 22, bold=True)
        show(ink, others)

    note = _in_words(answer)
    if any(identifier.references[m.row].collection is None for m in answer.matches[:_MOST_CARDS]):
        note += "\nThe guide keeps no pictures, so its leaves are typical outlines."
    elif (search := identifier.search).collection and not search.with_guide:
        note += (
            f"\nOnly “{search.collection.name}” was searched. To add the guide, see Method in"
            " Identify."
        )
    return Slide(
        "Leafgui’s own search is much the same: the nearest known leaves are its best guesses.",
        draw,
        note,
    )


def sketch(subject: Subject, trial: Trial) -> Slide:
    identifier = subject.identifier
    assert identifier
    leaf = sketched_leaf(np.array(trial.stroke))
    answer = identifier.answer(leaf.cutout) if leaf else Answer(())
    show = _guesses(identifier, answer, _SKETCH_CARDS)
    line = polygon(resample(leaf.tissue.outline, _POINTS)) if leaf else None

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, *others = columns(box, [2] + [1] * _SKETCH_CARDS)
        pad = fitted(left, QSizeF(1, 1))
        ink.frame(pad, ink.second, 3)
        ink.handles.append(Handle(pad, Knob.STROKE, tuple, Qt.CursorShape.CrossCursor, pen=True))
        if line is None:
            ink.text(pad, "Draw here", 26, colour=theme.colours().quiet)
            ink.text(
                others[0].united(others[-1]),
                "Its name will show here.",
                22,
                colour=theme.colours().quiet,
            )
            return
        shape = placing(QRectF(0, 0, PAD_PX, PAD_PX), pad).map(line)
        ink.fill(shape, theme.faded(ink.accent, 0.2))
        ink.line(shape, ink.accent, 4)
        show(ink, others)

    if answer.matches:
        best = answer.matches[0].species
        like = look_up(best).common_name or best
        note = f"Of the known leaves, it is most like {like}. Draw again to try another.\n"
        note += _in_words(answer)
    elif leaf:
        note = _NOTHING_KNOWN
    elif trial.stroke:
        note = "That line encloses too little. Go all the way round a larger leaf."
    else:
        note = (
            "Hold the button down and go round its edge in one line. The ends join when you let go."
        )
    return Slide("Your turn: draw a leaf, and see it named.", draw, note)


def _guesses(
    identifier: Identifier, answer: Answer, count: int
) -> Callable[[Ink, Sequence[QRectF]], None]:
    """Draws a card for each of the best matches, one to a box."""
    known = identifier.references
    cards = [
        (match, look_up(match.species), cutout_image(known[match.row], _CARD_PX, known))
        for match in answer.matches[:count]
    ]

    def show(ink: Ink, boxes: Sequence[QRectF]) -> None:
        for side, (match, species, image) in zip(boxes, cards, strict=False):
            line = _card(ink, side, image, ink.accent if side is boxes[0] else ink.faint)
            ink.text(line, figure(match), 26, colour=ink.accent, bold=True)
            line = QRectF(line.x(), line.bottom(), line.width(), 1.7 * LINE)
            ink.text(line, match.species, 18, italic=True)
            ink.text(line.translated(0, line.height()), species.common_name, 18)

    return show


def _in_words(answer: Answer) -> str:
    figures = (
        "Each figure is a distance: the smaller, the more alike."
        if any(match.probability is None for match in answer.matches)
        else "Each figure is the chance that this is the species."
    )
    return f"Leafgui says: {verdict_words(answer)}. {figures}"


def _card(ink: Ink, box: QRectF, image: QImage, edge: QColor) -> QRectF:
    """A leaf on white, above room for its name; returns the first line of that room."""
    card = fitted(box.adjusted(0, 0, 0, -5 * LINE), QSizeF(4, 5))
    ink.painter.fillRect(card, QColor("white"))
    ink.painter.drawImage(fitted(card.adjusted(8, 8, -8, -8), image.size().toSizeF()), image)
    ink.frame(card, edge, 3)
    return QRectF(box.x(), card.bottom() + 6, box.width(), 1.4 * LINE)
