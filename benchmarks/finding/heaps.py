"""Real leaves cut from their pictures, and laid against one another or along a twig."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import RGB, Array
from leafgui.core.cached import cached_property
from leafgui.core.geometry.region import Region, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import find_whole_objects
from leafgui.core.shape.measure import measure
from leafgui.core.shape.stalk import find_stalk
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.species.tables import look_up

DRAWN = "drawn"
_SHOWN_BY_A_LEAFLET = ("Acer griseum", "Cytisus_Battandieri", "Pterocarya_Stenoptera")
_KEPT_SIZE_PX = 200
_RIM = np.ones((5, 5), np.uint8)
_SPECIES_NUMBER = r"^\d+\. "


@dataclass(frozen=True, eq=False)
class Piece:
    """A leaf's pixels, with `rgb` under the box of `region`. `base` is its stalk's free end."""

    region: Region
    rgb: RGB
    base: complex = 0j

    @property
    def size(self) -> float:
        return self.region.area_px**0.5

    @property
    def colour(self) -> Array:
        return np.array(cv2.mean(self.rgb, self.region.mask.view(np.uint8))[:3])

    @cached_property
    def pixels(self) -> Array:
        ys, xs = np.nonzero(self.region.mask)
        return xs + self.region.x + 1j * (ys + self.region.y)

    def turned(self, by: complex) -> "Piece":
        """Turned and enlarged about the origin."""
        x, y, width, height = self.region.bbox
        corners = np.array([0, width, 1j * height, width + 1j * height]) * by
        corner = complex(corners.real.min() - 1, corners.imag.min() - 1)
        size = int(np.ptp(corners.real)) + 3, int(np.ptp(corners.imag)) + 3
        warp = np.array([[by.real, -by.imag, -corner.real], [by.imag, by.real, -corner.imag]])
        mask = cv2.warpAffine(self.region.mask * np.uint8(255), warp, size) > 110
        rgb = cv2.warpAffine(self.rgb, warp, size, borderMode=cv2.BORDER_REPLICATE)
        return Piece(Region(mask), rgb, (self.base - complex(x, y)) * by - corner).trimmed()

    def moved(self, by: complex) -> "Piece":
        x, y = self.region.x + round(by.real), self.region.y + round(by.imag)
        return Piece(Region(self.region.mask, x, y), self.rgb, self.base + by)

    def trimmed(self) -> "Piece":
        """Its largest part alone."""
        part = self.region.parts(most=1)[0]
        rgb = Region(part.mask, part.x - self.region.x, part.y - self.region.y).crop(self.rgb)
        return Piece(part, rgb, self.base)


@dataclass(frozen=True, eq=False)
class Source:
    """One real leaf, with its stalk and without. `path` starts from the folder of all the sets."""

    path: Path
    whole: Piece
    blade: Piece

    @property
    def compound(self) -> bool:
        return bool(look_up(re.sub(_SPECIES_NUMBER, "", self.path.parent.name)).compound)

    @property
    def is_one_leaflet(self) -> bool:
        return self.path.parent.name in _SHOWN_BY_A_LEAFLET

    @property
    def plant(self) -> str:
        return plant_of(self.path)


def plant_of(path: Path) -> str:
    """Only `clef` names its plants, so elsewhere all the leaves of a species count as one plant."""
    return path.name.partition("_")[0] if path.parts[-3] == "clef" else path.parent.name


def is_held_out(path: Path) -> bool:
    """A quarter of the plants, from which the parting of leaves learns nothing."""
    return path.parts[-3] != DRAWN and zlib.crc32(plant_of(path).encode()) % 4 == 0


def paths_of(data: Path, name: str, each: int) -> list[Path]:
    """So many pictures of each species, evenly spread through its folder."""
    folders = (sorted(folder.iterdir()) for folder in (data / name).iterdir() if folder.is_dir())
    return sorted({paths[n * len(paths) // each] for paths in folders for n in range(each)})


def sources(data: Path, paths: Sequence[Path]) -> Iterator[Source]:
    """The leaves of those pictures that show one object."""
    for path in paths:
        picture = load_picture(PictureFile(path))
        if len(found := find_whole_objects(picture).leaves) == 1:
            yield source_of(path.relative_to(data), found[0], found[0].crop(picture.rgb))


def source_of(path: Path, tissue: Region, rgb: RGB) -> Source:
    whole = Piece(tissue, _without_fringe(tissue, rgb))
    whole = whole.turned(min(1, _KEPT_SIZE_PX / whole.size))
    stalk = find_stalk(whole.region)
    blade = replace(whole, region=whole.region.without(stalk)).trimmed() if stalk else whole
    base = complex(*measure(whole.region, blade.region, stalk).base)
    end = max((complex(*p) for p in stalk.outline), key=lambda p: abs(p - base)) if stalk else base
    return Source(path, replace(whole, base=end), replace(blade, base=base))


def laid_against(heap: Region, leaf: Piece, share: float, aim: complex, way: complex) -> Piece:
    """The leaf slid towards `aim` from the side `way`, until a share of the smaller is covered."""
    pixels = leaf.pixels
    centre = pixels.mean()
    every = max(1, min(len(pixels) // 1500, int(share * len(pixels) / 4)))
    pixels = pixels[::every] - centre + aim - complex(heap.x - 1, heap.y - 1)
    ground = np.pad(heap.mask, 1)
    wanted = share * min(heap.area_px, leaf.region.area_px) / every
    distance = (np.hypot(*ground.shape) + np.hypot(*leaf.region.mask.shape)) * 0.8
    for stride in (12, 3, 1):
        while distance > -leaf.size:
            there = pixels + np.round((distance - stride) * way)
            rows = np.rint(there.imag).astype(int).clip(0, len(ground) - 1)
            columns = np.rint(there.real).astype(int).clip(0, ground.shape[1] - 1)
            if np.count_nonzero(ground[rows, columns]) >= wanted:
                break
            distance -= stride
    return leaf.moved(np.round(aim - centre) + np.round((distance - 1) * way))


def heap_of(leaves: Sequence[Piece], share: float, rng: Generator) -> list[Piece]:
    """Each leaf laid against those before it, from any side."""
    laid = [leaves[0]]
    for leaf in leaves[1:]:
        aim = laid[-1].pixels.mean() + 0.25 * laid[-1].size * complex(*rng.normal(size=2))
        heap = union([each.region for each in laid])
        laid.append(laid_against(heap, leaf, share, aim, any_way(rng)))
    return laid


def shoot_of(leaves: Sequence[Piece], rng: Generator) -> list[Piece]:
    """A drawn twig, and the leaves along it, alternate or in pairs."""
    size = leaves[0].size
    width, gap = size * rng.uniform(0.05, 0.16), size * rng.uniform(0.25, 1.3)
    paired = len(leaves) > 3 and rng.random() < 0.2
    nodes, laid = [0j, size * rng.uniform(0.2, 1.3) + 0j], []
    for number, leaf in enumerate(leaves):
        outwards = leaf.pixels.mean() - leaf.base
        last = number == len(leaves) - 1 and number > 1 and rng.random() < 0.5
        angle = (-1) ** number * (rng.uniform(0, 0.4) if last else rng.uniform(0.45, 1.3))
        leaf = leaf.turned(np.exp(1j * (angle - np.angle(outwards))))
        laid.append(leaf.moved(nodes[-1] - leaf.base))
        if not last and (not paired or number % 2):
            nodes.append(nodes[-1] + gap * rng.uniform(0.6, 1.3) * np.exp(0.15j * rng.normal()))
    points = np.rint([(node.real, node.imag) for node in nodes]).astype(np.int32)
    corner = points.min(axis=0) - round(width)
    mask = np.zeros((np.ptp(points, axis=0) + 2 * round(width) + 1)[::-1], np.uint8)
    cv2.polylines(mask, [points - corner], False, (1,), max(2, round(width)))
    green = leaves[0].colour
    colour = green + rng.random() * (np.array([105, 80, 50]) - green)
    twig = Piece(Region(mask > 0, *corner.tolist()), np.full((*mask.shape, 3), colour, np.uint8))
    return [twig, *laid]


def page_of(pieces: Sequence[Piece], margin_px: int) -> tuple[Picture, Array]:
    """The pieces on paper, the last on top, and the number from 1 of what shows at each pixel."""
    x, y, width, height = union([piece.region for piece in pieces]).bbox
    numbers = np.zeros((height + 2 * margin_px, width + 2 * margin_px), np.uint8)
    rgb = np.full((*numbers.shape, 3), 244, np.uint8)
    for number, piece in enumerate(pieces, 1):
        place = piece.moved(complex(margin_px - x, margin_px - y)).region
        np.copyto(place.crop(rgb), piece.rgb, where=place.mask[..., None])
        place.crop(numbers)[place.mask] = number
    return Picture(cv2.GaussianBlur(rgb, (3, 3), 0.6)), numbers


def any_way(rng: Generator) -> complex:
    return complex(np.exp(2j * np.pi * rng.random()))


def _without_fringe(tissue: Region, rgb: RGB) -> RGB:
    """The rim takes the colour inside it, or a line of paper would show where leaves overlap."""
    if rgb[tissue.mask].mean() > 240:  # A white silhouette.
        return np.full_like(rgb, (60, 110, 50))
    mask = np.pad(tissue.mask, 1).view(np.uint8)
    core = cv2.erode(mask, _RIM)[1:-1, 1:-1]
    weights = (core + 0.01 * tissue.mask).astype(np.float32)
    inside = (
        cv2.blur(rgb * weights[..., None], (9, 9)) / (cv2.blur(weights, (9, 9)) + 1e-7)[..., None]
    )
    return np.where(core[..., None], rgb, inside.clip(0, 255).astype(np.uint8))
