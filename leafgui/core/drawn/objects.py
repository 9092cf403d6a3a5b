"""A drawn picture of six everyday objects, of kinds that Oujoura, Minaoui and Fakir name."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Point
from leafgui.core.drawn.kinds import Colour
from leafgui.core.drawn.painting import coverage
from leafgui.core.picture import Picture

_GROUND = (176, 204, 232)
_CELL_PX, _UNIT_PX, _COLUMNS = 340, 2.8, 3
_SHADE_BLUR_PX = 14


@dataclass(frozen=True)
class _Part:
    """A polygon in a square from 0 to 100, with y down. Each `rounding` cuts its corners again."""

    colour: Colour
    corners: tuple[Point, ...]
    rounding: int = 3

    def outline(self) -> Array:
        ring = np.array([complex(x, y) for x, y in self.corners])
        for _ in range(self.rounding):  # Chaikin (1974).
            step = np.roll(ring, -1) - ring
            ring = np.column_stack([ring + step / 4, ring + 3 * step / 4]).ravel()
        return ring


def _oval(colour: Colour, x: float, y: float, across: float, down: float) -> _Part:
    turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    return _Part(colour, tuple((x + across * np.cos(t), y + down * np.sin(t)) for t in turns), 0)


_WOOD, _DARK, _GLASS, _HUB = (96, 62, 34), (44, 40, 40), (70, 84, 84), (226, 214, 180)
_CHINA, _BAY, _MANE = (240, 190, 70), (150, 90, 48), (62, 40, 28)

# fmt: off
OBJECTS: dict[str, tuple[_Part, ...]] = {
    "apple": (
        _Part((128, 178, 56), ((50, 20), (64, 11), (84, 20), (93, 46), (84, 76), (66, 93), (50, 89),
                               (34, 93), (16, 76), (7, 46), (16, 20), (36, 11))),
        _Part(_WOOD, ((48, 25), (49, 14), (53, 6), (57, 7), (53, 15), (52, 25)), 1),
    ),
    "car": (
        _Part((206, 62, 48), ((1, 64), (1, 60), (2, 48), (18, 45), (28, 31), (36, 30), (56, 30),
                              (62, 31), (74, 45), (98, 49), (99, 60), (99, 64), (92, 65), (8, 65)),
              2),
        _Part(_GLASS, ((24, 45), (32, 34), (44, 34), (44, 45)), 0),
        _Part(_GLASS, ((47, 45), (47, 34), (59, 34), (68, 45)), 0),
        _oval(_DARK, 22, 63, 9, 9), _oval(_HUB, 22, 63, 4, 4),
        _oval(_DARK, 78, 63, 9, 9), _oval(_HUB, 78, 63, 4, 4),
    ),
    "pear": (
        _Part((204, 186, 70), ((50, 10), (61, 16), (64, 38), (80, 60), (79, 86), (60, 98), (40, 98),
                               (21, 86), (20, 60), (36, 38), (39, 16))),
        _Part(_WOOD, ((48, 16), (49, 7), (52, 1), (56, 2), (52, 8), (52, 16)), 1),
    ),
    "cup": (
        _Part(_CHINA, ((70, 32), (88, 27), (99, 38), (95, 56), (78, 68), (62, 68), (66, 60),
                       (78, 61), (89, 52), (91, 39), (85, 35), (70, 41)), 2),
        _oval(_CHINA, 41, 77, 19, 5),
        _Part(_CHINA, ((4, 26), (4, 28), (5, 52), (18, 74), (41, 80), (64, 74), (77, 52), (78, 28),
                       (78, 26))),
        _oval((248, 216, 128), 41, 27, 37, 10), _oval(_WOOD, 41, 28, 32, 7),
    ),
    "horse": (
        _Part(_MANE, ((18, 37), (8, 40), (2, 56), (3, 72), (10, 62), (12, 48), (19, 45))),
        _Part(_MANE, ((56, 38), (64, 22), (80, 11), (80, 22), (66, 40)), 2),
        _Part(_BAY, ((14, 40), (26, 34), (44, 38), (60, 36), (70, 23), (80, 15), (82, 8), (86, 16),
                     (99, 31), (95, 38), (83, 30), (77, 46), (73, 58), (74, 72), (74, 86), (77, 89),
                     (68, 89), (69, 74), (66, 62), (63, 74), (61, 86), (63, 89), (55, 89), (57, 74),
                     (57, 61), (44, 62), (34, 58), (31, 70), (33, 86), (36, 89), (27, 89), (25, 72),
                     (24, 63), (19, 72), (18, 86), (20, 89), (12, 89), (12, 70), (15, 58)), 2),
        _oval(_DARK, 86, 22, 1.2, 1.2),
    ),
    "tomato": (
        _Part((224, 58, 36), ((50, 17), (74, 15), (96, 34), (96, 64), (74, 86), (50, 88), (26, 86),
                              (4, 64), (4, 34), (26, 15))),
        _Part((62, 120, 48), ((48, 13), (53, 13), (53, 21), (68, 20), (58, 26), (66, 35), (53, 29),
                              (48, 39), (45, 29), (32, 32), (41, 25), (33, 20), (48, 21)), 0),
    ),
}
# fmt: on


def object_page() -> Picture:
    """The `OBJECTS` in reading order on plain blue, each shaded as if lit from the upper left."""
    cells = [_painted(parts) for parts in OBJECTS.values()]
    rows = [np.hstack(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
    return Picture(np.vstack(rows))


def _painted(parts: tuple[_Part, ...]) -> Array:
    cell = np.full((_CELL_PX, _CELL_PX, 3), _GROUND, np.float32)
    for part in parts:
        outline = (part.outline() - (50 + 50j)) * _UNIT_PX + _CELL_PX * (0.5 + 0.5j)
        cover = coverage([outline], _CELL_PX, _CELL_PX)
        relief = cv2.GaussianBlur(cover, (0, 0), _SHADE_BLUR_PX)
        light = 0.75 + 0.25 * relief + 4 * sum(np.gradient(relief))
        cell += cover[..., None] * (light[..., None] * part.colour - cell)
    return cell.clip(0, 255).astype(np.uint8)
