"""Tissue that has turned yellow, brown or black, judged against the rest of its own blade.

Shade and glare change a colour's lightness and chroma, but hardly its hue, whereas tissue that
loses its chlorophyll turns from green through yellow to red. So the sign of a lesion is a turn of
hue. Sizes are in the pixels of `BladeColours`, and colours in CIELAB.
"""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.geometry.morphology import dilated, disc, square
from leafgui.core.geometry.region import Region
from leafgui.core.lesions.colours import DECODING, BladeColours, difference
from leafgui.core.lesions.patches import Patches

_CORE_TURN_DEG, _CORE_SHIFT = 17, 8  # A lesion's core differs by both.
# Its halo differs by a share of that, and by a share of what the core beside it does.
_HALO, _HALO_OF_PEAK, _HALO_PX = 0.55, 0.4, 5
_BLACK, _COLOURLESS = 0.5, 0.25  # Of healthy tissue's lightness, and of its chroma.
_VEIN_PX, _VEIN_SLENDERNESS = 5, 60
_EYE = 15
_HEART, _HEART_SHARE = 18, 0.1
_STALK_PX, _EDGE_PX = 10, 3
_SURROUND_PX, _LEAST_CONTRAST, _LEAST_DARKER = 4, 9, 20

# Whole pictures stay in bytes, which is several times quicker.
_CORE = 40  # The byte at which a pixel's strength makes it part of a lesion's core.
_STEPS, _ZERO = 2, 64  # A byte's steps to a unit of CIELAB, and its value for none.


def symptoms(colours: BladeColours) -> Mask:
    """The inner pixels (height, width) that are diseased."""
    strength = _strength(colours)
    cores = _opened(strength > _CORE)
    if cv2.hasNonZero(cores):
        cores = _without_veins(_with_eyes(cores, colours)) & colours.inner.view(np.uint8)
        cores &= _broad_parts(colours.blade)
    if not cv2.hasNonZero(cores):
        return cores.view(bool)
    of_peaks = cv2.convertScaleAbs(cv2.dilate(strength, square(_HALO_PX)), alpha=_HALO_OF_PEAK)
    halo: Array = _opened(strength > of_peaks.clip(round(_HALO * _CORE), _CORE)) | cores
    patches = cores
    for _ in range(_HALO_PX):
        patches = cv2.dilate(patches, square(1)) & halo
    return _distinct(Patches.of(patches), cores.view(bool), colours)


def _strength(colours: BladeColours) -> Array:
    """For each pixel, how diseased it looks: `_CORE` is enough for a core, and most are 0."""
    usual_lightness, a, b = colours.healthy.tolist()
    chroma = max(abs(complex(a, b)), 1)
    to_axes = _STEPS * np.array([[chroma, 0, 0], [0, a, b], [0, b, -a]]) / chroma @ DECODING
    to_axes[1:, 3] += _ZERO
    lightness, along, redwards = cv2.split(cv2.blur(cv2.transform(colours.coded, to_axes), (3, 3)))

    places = np.flatnonzero(colours.inner & (redwards > int(_ZERO + _STEPS * _HALO * _CORE_SHIFT)))
    kept, shifts = ((each.take(places) - np.float32(_ZERO)) / _STEPS for each in (along, redwards))
    turns = np.degrees(np.arctan2(shifts, kept))
    cores = np.minimum(turns / _CORE_TURN_DEG, shifts / _CORE_SHIFT)
    strength = np.zeros(colours.inner.shape, np.uint8)
    strength.put(places, np.ceil(_CORE * cores).clip(max=255))
    # Shade keeps some of the leaf's colour, and dead tissue keeps none.
    dead = colours.inner & (lightness < round(_STEPS * _BLACK * usual_lightness))
    dead &= along < round(_ZERO + _STEPS * _COLOURLESS * chroma)
    return np.asarray(np.maximum(strength, dead.view(np.uint8) * np.uint8(2 * _CORE)))


def _with_eyes(cores: Array, colours: BladeColours) -> Array:
    """A lesion's dead centre may be as grey as glare, or have fallen out. Its ring is no vein."""
    ringed = np.flatnonzero(Region(cores.view(bool)).filled().mask ^ cores.view(bool))
    solid = cores.copy()
    solid.put(ringed, difference(colours.at(ringed), colours.healthy) > _EYE)
    return solid


def _broad_parts(blade: Mask) -> Array:
    """The blade without a compound leaf's stalks, and without an edge that reflects the ground."""
    halved = Region(blade[::2, ::2].copy()).filled().mask.view(np.uint8)
    hearts = cv2.erode(halved, disc(_STALK_PX / 2), borderValue=(0,))
    broad = cv2.dilate(hearts, disc((_STALK_PX - _EDGE_PX) / 2))
    return cv2.resize(broad, blade.shape[::-1])


def _distinct(patches: Patches, cores: Mask, colours: BladeColours) -> Mask:
    """The patches that differ sharply from the tissue round them, unlike a tint of light."""
    labels = patches.labels
    grown: Array = cv2.dilate(labels, square(_SURROUND_PX))
    around = (grown > 0) & (labels == 0) & colours.inner
    near_edge = dilated(around, square(_HALO_PX + 1))
    outside, inside = np.flatnonzero(around), np.flatnonzero(cores)
    lab, owners, is_front = colours.at(inside), labels.take(inside), near_edge.take(inside)

    surrounds = patches.means(colours.at(outside), grown.take(outside))
    steps = patches.means(lab[is_front], owners[is_front]) - surrounds
    distinct = (_discoloration(steps) > _LEAST_CONTRAST) | (steps[:, 0] < -_LEAST_DARKER)
    # A wide halo softens the edge of a lesion, but leaves its heart plain to see.
    in_heart = _discoloration(lab - surrounds.take(owners, axis=0)) > _HEART
    distinct |= patches.means(in_heart[:, None], owners)[:, 0] > _HEART_SHARE
    return patches.only(distinct)


def _discoloration(steps: Array) -> Array:
    """Of changes in colour (n, 3). A crease's shadow is less yellow, so that does not count."""
    return np.asarray(np.sqrt(steps[:, 1] ** 2 + np.maximum(steps[:, 2], 0) ** 2))


def _opened(mask: Mask) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, disc(1))


def _without_veins(cores: Array) -> Array:
    """Of a part that is long and slender, only the stretches that are wider than a vein stay."""
    parts = Patches.of(cores)
    if parts.areas.max() <= _VEIN_SLENDERNESS:  # No part is less than a pixel deep.
        return cores
    depth = cv2.distanceTransform(cores, cv2.DIST_L2, 3)
    mean_depths = parts.means(depth.take(parts.places)[:, None], parts.owners)[:, 0]
    slender = parts.areas > _VEIN_SLENDERNESS * mean_depths**2
    if not slender.any():
        return cores
    wide: Array = cv2.dilate((depth > _VEIN_PX).view(np.uint8), disc(_VEIN_PX))
    return np.asarray(cores & (wide | parts.only(~slender).view(np.uint8)))
