"""Region growing about a running mean (Oujoura, Minaoui and Fakir 2012, Fig. 2)."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask, Point
from leafgui.core.geometry.region import Region
from leafgui.core.parameters import Choice, Number
from leafgui.core.picture import Picture
from leafgui.core.segmentation.edges import enlarge
from leafgui.core.segmentation.method import Method, Segmentation
from leafgui.core.touching.parting import flagged

WORKING_PX = 512
TOLERANCE = 16
# Shadows change lightness far more than hue, so lightness counts for less.
_LIGHTNESS_WEIGHT = 0.25
_MOST_ROUNDS = 8
_SEED_SPACING_PX = 6
_SMALLEST_SHARE = 1e-3
_SMALLEST_BESIDE_LARGEST = 0.03


class Grower:
    """Gives the pixels of one image to numbered regions, from 1 up; 0 is not yet taken."""

    def __init__(self, rgb: RGB, channels: str, tolerance: float) -> None:
        self.values = _values(rgb, channels)
        self.tolerance = tolerance
        self.labels: Array = np.zeros(rgb.shape[:2], np.int32)
        self.means: list[Array] = []
        self._taken = np.zeros((rgb.shape[0] + 2, rgb.shape[1] + 2), np.uint8)

    def grow(self, x: int, y: int) -> int:
        """Grow a region from a pixel, unless it has one, and return its number.

        Flooding all that lies within the tolerance of the mean, until the mean settles, gives
        the authors' region without a loop over pixels.
        """
        if self.labels[y, x]:
            return int(self.labels[y, x])
        mean = self.values[y, x]
        for _ in range(_MOST_ROUNDS):
            region = self._flood(x, y, mean)
            previous = mean
            mean = np.array(cv2.mean(region.crop(self.values), region.mask.view(np.uint8))[:3])
            if np.abs(mean - previous).max() < self.tolerance / 20:
                break
        self.means.append(mean)
        region.crop(self.labels)[region.mask] = len(self.means)
        region.crop(self._taken[1:-1, 1:-1])[region.mask] = 1
        return len(self.means)

    def grow_the_rest(self) -> None:
        """Seed a grid, then give the slivers between its regions to the nearest of them."""
        height, width = self.labels.shape
        for y in range(0, height, _SEED_SPACING_PX):
            for x in np.flatnonzero(self.labels[y, ::_SEED_SPACING_PX] == 0):
                self.grow(int(x) * _SEED_SPACING_PX, y)
        free = self.labels == 0
        _, nearest = cv2.distanceTransformWithLabels(
            free.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        self.labels = self.labels[~free][nearest - 1].reshape(height, width)

    def from_corners(self) -> Mask:
        """Grow every region, and return the corners' with all that are like them."""
        height, width = self.labels.shape
        corners = [self.grow(x, y) for x in (0, width - 1) for y in (0, height - 1)]
        outside = self.labels > 0
        self.grow_the_rest()
        return np.asarray(outside | self.like(corners))

    def like(self, numbers: Sequence[int]) -> Mask:
        """The pixels of every region whose mean is close to that of one of these regions."""
        means = np.array(self.means)
        gaps = np.abs(means[:, None] - means[np.array(numbers) - 1]).max(axis=2).min(axis=1)
        return np.concatenate([[False], gaps <= self.tolerance / 2])[self.labels]

    def _flood(self, x: int, y: int, mean: Array) -> Region:
        # OpenCV measures from the seed's value, so shift its limits to centre them on the mean.
        offset = self.values[y, x] - mean
        below = np.maximum(self.tolerance + offset, 0).tolist()
        above = np.maximum(self.tolerance - offset, 0).tolist()
        flags = 4 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY | 2 << 8
        *_, box = cv2.floodFill(self.values, self._taken, (x, y), (0,), below, above, flags)
        left, top, width, height = box
        window = self._taken[top + 1 : top + 1 + height, left + 1 : left + 1 + width]
        flooded = window == 2
        window[flooded] = 0
        return Region(flooded, left, top)


def segment(
    picture: Picture, *, tolerance: float, channels: str, seeds: Sequence[Point]
) -> Segmentation:
    """Leaves are what grows from the seeds or, with none, what the corners' regions leave.

    Seeds are (x, y) in the picture. `tolerance` is the greatest difference from a region's mean
    along each CIELAB axis: L alone for the `channels` "grey", and for "colour" a, b and a quarter
    of L. The regions grow on a copy of at most `WORKING_PX`, which is the size of the labels.
    """
    small = picture.small_rgb(WORKING_PX)
    height, width = small.shape[:2]
    grower = Grower(small, channels, tolerance)
    if seeds:
        cells = (np.array(seeds) + 0.5) * (width / picture.width, height / picture.height)
        cells = np.clip(cells.astype(int), 0, (width - 1, height - 1))
        grown = [grower.grow(x, y) for x, y in cells.tolist()]
        objects = Region(np.isin(grower.labels, grown)).parts()
        grower.grow_the_rest()
    else:
        objects = _objects(~grower.from_corners())
    found = Segmentation(tuple(enlarge(objects, small, picture.rgb)), labels=grower.labels)
    return flagged(found, picture.rgb)


def _objects(foreground: Mask) -> list[Region]:
    parts = Region(foreground).parts(_SMALLEST_SHARE * foreground.size)
    return [part for part in parts if part.area_px >= _SMALLEST_BESIDE_LARGEST * parts[0].area_px]


def _values(rgb: RGB, channels: str) -> Array:
    """Three float channels, in which the tolerance is the same distance along each."""
    lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab).astype(np.float32)
    weights = (_LIGHTNESS_WEIGHT, 1, 1) if channels == "colour" else (1, 0, 0)
    return lab * np.array(weights, np.float32) * np.array([100 / 255, 1, 1], np.float32)


REGION_GROWING = Method(
    key="region-growing",
    version=2,
    title="Region growing",
    summary=(
        "Grows the background from the corners, or leaves from the seeds that you click."
        " After Oujoura, Minaoui and Fakir."
    ),
    function=segment,
    parameters=(
        Number(
            "tolerance", "Tolerance", TOLERANCE, 1, 50, help="How far a pixel may be from the mean."
        ),
        Choice("channels", "Compare", "colour", (("colour", "Colour"), ("grey", "Grey"))),
    ),
    takes_seeds=True,
)
