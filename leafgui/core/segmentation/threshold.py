"""Otsu's threshold on grey, then the longest outer boundary (Suk, Flusser and Novotný 2013)."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.geometry.outline import perimeter
from leafgui.core.geometry.region import Region
from leafgui.core.parameters import Choice, Number
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Histogram, Method, Reject, Segmentation
from leafgui.core.touching.parting import flagged

_SPECK_SHARE = 2e-4
_SPECK_PX = 16
_MOST_OBJECTS = 100
# Otsu parts even blank paper; classes closer than this many grey levels are its grain.
_LEAST_CONTRAST = 12


def otsu(counts: Array) -> tuple[int, float]:
    """The level that best parts a histogram into ≤ and >, and the gap between their means.

    `counts` is (levels,), and both results are in levels. The threshold maximises the variance
    between the two classes (Otsu 1979). With only one level in use, the gap is 0.
    """
    weights = counts.astype(float)
    below, moment = np.cumsum(weights), np.cumsum(weights * np.arange(len(counts)))
    above = below[-1] - below
    gap = (moment[-1] - moment) / np.maximum(above, 1) - moment / np.maximum(below, 1)
    between = below * above * gap**2
    if not between.any():
        return int(np.argmax(counts)), 0.0
    # Every level of an empty valley is as good as the next, so take its middle.
    best = np.flatnonzero(between >= between.max() * (1 - 1e-12))
    level = int(best[len(best) // 2])
    return level, float(gap[level])


def border(image: Array) -> Array:
    """The outermost pixels of an image (height, width, ...), in one row; corners come twice."""
    return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])


def segment(picture: Picture, *, level: int | None, polarity: str) -> Segmentation:
    """The object with the longest boundary (Suk, Flusser and Novotný 2013, section 3.1).

    `level` is a grey level from 0 to 255, or None for Otsu's. `polarity` says whether leaves are
    "dark" or "light"; with "auto" they are unlike most of the border.
    """
    counts = cv2.calcHist([picture.grey], [0], None, [256], (0, 256)).ravel()
    if level is None:
        level, contrast = otsu(counts)
        if contrast < _LEAST_CONTRAST:
            return Segmentation((), histogram=Histogram(counts, level))
    mask = _foreground(picture.grey, level, polarity)
    objects = Region(mask).parts(max(_SPECK_PX, _SPECK_SHARE * mask.size), _MOST_OBJECTS)
    objects.sort(key=lambda region: -perimeter(region.outline))
    rejects = tuple(Reject(region, "not the longest boundary") for region in objects[1:])
    found = Segmentation(tuple(objects[:1]), rejects, Histogram(counts, level))
    return flagged(found, picture.rgb)


def _foreground(grey: Array, level: int, polarity: str) -> Mask:
    dark = np.mean(border(grey) > level) >= 0.5 if polarity == "auto" else polarity == "dark"
    return grey <= level if dark else grey > level


THRESHOLD = Method(
    key="threshold",
    version=1,
    title="Threshold (Otsu)",
    summary=(
        "Parts dark from light, and takes the object with the longest boundary."
        " After Suk, Flusser and Novotný."
    ),
    function=segment,
    parameters=(
        Number("level", "Threshold", None, 0, 255, help="The grey level; Otsu's unless set."),
        Choice(
            "polarity",
            "Leaves are",
            "auto",
            (("auto", "Unlike the border"), ("dark", "Dark on light"), ("light", "Light on dark")),
        ),
    ),
)
