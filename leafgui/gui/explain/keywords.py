"""The steps from a picture to its keywords, after Oujoura, Minaoui and Fakir (2012)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from leafgui.core.analysis import leaf_of, segment
from leafgui.core.arrays import RGB, Array, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.region_moments import HU, REGION_LEGENDRE, REGION_ZERNIKE
from leafgui.core.drawn.objects import object_page
from leafgui.core.explain.firing import Firing
from leafgui.core.explain.turning import turned
from leafgui.core.geometry.outline import resample
from leafgui.core.geometry.region import Region
from leafgui.core.keywords.features import reduced, smoothed
from leafgui.core.keywords.network import KeywordNetwork
from leafgui.core.keywords.vocabulary import Vocabulary
from leafgui.core.parameters import values_of
from leafgui.core.picture import Picture
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.core.work.recipe import Recipe
from leafgui.gui.explain.charts import named_bars
from leafgui.gui.explain.ink import LEFT, LINE, RIGHT, Ink, columns, fitted, placing, polygon
from leafgui.gui.explain.slide import Slide, cut_out, image_of
from leafgui.gui.explain.trial import Knob, Trial
from leafgui.gui.widgets import theme
from leafgui.storage.resources import resource
from leafgui.storage.vocabulary import SUFFIX, read_vocabulary
from leafgui.workflows.annotate.vocabulary import ETH_80
from leafgui.workflows.wording import counted


@dataclass(frozen=True)
class Moments:
    """A family of moments, each named as by Oujoura, Minaoui and Fakir."""

    name: str
    labels: tuple[str, ...]
    meaning: str


MOMENTS = {
    HU.key: Moments(
        "Hu",
        tuple(f"hu{number}" for number in range(1, 8)),
        "Hu’s moments say how the region spreads from its centre. Turn it, and they hardly change.",
    ),
    REGION_ZERNIKE.key: Moments(
        "Zernike",
        ("Z00", "Z11", "Z20", "Z22", "Z31", "Z33", "Z40", "Z42", "Z44"),
        "Zernike’s moments match the region to rings and spokes. Turn it, and they hardly change.",
    ),
    REGION_LEGENDRE.key: Moments(
        "Legendre",
        ("L00", "L01", "L02", "L03", "L10", "L11", "L12", "L20", "L21", "L30"),
        "Legendre’s moments match the region to waves across and down. Turn it, and they change.",
    ),
}

_MOST_REGIONS = 12
_POINTS = 400
_FRAMES_PER_LAYER = 15
_NO_OBJECT = "No object stands out from the background. Try another tolerance, under Regions."
_CLICK = "Click an object to follow it."


@dataclass(frozen=True, eq=False)
class _Parted:
    """A picture's largest objects, and the `labels` of every region that grew in it."""

    picture: Picture
    tolerance: int
    labels: Array
    objects: tuple[Region, ...]
    cutouts: tuple[Cutout, ...]


@dataclass(frozen=True, eq=False)
class _Followed:
    """One object on its way through the network."""

    parted: _Parted
    number: int
    cutout: Cutout
    family: Moments
    network: KeywordNetwork
    values: Vector
    firing: Firing

    @property
    def best(self) -> int:
        return int(self.firing.scores.argmax())


def regions(picture: Picture | None, trial: Trial) -> Slide:
    parted = _parted(picture, trial.tolerance)
    show = _chooser(parted, trial.region % max(len(parted.objects), 1))
    patches = image_of(_patchwork(parted.labels))
    grown = f"{counted(int(parted.labels.max()), 'region')}, at a tolerance of {parted.tolerance}"

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        left, right = columns(box)
        ink.image(ink.captioned(left, grown), patches)
        show(ink, ink.captioned(right, counted(len(parted.objects), "object")))

    return Slide(
        "First part the picture into regions: each grows from a pixel, through others like it.",
        draw,
        "This is the method of Oujoura, Minaoui and Fakir. Here, what grows from the corners is"
        f" background,\nand regions that touch each other are one object. {_CLICK}",
        picked={Knob.TOLERANCE: parted.tolerance},
    )


def _of_one_object(make: Callable[[_Followed], Slide]) -> Callable[[Picture | None, Trial], Slide]:
    def step(picture: Picture | None, trial: Trial) -> Slide:
        parted = _parted(picture, trial.tolerance)
        if not parted.objects:
            return Slide(_NO_OBJECT)
        return make(_follow(parted, trial.region % len(parted.objects), trial))

    return step


@_of_one_object
def moments(followed: _Followed) -> Slide:
    side, values, labels = _side(followed), followed.values, followed.family.labels
    figures = [f"{value:.4f}".replace("-", "−") for value in values.tolist()]

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        named_bars(ink, side(ink, box), labels, values, figures, values.max())

    return Slide(
        f"Its shape becomes just {len(values)} numbers, called moments.",
        draw,
        f"{followed.family.meaning}\nThey know nothing of its colour. {_CLICK}",
    )


@_of_one_object
def network(followed: _Followed) -> Slide:
    side, firing, words = _side(followed), followed.firing, _words()
    weights = followed.network
    layers = np.tanh(firing.inputs), firing.hidden, firing.scores
    signals = (
        layers[0][:, None] * weights.hidden_weights,
        layers[1][:, None] * weights.output_weights,
    )
    titles = f"{len(layers[0])} moments", f"{len(layers[1])} hidden units", f"{len(words)} keywords"

    def draw(ink: Ink, box: QRectF, frame: int) -> None:
        room = side(ink, box).adjusted(75, 0, -150, -LINE - 4)
        reached = frame / _FRAMES_PER_LAYER
        places = [
            [
                QPointF(x, room.y() + room.height() * (unit + 0.5) / len(layer))
                for unit in range(len(layer))
            ]
            for x, layer in zip((room.left(), room.center().x(), room.right()), layers, strict=True)
        ]
        for depth, signal in enumerate(signals):
            _wires(ink, places[depth], places[depth + 1], signal, min(reached - depth, 1))
        for depth, (layer, title) in enumerate(zip(layers, titles, strict=True)):
            ink.text(QRectF(places[depth][0].x() - 90, room.bottom() + 4, 180, LINE), title, 18)
            for centre, value in zip(places[depth], layer.tolist(), strict=True):
                ink.lamp(centre, value if reached >= depth else 0)
        for centre, label in zip(places[0], followed.family.labels, strict=True):
            ink.text(QRectF(centre.x() - 80, centre.y() - 14, 58, LINE), label, 18, RIGHT)
        for unit, centre in enumerate(places[2]):
            done = reached >= len(signals)
            label = f"{words[unit]} {firing.scores[unit]:.0%}" if done else words[unit]
            tag = QRectF(centre.x() + 22, centre.y() - 15, 135, 30)
            ink.text(tag, label, 20, LEFT, bold=done and unit == followed.best)

    return Slide(
        "The moments light up ten hidden units, and those light up the keywords.",
        draw,
        "Each unit adds up what its wires bring: green counts for, and blue against.\n"
        "The wires’ strengths were learned from photos of 80 objects, the ETH-80 set of Leibe and"
        " Schiele.",
        2 * _FRAMES_PER_LAYER + 1,
        plays=True,
    )


@_of_one_object
def scores(followed: _Followed) -> Slide:
    side, chances, words = _side(followed), followed.firing.scores, _words()
    figures = [f"{chance:.1%}" for chance in chances.tolist()]

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        named_bars(ink, side(ink, box), words, chances, figures, 1, followed.best)

    return Slide(
        f"Every keyword gets a score, and “{words[followed.best]}” wins.",
        draw,
        "The scores add up to 100%, so one wins even for a thing that the network has never seen.\n"
        f"Try other moments, or turn the object. {_CLICK}",
    )


def annotation(picture: Picture | None, trial: Trial) -> Slide:
    parted, words = _parted(picture, trial.tolerance), _words()
    show = _chooser(parted, None)
    followed = [_follow(parted, number, trial) for number in range(len(parted.objects))]
    tags = [f"{words[each.best]} {each.firing.scores.max():.0%}" for each in followed]

    def draw(ink: Ink, box: QRectF, _: int) -> None:
        place = show(ink, box)
        for region, tag in zip(parted.objects, tags, strict=True):
            plate = QRectF(0, 0, 132, 30)
            spot = place.mapRect(QRectF(*region.bbox))
            plate.moveCenter(QPointF(spot.center().x(), min(spot.bottom() + 18, box.bottom() - 15)))
            ink.painter.fillRect(plate, theme.PLATE)
            ink.text(plate, tag, 20, colour=theme.ON_PLATE, bold=True)

    return Slide(
        "Do the same for every region, and the picture is annotated. Which moments do best?",
        draw,
        "From so few numbers, the network is often wrong. The Annotate workspace also looks at"
        " colour and texture,\nand gives no keyword to a thing that is unlike all that it knows.",
        picked={Knob.TOLERANCE: parted.tolerance},
    )


@lru_cache(maxsize=1)
def _parted(picture: Picture | None, tolerance: int | None) -> _Parted:
    """With no picture, the drawn one."""
    picture = picture or _sample()
    recipe = Recipe(REGION_GROWING.key, keep_stalks=True).with_setting("tolerance", tolerance)
    found = segment(picture, recipe)
    assert found.labels is not None
    largest = sorted(found.leaves, key=lambda region: -region.area_px)[:_MOST_REGIONS]
    objects = tuple(sorted(largest, key=lambda region: region.x + region.y))
    cutouts = tuple(reduced(leaf_of(picture, each, recipe).cutout) for each in objects)
    used = int(values_of(recipe.parameters)["tolerance"] or 0)
    return _Parted(picture, used, found.labels, objects, cutouts)


def _follow(parted: _Parted, number: int, trial: Trial) -> _Followed:
    cutout, vocabulary = parted.cutouts[number], _vocabulary()
    cutout = turned(cutout, trial.degrees, 1) if trial.degrees else cutout
    descriptor = next(each for each in vocabulary.descriptors if each.key == trial.moments)
    values = descriptor.describe(smoothed(cutout))  # As the networks were trained.
    family, trained = MOMENTS[trial.moments], vocabulary.networks[trial.moments]
    return _Followed(parted, number, cutout, family, trained, values, Firing.of(trained, values))


def _chooser(parted: _Parted, chosen: int | None) -> Callable[[Ink, QRectF], QTransform]:
    """Draws the picture with its objects outlined, and returns where its pixels went."""
    photo = image_of(parted.picture.rgb)
    whole = QRectF(0, 0, parted.picture.width, parted.picture.height)
    lines = [polygon(resample(each.outline, _POINTS) + 0.5) for each in parted.objects]

    def show(ink: Ink, box: QRectF) -> QTransform:
        place = placing(whole, ink.image(box, photo))
        for number, line in enumerate(map(place.map, lines)):
            if number == chosen:
                ink.line(line, theme.PLATE, 7)
            ink.line(
                line, theme.SELECTED if number == chosen else theme.PLATE, 2 + (number == chosen)
            )
            if chosen is not None:
                ink.button(line.boundingRect(), Knob.REGION, number)
        return place

    return show


def _side(followed: _Followed) -> Callable[[Ink, QRectF], QRectF]:
    """Draws the picture above the followed object's mask, and returns the rest of the box."""
    show, cutout = _chooser(followed.parted, followed.number), followed.cutout
    colour, mask = cut_out(cutout), image_of(np.pad(cutout.mask, 8))

    def side(ink: Ink, box: QRectF) -> QRectF:
        left, rest = columns(box, (2, 5))
        upper = QRectF(left.x(), left.y(), left.width(), 0.56 * left.height())
        show(ink, upper)
        lower = ink.captioned(
            left.adjusted(0, upper.height() + 10, 0, 0), "The object, and its mask"
        )
        first, second = columns(lower)
        ink.painter.drawImage(fitted(first, QSizeF(colour.size())), colour)
        ink.image(second, mask)
        return rest

    return side


def _wires(
    ink: Ink, starts: list[QPointF], ends: list[QPointF], signal: Array, share: float
) -> None:
    """`signal` is (starts, ends), and has come this `share` of the way."""
    strengths = abs(signal) / max(abs(signal).max(), 1e-9)
    for first, second in np.ndindex(signal.shape):
        start, end, strength = starts[first], ends[second], float(strengths[first, second])
        ink.rule(start, end, theme.faded(ink.plain, 0.08))
        if share > 0:
            colour = theme.faded(ink.signed(float(signal[first, second])), strength)
            ink.rule(start, start + (end - start) * share, colour, 1 + 3 * strength)


def _patchwork(labels: Array) -> RGB:
    """Each region in a colour of its own, and the first corner's in grey."""
    steps = np.arange(labels.max() + 1)
    hsv = np.column_stack([steps * 68.75 % 180, 110 + steps % 3 * 55, 250 - steps % 4 * 30])
    colours = cv2.cvtColor(hsv.astype(np.uint8)[None], cv2.COLOR_HSV2RGB)[0]
    colours[labels[0, 0]] = theme.MASKED_OUT.red()
    return np.asarray(colours[labels])


def _words() -> list[str]:
    return [", ".join(words) for words in _vocabulary().classes]


@cache
def _vocabulary() -> Vocabulary:
    return read_vocabulary(resource(ETH_80 + SUFFIX))


_sample = cache(object_page)
