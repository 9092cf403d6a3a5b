"""How an object stands among the others on its page.

A dot is a leaf among a hundred like it, and a full stop among letters.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.foreground import Residual
from leafgui.core.segmentation.traits import Traits, describe

_LEAST_PATCH_SHARE = 4e-3
_MOST_OF_PATCH = 0.8
# Each object is compared with the largest few, so that time grows only with the number of objects.
_MOST_PEERS = 40
_SAME_COLOUR = 10.0
_SAME_SIZE = 0.8


@dataclass(frozen=True, eq=False)
class Survey:
    """A page's objects and then its patches, with a row of `traits` for each.

    A patch is a stretch of anything but background that no one object fills, such as a ruler, whose
    pale and dark parts fall into many. `hosts` has the row of the patch that each region lies in,
    or else its own. `bare` is the share of the page that is background.
    """

    objects: Sequence[Region]
    patches: Sequence[Region]
    traits: Matrix
    hosts: Array
    bare: float

    @property
    def regions(self) -> list[Region]:
        return [*self.objects, *self.patches]

    def columns(self, *names: str) -> Matrix:
        return self.traits[:, [Traits._fields.index(name) for name in names]]


def survey(objects: Sequence[Region], residual: Residual) -> Survey:
    least_px = _LEAST_PATCH_SHARE * residual.distance.size
    large = [region for region in objects if region.area_px > _MOST_OF_PATCH * least_px]
    patches = [
        patch
        for patch in residual.patches
        if patch.area_px > least_px and not any(_is_most_of(region, patch) for region in large)
    ]
    regions = [*objects, *patches]
    rows = np.zeros(residual.distance.shape, np.int32)
    for row, patch in enumerate(patches, len(objects)):
        patch.crop(rows)[patch.mask] = row
    hosts = [
        region.crop(rows).flat[region.mask.argmax()] or row for row, region in enumerate(regions)
    ]
    traits = np.array([describe(region, residual) for region in regions], np.float32)
    return Survey(objects, patches, traits, np.array(hosts), 1 - float(residual.unlike.mean()))


def _is_most_of(region: Region, patch: Region) -> bool:
    most = _MOST_OF_PATCH * patch.area_px
    return region.area_px > most and region.overlap_px(patch) > most


def best_leaf(page: Survey, chances: Vector) -> int:
    """The row of the large and convincing object that the others are compared with."""
    areas = np.exp(page.columns("size")[:, 0])
    return int(np.argmax((chances**4 * areas)[: len(page.objects)]))


def in_company(page: Survey, chances: Vector) -> Matrix:
    """Each region's traits, and how it compares with its host, the best leaf and its neighbours.

    `chances` (regions,) are those of being a leaf, from each region's own traits alone.
    """
    count = len(page.objects)
    sizes = page.columns("size")[:, 0]
    colours = page.columns("lightness", "a", "b") * (0.5, 1, 1)
    best = best_leaf(page, chances)
    compared = page.columns("size", "contrast", "sharpness", "lighter", "chroma", "green")
    peers = np.argsort(-sizes[:count])[:_MOST_PEERS]
    unlike = np.linalg.norm(colours[:, None] - colours[peers], axis=2) / _SAME_COLOUR
    alike = np.exp(-(unlike**2)) * (peers != np.arange(len(sizes))[:, None])
    twins = alike * np.exp(-(((sizes[:, None] - sizes[peers]) / _SAME_SIZE) ** 2))
    squares = page.columns("box_fill")[peers, 0] * page.columns("ruled")[peers, 0]
    return np.column_stack(
        [
            page.traits,
            chances,
            chances[page.hosts],
            np.log1p(np.maximum(sizes[page.hosts] - sizes, 0)),
            page.columns("hues", "ruled")[page.hosts],
            np.full((len(sizes), 2), (chances[best], page.bare)),
            np.arange(len(sizes)) == best,
            compared - compared[best],
            np.log1p(np.linalg.norm(colours - colours[best], axis=1) / _SAME_COLOUR),
            *(
                np.log1p(kin @ odds[peers])
                for kin in (alike, twins)
                for odds in (chances, 1 - chances)
            ),
            (alike * squares).max(axis=1),
            _surroundings(page, chances),
        ]
    )


def _surroundings(page: Survey, chances: Vector) -> Matrix:
    """The shares of the ground near each region that leaves cover, and that other things do."""
    boxes = np.array([region.bbox for region in page.regions])
    starts, stops = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    width, height = stops.max(axis=0)
    cover = np.zeros((height, width, 2), np.uint8)
    own = np.zeros((len(boxes), 2))
    for row, region in enumerate(page.objects):
        side = int(chances[row] < 0.5)
        region.crop(cover)[..., side] |= region.mask
        own[row, side] = region.area_px
    sums = cv2.integral(cover)
    reach = 3 + np.sqrt(boxes[:, 2:].prod(axis=1, keepdims=True)).astype(int) // 2
    left, top = np.maximum(starts - reach, 0).T
    right, bottom = np.minimum(stops + reach, (width, height)).T
    near = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left] - own
    ground = (boxes[:, 2:] + 2 * reach).prod(axis=1, keepdims=True)
    return np.asarray(np.sqrt(np.maximum(near, 0) / ground))
