"""Real leaves whose stalks show where their bases are, and the same leaves without them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import cv2
import numpy as np

from leafgui.core.analysis import analyse
from leafgui.core.arrays import Point
from leafgui.core.geometry.outline import diameter
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.pressed import BLADE, Pressed
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.shape.measure import joint_of
from leafgui.core.shape.stalk import find_stalk
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.species.tables import look_up

# Each set, and how many pictures of each species are taken from it.
SETS = {
    "clef": 20,
    "swedish": 16,
    "porto": 7,
    "field-known": 10,
    "field-unknown": 8,
    "kew": 4,
    "leafsnap-field": 6,
}
_HELD_OUT_ONE_IN = 5
_SHORTEST_STALK = 0.08  # Of the blade's diameter. A shorter one may be a drawn-out tip.
_CONIFERS = ("abies", "cedrus", "chamaecyparis", "cryptomeria", "juniperus", "larix")
_CONIFERS += ("metasequoia", "picea", "pinus", "pseudolarix", "taxodium", "taxus", "tsuga")


@dataclass(frozen=True, eq=False)
class Stalked:
    """A whole leaf with a sure stalk, the set that it is from, and its species' division."""

    source: str
    compound: bool
    leaf: Pressed


def stalked_leaves(data: Path, held_out: bool, sets: Mapping[str, int] = SETS) -> Iterator[Stalked]:
    """Those of the species that are `held_out` from training, or of all the others."""
    for name, count in sets.items():
        for folder in sorted(path for path in (data / name).iterdir() if path.is_dir()):
            species, paths = look_up(folder.name).name, sorted(folder.iterdir())
            if species.split()[0].lower() in _CONIFERS or is_held_out(species) != held_out:
                continue
            for path in sorted({paths[i * len(paths) // count] for i in range(count)}):
                if leaf := with_sure_stalk(load_picture(PictureFile(path))):
                    yield Stalked(name, bool(look_up(species).compound), leaf)


def is_held_out(species: str) -> bool:
    return crc32(species.encode()) % _HELD_OUT_ONE_IN == 0


def with_sure_stalk(picture: Picture) -> Pressed | None:
    """The largest leaf. The network has no say in its stalk, or it would mark its own work."""
    for leaf in analyse(picture, Recipe(keep_stalks=True)).leaves[:1]:
        if not leaf.cut_off and (stalk := find_stalk(leaf.tissue)):
            pressed = Pressed.lift(picture, leaf.tissue, stalk, None)
            if np.hypot(*stalk.mask.shape) > _SHORTEST_STALK * np.hypot(*pressed.blade.mask.shape):
                return pressed
    return None


def without_stalk(leaf: Pressed, flush: bool = False) -> Pressed:
    """The blade alone. A `flush` cut also pares away the stump where the stalk widens into it."""
    assert leaf.stalk
    blade = (leaf.parts == BLADE).view(np.uint8)
    if flush:
        radius = int(np.ceil(1.5 * leaf.stalk.area_px / np.hypot(*leaf.stalk.mask.shape))) + 1
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)
        x, y = np.rint(joint_of(leaf.blade, leaf.stalk)).astype(int).tolist()
        near = np.s_[
            max(0, y - 3 * radius) : y + 3 * radius, max(0, x - 3 * radius) : x + 3 * radius
        ]
        pared = blade.copy()
        pared[near] = cv2.morphologyEx(blade[near], cv2.MORPH_OPEN, disc)
        # On a compound leaf that would part the leaflets.
        if len(Region(pared.view(bool)).parts()) == 1:
            blade = pared
    return Pressed(leaf.rgb, blade * BLADE)


def with_stub(leaf: Pressed, share: float) -> Pressed:
    """The blade, and a stub of its stalk whose length is this share of the blade's diameter."""
    assert leaf.stalk
    (x, y), (rows, columns) = joint_of(leaf.blade, leaf.stalk), np.indices(leaf.parts.shape)
    near = np.hypot(columns - x, rows - y) < share * diameter(leaf.blade.outline)
    return Pressed(leaf.rgb, np.where(near, leaf.parts > 0, leaf.parts == BLADE) * BLADE)


def leaflets_with_bases(leaf: Pressed) -> Iterator[tuple[Pressed, Point]]:
    """The largest leaflets that join their leaf at one small place, which is their base."""
    for leaflet in leaflets_of(leaf.blade)[:3]:
        x, y, width, height = leaflet.bbox
        box = x - 4, y - 4, width + 8, height + 8
        rest = leaf.blade.without(leaflet).parts(leaflet.area_px / 20)
        around = cv2.dilate(leaflet.within(box).view(np.uint8), np.ones((3, 3), np.uint8))
        touching = np.argwhere(around & np.any([part.within(box) for part in rest], axis=0))
        if len(touching) and np.hypot(*np.ptp(touching, axis=0)) < 0.15 * np.hypot(width, height):
            row, column = touching.mean(axis=0)
            parts = leaflet.within((0, 0, *leaf.parts.shape[::-1])) * BLADE
            yield Pressed(leaf.rgb, parts), (box[0] + column, box[1] + row)
