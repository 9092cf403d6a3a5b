"""Part the objects on a background from the background itself and from their shadows."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import RGB, Array, Mask
from leafgui.core.averages import median
from leafgui.core.cached import cached_property
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.background import Background, lab_planes

LIGHTNESS_WEIGHT = 0.45
_DEEPEST_SHADE = 1.1
_LEAST_DISTANCE = 5.0
_SURE_TINT = 13.0
# Shares of the distance that is typical of an object.
_SURE_SHARE = 0.85
_SURE_TINT_SHARE = 0.45
_BARE_SHARE = 0.2
_GAP_SHARE = 0.45
_SHADOW_TINT_SHARE = 0.35
# Shares of the background's lightness.
_SHADOW_DIMMING = 0.66
_SURE_DIMMING = 0.45
_COLOURED_PAPER = 0.3
_LEAST_DEPTH = 1.05
_MOST_OFF_HUE = 0.4
_MOST_LEAF_DEPTH = 0.5
_BARE, _SURE = 1, 2
_LEAST_SPOT_PX, _LEAST_PATCH_PX = 4, 12
# A scene falls into any number of patches, and only its largest can be leaves.
_MOST_PATCHES_OF_A_SCENE = 500
_WIDER_THAN_A_STALK = np.ones((7, 7), np.uint8)


@dataclass(frozen=True, eq=False)
class Residual:
    """A reduced picture, and how each pixel differs from the background under it.

    `planes` are its CIE L, a and b; they and the other arrays are (height, width). `dimming` is
    the share of the background's lightness that is left, at most 1. `tint` is the difference in
    colour that no shadow explains, in CIELAB units; `distance` adds lightness, at a lower weight.
    """

    rgb: RGB
    planes: tuple[Array, ...]
    background: Background
    dimming: Array
    tint: Array
    distance: Array

    @property
    def floor(self) -> float:
        """The least distance that is more than the background's grain."""
        return max(_LEAST_DISTANCE, 4 * self.background.noise)

    @property
    def most_objects(self) -> int | None:
        return None if self.background.plain else _MOST_PATCHES_OF_A_SCENE

    @cached_property
    def unlike(self) -> Mask:
        return self.distance > self.floor

    @cached_property
    def spots(self) -> list[Region]:
        """The patches, and after them those that are too small to be worked on."""
        return Region(self.unlike).parts(_LEAST_SPOT_PX, self.most_objects)

    @cached_property
    def patches(self) -> list[Region]:
        """Connected stretches of anything but background: objects together with their shadows."""
        return [spot for spot in self.spots if spot.area_px >= _LEAST_PATCH_PX]


def compare(rgb: RGB, background: Background) -> Residual:
    """How a picture (height, width, 3) differs from a background of the same size."""
    light, a, b = lab_planes(rgb)
    paper_light, paper_a, paper_b = background.planes
    # Dimming scales L + 16, a and b alike, but coloured paper lights its own shadows, so their
    # colour is any multiple of the paper's from that share up to a little over the whole.
    dimming = np.minimum((light + 16) / (np.maximum(paper_light, 0) + 16), 1)
    along = (a * paper_a + b * paper_b) / (paper_a * paper_a + paper_b * paper_b + 1e-3)
    along = np.minimum(np.maximum(along, dimming), _DEEPEST_SHADE)
    tint = cv2.magnitude(a - along * paper_a, b - along * paper_b)
    distance = cv2.magnitude(tint, LIGHTNESS_WEIGHT * (light - paper_light))
    return Residual(rgb, (light, a, b), background, dimming, tint, distance)


def find_objects(residual: Residual) -> Mask:
    """The mask (height, width) of everything on the background, without its shadows.

    Sure pixels of object and background are the markers of a watershed (Meyer 1992). So pixels in
    doubt, as of shadow or gloss, go to the side with no sharp edge in between.
    """
    gaps = cv2.morphologyEx(residual.distance, cv2.MORPH_BLACKHAT, _WIDER_THAN_A_STALK)
    markers, likely = np.full(gaps.shape, _BARE, np.uint8), np.zeros(gaps.shape, bool)
    contrast = np.zeros_like(residual.distance)
    for patch in residual.patches:
        distance, tint = (
            patch.crop(residual.distance)[patch.mask],
            patch.crop(residual.tint)[patch.mask],
        )
        usual, usual_tint = _typical(distance), _typical(tint)
        sure = distance > max(_SURE_SHARE * usual, 1.5 * residual.floor)
        sure |= tint > max(_SURE_TINT_SHARE * usual, _SURE_TINT)
        bare = distance < _BARE_SHARE * usual
        bare |= distance < np.minimum(patch.crop(gaps)[patch.mask], _GAP_SHARE * usual)
        if usual_tint > _SURE_TINT:
            # Beside a coloured leaf, what is only a little darker than the paper is shadow.
            dimming = patch.crop(residual.dimming)[patch.mask]
            shaded = (dimming > _SHADOW_DIMMING) & (dimming < 1)
            bare |= shaded & (tint < _SHADOW_TINT_SHARE * usual_tint)
            sure |= dimming < _SURE_DIMMING
        shadow = _deep_shadow(residual, patch)
        sure, bare = sure & ~shadow, bare | shadow
        patch.crop(markers)[patch.mask] = np.where(sure, _SURE, bare * _BARE)
        patch.crop(likely)[patch.mask] = distance > usual / 2
        patch.crop(contrast)[patch.mask] = usual
    objects = _flooded(residual.rgb, markers, likely)
    return _without_false_holes(objects, residual, contrast) | _stalks(residual)


def _deep_shadow(residual: Residual, patch: Region) -> Mask:
    """Light that creeps under a leaf bounces off coloured paper twice, and so deepens its hue."""
    lab = np.array([[residual.background.colour_under(patch)]], np.float32)
    paper = _log_chroma(255 * cv2.cvtColor(lab, cv2.COLOR_Lab2RGB)[0])[0]
    none = np.zeros(patch.area_px, bool)
    if np.linalg.norm(paper) < _COLOURED_PAPER:
        return none
    colours = _log_chroma(patch.crop(residual.rgb)[patch.mask])
    depth = colours @ paper / (paper @ paper)
    off_hue = np.linalg.norm(colours - depth[:, None] * paper, axis=1) / np.linalg.norm(paper)
    shadow = (depth > _LEAST_DEPTH) & (off_hue < _MOST_OFF_HUE * depth)
    # On a leaf that is itself near the paper's hue, its darker parts would pass for shadow.
    return shadow if np.quantile(depth, 0.25) < _MOST_LEAF_DEPTH else none


def _log_chroma(colours: Array) -> Array:
    """Colours without their brightness; the offset keeps the noise of dark ones out."""
    logs = np.log(colours.astype(np.float32) + 16)
    return np.asarray(logs - logs.mean(axis=1, keepdims=True))


def _stalks(residual: Residual) -> Mask:
    """Thin lines stand out from what is beside them, however pale they are beside the blade."""
    ridges = cv2.morphologyEx(residual.distance, cv2.MORPH_TOPHAT, _WIDER_THAN_A_STALK)
    return np.asarray((ridges > 0.6 * residual.distance) & (ridges > 0.7 * residual.floor))


def _typical(values: Array) -> float:
    """The median of a patch's higher values, which are the object's and not its shadow's."""
    sample = values[:: 1 + len(values) // 2000]
    return median(sample[sample >= 0.9 * sample.mean()])


def _flooded(rgb: RGB, markers: Array, likely: Mask) -> Mask:
    # The watershed spends the outermost pixels on a boundary of its own.
    framed = cv2.copyMakeBorder(rgb, 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    sides = cv2.watershed(framed, np.pad(markers, 1).astype(np.int32))[1:-1, 1:-1]
    return np.asarray((sides == _SURE) | ((sides < _BARE) & likely))


def _without_false_holes(objects: Mask, residual: Residual, contrast: Array) -> Mask:
    """A true hole shows the background; glare and pale veins only come near to it."""
    gaps = Region(objects).filled().mask & ~objects
    for gap in Region(gaps).trimmed().parts(most=residual.most_objects):
        distance = gap.crop(residual.distance)[gap.mask]
        around = gap.crop(contrast).max()
        tint = gap.crop(residual.tint)[gap.mask]
        plain = gap.area_px >= 30 and tint.mean() < 6
        if around and distance.min() > (0.3 if plain else 0.22) * around:
            gap.crop(objects)[gap.mask] = True
    return objects
