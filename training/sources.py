"""The single leaves from which the parting and the division of leaves are learned."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.finding.heaps import DRAWN, Source, paths_of, source_of, sources
from leafgui.core.arrays import Array
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import as_points
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import find_whole_objects

# How many pictures are taken of each species. No set here is for evaluation only.
SETS = {
    "clef": 24,
    "porto": 12,
    "swedish": 16,
    "kew": 4,
    "field-known": 12,
    "field-unknown": 6,
    "leafsnap-large": 2,
    "leafsnap-field": 2,
}
_DIAGRAMS = 180
_SIDE_PX = 1400


def fitting_sources(data: Path) -> list[Source]:
    """Real leaves, held-out plants included, and drawn ones, whose margins are cleaner than any."""
    paths = [path for name, each in SETS.items() for path in paths_of(data, name, each)]
    return [*sources(data, paths), *_practice_leaves(), *_diagrams()]


def _practice_leaves() -> Iterator[Source]:
    for kind, seed in product(KINDS, range(100, 104)):
        picture = Picture(leaf_picture(kind, seed, 300))
        tissue = max(find_whole_objects(picture).leaves, key=lambda leaf: leaf.area_px)
        yield source_of(Path(DRAWN, kind, str(seed)), tissue, tissue.crop(picture.rgb))


def _diagrams() -> Iterator[Source]:
    """Leaves of one colour, with straight stalks, as a worksheet or a paper cut-out has them."""
    rng = np.random.default_rng(0)
    for number in range(_DIAGRAMS):
        species, places = _arrangement(rng)
        mask = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
        foot = complex(_SIDE_PX / 3, _SIDE_PX / 2)
        length = rng.uniform(110, 170) if len(places) > 1 else rng.uniform(200, 320)
        blade, stalklet = _blade(rng), rng.choice([0, rng.uniform(0, 0.15)])
        lines = [np.array([-rng.uniform(0, 0.9), places[-1][0]])]
        for node, way in places:
            lines.append(node + way * np.array([0, stalklet + 0.1]))
            cv2.fillPoly(mask, [_pixels(foot + length * (node + way * (stalklet + blade)))], (1,))
        stalks = [_pixels(foot + length * line) for line in lines]
        cv2.polylines(mask, stalks, False, (1,), int(rng.integers(3, 8)))
        tissue = Region(mask > 0).trimmed()
        rgb = np.full((*tissue.mask.shape, 3), rng.uniform(30, (90, 150, 70)), np.uint8)
        yield source_of(Path(DRAWN, species, f"diagram {number}"), tissue, rgb)


def _arrangement(rng: Generator) -> tuple[str, list[tuple[float, complex]]]:
    """A species that is so built, and each blade's place on the axis and direction from it."""
    kind = rng.random()
    if kind < 0.55:
        return "Fagus sylvatica", [(0, 1)]
    if kind < 0.7:
        pairs_of_blades = rng.integers(1, 3)
        angles = np.arange(-pairs_of_blades, pairs_of_blades + 1) * rng.uniform(0.95, 1.25)
        return "Aesculus glabra", [(0, way) for way in np.exp(1j * angles)]
    gap, way = rng.uniform(0.5, 1.05), np.exp(1j * rng.uniform(0.8, 1.65))
    pairs = [(gap * n, side) for n in range(rng.integers(1, 5)) for side in (way, way.conjugate())]
    return "Fraxinus excelsior", [*pairs, (pairs[-1][0] + gap * rng.uniform(0.3, 0.9), 1)]


def _blade(rng: Generator) -> Array:
    """An outline x + iy from 0 to 1, blunt or pointed."""
    along = np.linspace(0, 1, 80)
    swell = np.sin(np.pi * along ** rng.uniform(0.7, 1.2)).clip(0) ** rng.uniform(0.5, 1.1)
    side = along + 1j * swell * rng.uniform(0.12, 0.32)
    return np.asarray(np.r_[side, side[::-1].conj()])


def _pixels(points: Array) -> Array:
    return np.rint(as_points(points + 0j)).astype(np.int32)
