"""Tissue that has turned yellow, brown or black, judged against the rest of its own blade.

Shade and glare change a colour's lightness and chroma, but hardly its hue, whereas tissue that
loses its chlorophyll turns from green through yellow to red. So the sign of a lesion is a turn of
hue. Sizes are in the pixels of `BladeColours`, and colours in CIELAB.
"""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Vector
from leafgui.core.geometry.region import Region
from leafgui.core.lesions.colours import BladeColours, difference
from leafgui.core.lesions.patches import disc, labelled, square

_GREEN_HUES_DEG, _GREEN_CHROMA, _LEAST_GREEN_SHARE = (105, 190), 8, 0.15
_CORE_TURN_DEG, _CORE_SHIFT = 17, 8  # A lesion's core differs by both.
# Its halo differs by a share of that, and by a share of what the core beside it does.
_HALO, _HALO_OF_PEAK, _HALO_PX = 0.55, 0.4, 5
_BLACK, _COLOURLESS = 0.5, 0.25  # Of healthy tissue's lightness, and of its chroma.
_VEIN_PX, _VEIN_SLENDERNESS = 5, 60
_EYE = 15
_HEART, _HEART_SHARE = 18, 0.1
_STALK_PX, _EDGE_PX = 10, 3
_SURROUND_PX, _LEAST_CONTRAST, _LEAST_DARKER = 4, 9, 20


def healthy_colour(colours: BladeColours) -> Vector:
    """The median of the blade's green parts, or of all of it if little of it is green."""
    sample = colours.sample
    chromas = sample[:, 1] + 1j * sample[:, 2]
    hues, (least, most) = np.angle(chromas, deg=True) % 360, _GREEN_HUES_DEG
    green = (hues > least) & (hues < most) & (abs(chromas) > _GREEN_CHROMA)
    return np.asarray(np.median(sample[green] if green.mean() > _LEAST_GREEN_SHARE else sample, 0))


def symptoms(colours: BladeColours, healthy: Vector) -> Mask:
    """The inner pixels (height, width) that are diseased, given the `healthy` colour (3,)."""
    strength = _strength(colours, healthy)
    cores = _opened(strength > 1)
    if cores.any():
        cores = _without_veins(_with_eyes(cores, colours, healthy)) & colours.inner
        cores &= _broad_parts(colours.blade)
    if not cores.any():
        return cores.view(bool)
    peaks = cv2.dilate(strength, square(_HALO_PX))
    halo: Array = _opened(strength > np.clip(_HALO_OF_PEAK * peaks, _HALO, 1)) | cores
    patches = cores
    for _ in range(_HALO_PX):
        patches = cv2.dilate(patches, square(1)) & halo
    return _distinct(patches, cores.view(bool), colours)


def _strength(colours: BladeColours, healthy: Vector) -> Array:
    """For each pixel, how diseased it looks: 1 is enough for a core, and most are left at 0."""
    usual_lightness, a, b = healthy.tolist()
    chroma = max(abs(complex(a, b)), 1)
    axes = np.array([[chroma, 0, 0], [0, a, b], [0, b, -a]]) / chroma
    lightness, along, redwards = cv2.transform(cv2.blur(colours.lab, (3, 3)), axes).transpose(
        2, 0, 1
    )
    strength = np.zeros(colours.inner.shape, np.float32)
    shifted = colours.inner & (redwards > _HALO * _CORE_SHIFT)
    turns = np.degrees(np.arctan2(redwards[shifted], along[shifted]))
    strength[shifted] = np.minimum(turns / _CORE_TURN_DEG, redwards[shifted] / _CORE_SHIFT)
    # Shade keeps some of the leaf's colour, and dead tissue keeps none.
    dead = colours.inner & (lightness < _BLACK * usual_lightness) & (along < _COLOURLESS * chroma)
    strength[dead] = np.maximum(strength[dead], 2)
    return strength


def _with_eyes(cores: Array, colours: BladeColours, healthy: Vector) -> Array:
    """A lesion's dead centre may be as grey as glare, or have fallen out. Its ring is no vein."""
    ringed = Region(cores.view(bool)).filled().mask
    solid = cores.copy()
    solid[ringed] |= difference(colours.lab[ringed], healthy) > _EYE
    return solid


def _broad_parts(blade: Mask) -> Array:
    """The blade without a compound leaf's stalks, and without an edge that reflects the ground."""
    hearts = cv2.erode(
        Region(blade).filled().mask.view(np.uint8), disc(_STALK_PX), borderValue=(0,)
    )
    return cv2.dilate(hearts, disc(_STALK_PX - _EDGE_PX))


def _distinct(patches: Array, cores: Mask, colours: BladeColours) -> Mask:
    """The patches that differ sharply from the tissue round them, unlike a tint of light."""
    labels, areas = labelled(patches)
    count = len(areas)
    grown: Array = cv2.dilate(labels, square(_SURROUND_PX))
    around = (grown > 0) & (labels == 0) & colours.inner
    fronts = cores & cv2.dilate(around.view(np.uint8), square(_HALO_PX + 1)).view(bool)

    surrounds = _means(colours.lab[around], grown[around], count)
    steps = _means(colours.lab[fronts], labels[fronts], count) - surrounds
    distinct = (_discoloration(steps) > _LEAST_CONTRAST) | (steps[:, 0] < -_LEAST_DARKER)
    # A wide halo softens the edge of a lesion, but leaves its heart plain to see.
    owners = labels[cores]
    in_heart = _discoloration(colours.lab[cores] - surrounds[owners]) > _HEART
    distinct |= _means(in_heart[:, None], owners, count)[:, 0] > _HEART_SHARE
    return np.asarray(distinct[labels] & (labels > 0))


def _discoloration(steps: Array) -> Array:
    """Of changes in colour (n, 3). A crease's shadow is less yellow, so that does not count."""
    return np.asarray(np.hypot(steps[:, 1], steps[:, 2].clip(0)))


def _means(values: Array, owners: Array, count: int) -> Array:
    """The means (count, k) of values (n, k), for each of their owners (n,)."""
    sums = np.column_stack([np.bincount(owners, column, count) for column in values.T])
    return np.asarray(sums / np.maximum(np.bincount(owners, None, count), 1)[:, None])


def _opened(mask: Mask) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, disc(1))


def _without_veins(cores: Array) -> Array:
    """Of a part that is long and slender, only the stretches that are wider than a vein stay."""
    labels, areas = labelled(cores)
    inside = cores.view(bool)
    depth = cv2.distanceTransform(cores, cv2.DIST_L2, 3)
    mean_depths = _means(depth[inside][:, None], labels[inside], len(areas))[:, 0]
    slender = areas > _VEIN_SLENDERNESS * mean_depths**2
    wide: Array = cv2.dilate((depth > _VEIN_PX).view(np.uint8), disc(_VEIN_PX))
    return np.asarray(cores & (wide | ~slender[labels]))
