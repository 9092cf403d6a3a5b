"""Drawn clutter: what people lay beside their leaves. Each thing is RGBA, (height, width, 4)."""

from collections.abc import Callable
from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import Array
from leafgui.core.segmentation import method

_GLYPHS = list(ascii_letters + 8 * digits + "---../#")
_INKS = [(20, 20, 25)] * 3 + [(30, 40, 130), (20, 150, 220), (190, 30, 40), (110, 110, 115)]
_CHART = np.array(
    [
        *[(115, 82, 68), (194, 150, 130), (98, 122, 157), (87, 108, 67), (133, 128, 177)],
        *[(103, 189, 170), (214, 126, 44), (80, 91, 166), (193, 90, 99), (94, 60, 108)],
        *[(157, 188, 64), (224, 163, 46), (56, 61, 150), (70, 148, 73), (175, 54, 60)],
        *[(231, 199, 31), (187, 86, 149), (8, 133, 161), (243, 243, 242), (52, 52, 52)],
    ]
)


def one_of(rng: Generator, choices: list[tuple[int, int, int]]) -> Array:
    """One of the colours, a little changed."""
    return np.asarray(np.clip(rng.choice(choices) + rng.normal(0, 6, 3), 0, 255))


def between(rng: Generator, least: float, most: float) -> float:
    """A size, with each ratio as likely as any other."""
    return float(least * (most / least) ** rng.random())


def clouds(rng: Generator, height: int, width: int, cells: int, planes: int = 1) -> Array:
    """Smooth noise (height, width, planes) with a spread of about 1."""
    coarse = rng.standard_normal((cells, cells, planes), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC).reshape(
        height, width, -1
    )


def slab(width: float, height: float, colour: Array, opacity: float = 255) -> Array:
    return np.full((max(2, round(height)), max(2, round(width)), 4), (*colour, opacity), np.float32)


def filled(points: Array, colour: Array) -> Array:
    """The polygon whose corners are these complex numbers."""
    corners = np.column_stack([points.real, points.imag])
    corners -= corners.min(axis=0) - 1
    thing = slab(*(corners.max(axis=0) + 2), colour)
    alpha = np.zeros(thing.shape[:2], np.uint8)
    thing[..., 3] = cv2.fillPoly(alpha, [np.rint(corners).astype(np.int32)], (255,))
    return thing


def circle(count: int = 120) -> Array:
    return np.exp(2j * np.pi * np.arange(count) / count)


def blob(rng: Generator, colour: Array) -> Array:
    """A crumb or a stain, of no particular shape."""
    corners = int(rng.integers(4, 11))
    points = 40 * circle(corners) * rng.uniform(0.25, 1, corners)
    return filled(points.real + 1j * points.imag * rng.uniform(0.4, 1), colour)


def _inked(thing: Array, ink: Array, colour: Array) -> Array:
    return np.asarray(thing + (np.append(colour, 255) - thing) * (ink[..., None] / np.float32(255)))


def _text(rng: Generator, width: int, height: int) -> Array:
    """A line of letters, printed or by an unsteady hand."""
    ink = np.zeros((height, width), np.uint8)
    text, font = "".join(rng.choice(_GLYPHS, 20)), int(rng.choice([0, 2, 3, 6, 7]))
    cv2.putText(
        ink, text, (2, int(0.78 * height)), font, height / 38, (255,), int(rng.integers(1, 3))
    )
    return ink


def _scrawl(rng: Generator, letters: int) -> Array:
    """Loops and strokes of a pen, 60 pixels high."""
    ink = np.zeros((60, 42 * letters + 10), np.uint8)
    nib = int(rng.integers(2, 16))
    for letter in range(letters):
        knots = rng.uniform((6, 7), (38, 53), (int(rng.integers(2, 7)), 1, 2)).astype(np.float32)
        if rng.random() < 0.25:
            loop = circle(9)[[*range(9), 0], None]
            knots = np.dstack([22 + 13 * loop.real, 30 + 20 * loop.imag]).astype(np.float32)
        line = cv2.resize(knots, (1, 40), interpolation=cv2.INTER_CUBIC) + np.array(
            [42 * letter, 0]
        )
        cv2.polylines(ink, [line.astype(np.int32)], False, (255,), nib)
    return ink


def writing(rng: Generator) -> Array:
    letters = int(rng.integers(2, 9))
    ink = _scrawl(rng, letters) if rng.random() < 0.55 else _text(rng, 32 * letters, 60)
    ink = cv2.dilate(ink, np.ones((int(rng.integers(1, 5)),) * 2, np.uint8))
    thing = slab(*ink.shape[::-1], one_of(rng, _INKS))
    thing[..., 3] = ink
    return thing


def marker(rng: Generator) -> Array:
    """A few characters from a thick pen, which run into one another and into blots."""
    ink = (
        _text(rng, int(rng.integers(30, 130)), 60)
        if rng.random() < 0.6
        else _scrawl(rng, int(rng.integers(1, 4)))
    )
    ink = np.pad(ink, 12)
    places = np.indices(ink.shape, np.float32)[::-1].transpose(1, 2, 0)
    ink = cv2.remap(ink, places + 3 * clouds(rng, *ink.shape, 5, 2), None, cv2.INTER_LINEAR)
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, rng.integers(2, 11, 2).tolist())
    thing = slab(*ink.shape[::-1], one_of(rng, _INKS))
    thing[..., 3] = cv2.GaussianBlur(cv2.dilate(ink, nib), (0, 0), rng.uniform(0.5, 4))
    return thing


def paragraph(rng: Generator) -> Array:
    ink = np.vstack([_text(rng, 300, 26) for _ in range(rng.integers(2, 7))])
    thing = slab(*ink.shape[::-1], one_of(rng, _INKS))
    thing[..., 3] = ink
    return thing


def label(rng: Generator) -> Array:
    papers = [(250, 250, 248)] * 3 + [
        (245, 235, 130),
        (225, 205, 160),
        (250, 170, 190),
        (170, 205, 240),
    ]
    thing, colour = slab(160, rng.uniform(45, 140), one_of(rng, papers)), one_of(rng, _INKS)
    ink, line = np.zeros(thing.shape[:2], np.uint8), int(rng.integers(14, 42))
    for top in range(3, len(ink) - line, line):
        width = int(rng.integers(60, 145))
        ink[top : top + line, 8 : 8 + width] = _text(rng, width, line)
    if rng.random() < 0.4:
        cv2.rectangle(ink, (1, 1), (158, len(ink) - 2), (255,), 2)
    return _inked(thing, ink, colour)


def ruler(rng: Generator) -> Array:
    """Of steel, wood, or plastic that is white, black, coloured or clear."""
    steel = [(170, 172, 176), (125, 126, 128), (95, 92, 90), (200, 200, 205)]
    others = [
        (205, 165, 105),
        (170, 125, 70),
        (245, 245, 245),
        (25, 25, 25),
        (235, 205, 50),
        (60, 110, 200),
    ]
    body = one_of(rng, steel + others)
    height = int(rng.integers(26, 85))
    thing = slab(400, height, body, rng.uniform(25, 110) if rng.random() < 0.25 else 255)
    thing[..., :3] *= 1 + rng.uniform(0, 0.2) * clouds(rng, height, 400, 3)
    ink, step = np.zeros((height, 400), np.uint8), rng.uniform(2, 9)
    for tick, x in enumerate(np.arange(4, 396, step).astype(int)):
        ink[: height // (3 if tick % 5 == 0 else 6), x] = 255
        if tick % 10 == 0:
            cv2.putText(ink, str(tick // 10), (x - 3, int(0.6 * height)), 0, height / 130, (255,))
    if rng.random() < 0.5:
        ink[-height // 4 :] = ink[: -(-height // 4)][::-1]
    thing = _inked(thing, ink * rng.uniform(0.3, 1), np.full(3, 15 if body.mean() > 70 else 235))
    if rng.random() < 0.3:  # Only its end is in the picture.
        thing = thing[:, : int(height * rng.uniform(3, 6))]
    elif rng.random() < 0.4:  # A round end, with a hole to hang it by.
        y, x = np.ogrid[:height, :400]
        radii = np.hypot(x - 400 + height / 2, y - height / 2) / height
        thing[..., 3] *= ((radii < 0.5) | (x < 400 - height / 2)) & (radii > 0.1)
    return thing


def colour_card(rng: Generator) -> Array:
    """A chart of many hues, a wedge of greys, or a strip of greens."""
    rows, columns = [(4, 6), (4, 6), (2, 9), (1, 8), (1, 12), (3, 4)][rng.integers(6)]
    colours = rng.choice(_CHART, rows * columns) * rng.uniform(0.35, 1.15)
    if rows == 1 and rng.random() < 0.7:
        ends = [((0, 0, 0), (250, 250, 250)), ((45, 115, 40), (215, 240, 180))][rng.integers(2)]
        colours = np.linspace(*ends, columns) + rng.normal(0, 6, 3)
    side, gap, rim = 30, int(rng.integers(0, 5)), int(rng.choice([0, 0, 4, 12]))
    ground = one_of(rng, [(20, 20, 20), (20, 20, 20), (240, 240, 240), (120, 120, 125)])
    thing = slab(columns * side + 2 * rim, rows * side + 2 * rim, ground)
    for place, colour in enumerate(colours):
        y, x = rim + side * np.array(divmod(place, columns))
        thing[y + gap // 2 : y + side - gap // 2, x + gap // 2 : x + side - gap // 2, :3] = colour
    if rng.random() < 0.3:  # With a ruler along it, or at right angles.
        beside = cv2.resize(ruler(rng), (thing.shape[1], 30))
        thing = np.vstack([thing, beside])
        if rng.random() < 0.5:
            arm = np.zeros((250, thing.shape[1], 4), np.float32)
            arm[:, :45] = cv2.resize(ruler(rng), (250, 45)).swapaxes(0, 1)
            thing = np.vstack([arm, thing])
    return thing


def square(rng: Generator, colour: Array | None = None) -> Array:
    plain = [
        (20, 20, 20),
        (250, 250, 250),
        (200, 30, 30),
        (70, 130, 55),
        (40, 70, 35),
        (40, 70, 190),
    ]
    thing = slab(
        100,
        rng.choice([100, 100, rng.uniform(38, 100)]),
        one_of(rng, plain) if colour is None else colour,
    )
    if colour is None and rng.random() < 0.25:
        thing[8:-8, 8:-8, :3] = one_of(rng, [*plain, (150, 215, 180)])
    if colour is None and rng.random() < 0.5:
        thing[..., :3] *= 1 + 0.2 * clouds(rng, *thing.shape[:2], 12)
    return thing


def dot(rng: Generator) -> Array:
    return filled(40 * circle(), one_of(rng, [*_INKS, (200, 30, 40), (250, 250, 250)]))


def coin(rng: Generator) -> Array:
    metals = [(175, 175, 178), (130, 130, 130), (185, 155, 80), (160, 100, 65), (110, 75, 55)]
    points = 40 * circle()
    thing = filled(points.real + 1j * points.imag * rng.uniform(0.92, 1), one_of(rng, metals))
    thing[..., :3] *= 1 + rng.uniform(0, 0.25) * clouds(
        rng, *thing.shape[:2], int(rng.integers(3, 25))
    )
    return thing


def scale_bar(rng: Generator) -> Array:
    thing = slab(
        200, rng.uniform(4, 30), one_of(rng, [(15, 15, 15), (15, 15, 15), (250, 250, 250)])
    )
    if rng.random() < 0.5:
        thing[1:-1, np.arange(200) // 40 % 2 == 1, :3] = 255 - thing[0, 0, :3]
    return thing


def smear(rng: Generator) -> Array:
    """A faint streak of sap or dirt."""
    thing = cv2.resize(dirt(rng), (60, int(rng.integers(6, 40))))
    thing[..., 3] *= rng.uniform(0.1, 0.45)
    return thing


def tape(rng: Generator) -> Array:
    colour = one_of(
        rng, [(225, 205, 150), (215, 200, 165), (235, 230, 205), (60, 120, 200), (150, 150, 150)]
    )
    corners = (
        np.array([0, 200, 200, 0])
        + rng.normal(0, 5, 4)
        + 1j * np.array([0, 0, 1, 1]) * rng.uniform(20, 80)
    )
    thing = filled(corners, colour)
    thing[..., 3] *= rng.uniform(0.35, 0.95)
    return thing


def pen(rng: Generator) -> Array:
    half = rng.uniform(5, 9) * 1j
    thing = filled(
        np.array([0, 20 + half, 240 + half, 240 - half, 20 - half]),
        rng.choice(_CHART[[6, 12, 14, 15, 19]]),
    )
    thing[:, -int(rng.integers(20, 80)) :, :3] = one_of(rng, _INKS)
    return thing


def dirt(rng: Generator) -> Array:
    return blob(
        rng,
        one_of(
            rng,
            [
                (60, 50, 40),
                (120, 100, 70),
                (130, 130, 130),
                (30, 30, 30),
                (70, 90, 45),
                (90, 120, 50),
                (190, 170, 90),
                (200, 200, 200),
            ],
        ),
    )


def hair(rng: Generator) -> Array:
    thing = slab(52, 60, one_of(rng, [(60, 50, 40), (120, 110, 90), (150, 150, 150)]))
    thing[..., 3] = cv2.erode(_scrawl(rng, 1), np.ones((2, 2), np.uint8))
    return thing


# How to draw each, its name, how often it turns up, and the range of its share of a page's side.
CLUTTER: list[tuple[Callable[[Generator], Array], str, float, float, float]] = [
    (ruler, method.RULER, 0.35, 0.3, 1.1),
    (colour_card, method.COLOUR_CARD, 0.3, 0.12, 1.0),
    (label, method.LABEL, 0.2, 0.1, 0.4),
    (writing, method.LABEL, 0.6, 0.08, 0.5),
    (marker, method.LABEL, 0.5, 0.04, 0.25),
    (paragraph, method.LABEL, 0.05, 0.2, 0.7),
    (square, method.SCALE_MARK, 0.3, 0.025, 0.4),
    (dot, method.SCALE_MARK, 0.25, 0.012, 0.07),
    (coin, method.SCALE_MARK, 0.2, 0.04, 0.22),
    (scale_bar, method.SCALE_MARK, 0.15, 0.06, 0.4),
    (tape, method.OTHER, 0.15, 0.06, 0.4),
    (pen, method.OTHER, 0.06, 0.3, 0.6),
    (dirt, method.SPECK, 0.7, 0.006, 0.032),
    (smear, method.SPECK, 0.4, 0.02, 0.12),
    (hair, method.SPECK, 0.15, 0.015, 0.06),
]
