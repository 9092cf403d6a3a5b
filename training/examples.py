"""Surveyed pages, real and composed, with what each of their regions is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leafgui.core.arrays import RGB, Array
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink
from leafgui.core.segmentation import method
from leafgui.core.segmentation.company import Survey, survey
from leafgui.core.segmentation.working_copy import objects_in
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from training.pages import LEAF, Composition

# A region that teaches nothing, and one that is no leaf but of no known kind.
UNKNOWN, CLUTTER = "unknown", "clutter"
# Pictures of one leaf, and how many to take of each species.
SOURCES = {"clef": 14, "porto": 14, "swedish": 10, "leafsnap-large": 3, "field-known": 8, "lab": 4}
_TOYS = ("car", "cow", "cup", "dog", "horse")
_CUTOUT_PX = 260
_MOST_OBJECTS = 600

Composer = Callable[[np.random.Generator, Sequence[Array]], tuple[RGB, Composition]]


@dataclass(frozen=True, eq=False)
class Lesson:
    page: Survey
    kinds: Array


def species_in(folder: Path, held_out: bool = False) -> list[Path]:
    """Every other species trains the networks, and the rest are left to test them."""
    return sorted(path for path in folder.iterdir() if path.is_dir())[held_out::2]


def photographed(data: Path) -> Iterator[tuple[Lesson, Array | None]]:
    """Real pictures of one leaf, each with the leaf cut out in RGBA if it is in one piece."""
    for source, count in SOURCES.items():
        for species in species_in(data / source):
            paths = sorted(species.iterdir())
            for path in paths[:: max(1, len(paths) // count)][:count]:
                page, rgb = _surveyed(load_picture(PictureFile(path)))
                if page.objects:
                    yield _about_one_leaf(page, rgb, source == "lab")


def toys_in(data: Path, held_out: bool = False) -> list[Path]:
    """Views of ETH-80's objects, but for its fruit. The even-numbered are left for testing."""
    views = sorted(path for toy in _TOYS for path in (data / "eth80" / toy).iterdir())
    return [path for path in views if int(path.stem.partition("-")[0][-1]) % 2 != held_out]


def leafless(data: Path) -> Iterator[Lesson]:
    """Real pictures of one thing that is no leaf."""
    for path in toys_in(data)[::7]:
        page, _ = _surveyed(load_picture(PictureFile(path)))
        if page.objects:
            kinds = [method.OTHER, *[CLUTTER] * (len(page.regions) - 1)]
            yield Lesson(page, np.array(kinds))


def composed(
    composer: Composer, cutouts: Sequence[Array], numbers: range, seed: int
) -> Iterator[Lesson]:
    for number in numbers:
        rgb, composition = composer(np.random.default_rng([seed, number]), cutouts)
        page, small = _surveyed(Picture(rgb))
        if page.objects:
            composition.reduce_to(small)
            sizes = np.bincount(composition.owners.ravel())
            yield Lesson(page, np.array([_kind(each, composition, sizes) for each in page.regions]))


def _surveyed(picture: Picture) -> tuple[Survey, RGB]:
    objects, residual = objects_in(picture)
    return survey(objects[:_MOST_OBJECTS], residual), residual.rgb


def _about_one_leaf(page: Survey, rgb: RGB, with_tools: bool) -> tuple[Lesson, Array | None]:
    """The leaf is the large, sharp, plant-coloured object near the middle."""
    size, plant, green, contrast = page.columns("size", "plant", "green", "contrast").T
    centres = np.array([region.inner_point for region in page.regions])
    off_centre = np.linalg.norm(centres / rgb.shape[1::-1] - 0.5, axis=1)
    promise = size + np.log(0.1 + plant + green) + 2 * contrast - 20 * off_centre**2
    if with_tools:
        promise -= 10 * page.columns("on_frame", "ruled", "off_page").sum(axis=1)
    best = int(np.argmax(promise[: len(page.objects)]))
    leaf = page.objects[best]
    kinds = np.full(len(size), CLUTTER, object)
    if with_tools:
        hues, share = page.columns("hues", "page_share").T
        kinds[share > np.log(0.03)] = np.where(hues > 2, method.COLOUR_CARD, method.RULER)[
            share > np.log(0.03)
        ]
    else:  # These may be leaflets that have fallen apart from the rest.
        kinds[(green > 0.6) & (contrast > contrast[best] - 0.5) & (size > size[best] - 4.5)] = (
            UNKNOWN
        )
    kinds[page.hosts[best]] = UNKNOWN
    kinds[best] = LEAF
    whole = np.count_nonzero(kinds[: len(page.objects)] == UNKNOWN) == 0
    cutout = shrink(np.dstack([leaf.crop(rgb), leaf.mask * np.uint8(255)]), _CUTOUT_PX)
    fit = whole and not page.columns("on_frame")[best, 0] > 0.2 and size[best] > np.log(3000)
    return Lesson(page, kinds.astype(str)), cutout if fit else None


def _kind(region: Region, composition: Composition, sizes: Array) -> str:
    counts = np.bincount(region.crop(composition.owners)[region.mask])
    kinds = np.array(composition.kinds[: len(counts)])
    leafy = counts[kinds == LEAF].sum() / region.area_px
    owner = int(counts.argmax())
    if leafy > 0.6 and region.area_px < 0.015 * sizes[owner]:
        return method.SPECK  # A crumb or a scrap of stalk.
    if leafy > 0.1:
        return LEAF if leafy > 0.6 and counts[owner] > 0.25 * sizes[owner] else UNKNOWN
    if region.area_px < 1.5e-4 * composition.owners.size and kinds[owner] != method.LABEL:
        return method.SPECK
    if counts[1:].sum() > 0.3 * region.area_px:
        owner = 1 + int(counts[1:].argmax())
    # One patch of a colour card is not the card, and is no guide to what cards look like.
    piece = (
        kinds[owner] in (method.RULER, method.COLOUR_CARD) and counts[owner] < 0.1 * sizes[owner]
    )
    return CLUTTER if piece else str(kinds[owner])
