"""Part the objects on a background from the background itself and from their shadows."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.region import Region
from leafgui.core.segmentation.background import Background, to_lab

_LIGHTNESS_WEIGHT = 0.45
_LEAST_DISTANCE = 5.0
_SURE_TINT = 13.0
_SURE_SHARE = 0.75
_LEAST_RIDGE = 3.5
_LEAST_PATCH_PX = 12
_MOST_PATCHES = 500
_SQUARE = np.ones((3, 3), np.uint8)
_WIDER_THAN_A_STALK = np.ones((7, 7), np.uint8)


@dataclass(frozen=True, eq=False)
class Scene:
    """A reduced picture, and how each pixel differs from the background under it.

    `tint` is the difference in colour that no shadow explains; `distance` adds lightness.
    """

    rgb: RGB
    lab: Array
    background: Background
    tint: Array
    distance: Array


def compare(rgb: RGB, background: Background) -> Scene:
    lab = to_lab(rgb)
    light, a, b = cv2.split(lab)
    paper_light, paper_a, paper_b = cv2.split(background.lab)
    # Dimming scales L + 16, a and b alike, but coloured paper lights its own shadows, so their
    # colour is any multiple of the paper's from that share up to a little over the whole.
    dimming = np.minimum((light + 16) / (np.maximum(paper_light, 0) + 16), 1)
    along = (a * paper_a + b * paper_b) / (paper_a * paper_a + paper_b * paper_b + 1e-3)
    along = np.minimum(np.maximum(along, dimming), 1.1)
    tint = cv2.magnitude(a - along * paper_a, b - along * paper_b)
    distance = cv2.magnitude(tint, _LIGHTNESS_WEIGHT * (light - paper_light))
    return Scene(rgb, lab, background, tint, distance)


def find_objects(scene: Scene) -> Mask:
    """Pixels in doubt, as of shadow or gloss, go to the side with no sharp edge in between."""
    floor = max(_LEAST_DISTANCE, 4 * scene.background.noise)
    contrast = _contrast(scene.distance, scene.distance > floor)
    ridges = cv2.morphologyEx(scene.distance, cv2.MORPH_TOPHAT, _WIDER_THAN_A_STALK)
    stalks = ridges > np.maximum(0.6 * scene.distance, max(_LEAST_RIDGE, 0.7 * floor))
    sure = scene.distance > np.maximum(_SURE_SHARE * contrast, 1.5 * floor)
    sure |= scene.tint > np.maximum(0.45 * contrast, _SURE_TINT)
    bare = scene.distance < np.maximum(0.2 * contrast, floor)
    gaps = cv2.morphologyEx(scene.distance, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STALK)
    bare |= (gaps > scene.distance) & (scene.distance < 0.45 * contrast)
    objects = _flooded(scene.rgb, sure, bare, scene.distance > contrast / 2)
    return _without_false_holes(objects, scene, contrast) | stalks


def _contrast(distance: Array, unlike: Mask) -> Array:
    """For each pixel, the distance that is typical of the object in its patch."""
    contrast = np.zeros_like(distance)
    for patch in Region(unlike).parts(_LEAST_PATCH_PX, _MOST_PATCHES):
        values = patch.crop(distance)[patch.mask]
        sample = values[:: 1 + len(values) // 2000]
        patch.crop(contrast)[patch.mask] = np.median(sample[sample >= 0.9 * sample.mean()])
    return contrast


def _flooded(rgb: RGB, sure: Mask, bare: Mask, likely: Mask) -> Mask:
    markers = np.maximum(sure.view(np.uint8) * 2, bare.view(np.uint8))
    # The watershed spends the outermost pixels on a boundary of its own.
    framed = cv2.copyMakeBorder(rgb, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    sides = cv2.watershed(framed, np.pad(markers, 1).astype(np.int32))[1:-1, 1:-1]
    return np.asarray((sides == 2) | ((sides < 1) & likely))


def _without_false_holes(objects: Mask, scene: Scene, contrast: Array) -> Mask:
    """A true hole shows the background; glare and pale veins only come near to it."""
    gaps = Region(objects).filled().mask & ~objects
    for gap in Region(gaps).parts():
        distance = gap.crop(scene.distance)[gap.mask]
        around = gap.crop(contrast).max()
        tint = gap.crop(scene.tint)[gap.mask]
        if around and distance.min() > 0.22 * around and (gap.area_px < 30 or tint.mean() > 6):
            gap.crop(objects)[gap.mask] = True
    return objects
