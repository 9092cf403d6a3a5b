"""The numbers that a keyword network is given."""

from dataclasses import replace

import cv2
import numpy as np

from leafgui.core.appearance.network import Network
from leafgui.core.arrays import Array, Mask, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor, Invariance
from leafgui.core.descriptors.learned import APPEARANCE, COMBINED
from leafgui.core.descriptors.multiscale import multiscale
from leafgui.core.descriptors.region_moments import HU, REGION_LEGENDRE, REGION_ZERNIKE
from leafgui.core.geometry.morphology import eroded
from leafgui.core.geometry.outline import resample, smooth
from leafgui.core.picture import shrink

LONGEST_PX = 256
_TEXTURE_PX = 128
_RIM_SHARE, _LEAST_RIM_PX = 0.015, 2.0
_OUTLINE_POINTS, _BLUR_POINTS = 512, 4
_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
_BLURS_PX = (0.7, 1.4, 2.8, 5.6)
_SURFACE_INPUTS = 60  # Of colour and texture, which come last in `combined`.
_NEIGHBOURS = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))


def _appearance(cutout: Cutout, network: Network) -> Vector:
    return network.embed_object(cutout)


# As in Oujoura, Minaoui and Fakir (2012), which way up an object stands is part of its look.
_UPRIGHT_LEGENDRE = REGION_LEGENDRE.with_settings({"pose": "upright"})
_UPRIGHT_APPEARANCE = replace(
    APPEARANCE,
    key="upright-appearance",
    function=_appearance,
)
_MASS = REGION_ZERNIKE.with_settings({"order": 10})


def reduced(cutout: Cutout) -> Cutout:
    """The region at no more than `LONGEST_PX`, which is all that keywords need."""
    if max(cutout.mask.shape) <= LONGEST_PX:
        return cutout
    rgb = shrink(cutout.rgb, LONGEST_PX)
    zoom = np.divide(rgb.shape[1::-1], cutout.mask.shape[::-1])
    outline = (cutout.outline + 0.5) * zoom - 0.5
    return Cutout(rgb, _resized(cutout.mask, rgb.shape[1], rgb.shape[0]), outline)


def without_fringe(cutout: Cutout) -> Cutout:
    """The region with its rim, and all around it, repainted in the nearest colours further in.

    A rim is tinged by whatever the object lay on. The mask and the outline stay as they are.
    """
    depth = cv2.distanceTransform(np.pad(cutout.mask, 1).view(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    rim_px = max(_LEAST_RIM_PX, _RIM_SHARE * float(np.ptp(cutout.outline, axis=0).max()))
    core = depth > min(rim_px, depth.max() / 2)
    _, nearest = cv2.distanceTransformWithLabels(
        (~core).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return replace(cutout, rgb=cutout.rgb[core][nearest.astype(int) - 1])


def smoothed(cutout: Cutout) -> Cutout:
    """With a smoother outline, since how ragged one is tells more of the ground than the object."""
    return replace(cutout, outline=smooth(resample(cutout.outline, _OUTLINE_POINTS), _BLUR_POINTS))


def balance(width: int) -> Vector:
    """Weights (width,) by which the few inputs of the surface count as much as the shape's many."""
    weights = np.ones(width, np.float32)
    weights[-_SURFACE_INPUTS:] = np.sqrt(width / _SURFACE_INPUTS - 1)
    return weights


def _combined(cutout: Cutout) -> Vector:
    width, height = cutout.mask.shape[::-1]
    size = [max(1, round(side * _TEXTURE_PX / max(width, height))) for side in (width, height)]
    rgb = cv2.resize(cutout.rgb, size, interpolation=cv2.INTER_AREA)
    lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab).astype(np.float32) - (0, 128, 128)
    mask = _resized(cutout.mask, *size)
    inner = eroded(mask)
    inner = inner if inner.any() else mask  # The rim is tinged by the background.
    shape = [multiscale(cutout.outline), _MASS.describe(cutout)]
    return np.concatenate([*shape, *_colour(lab[inner]), *_texture(lab[..., 0], inner)])


def _colour(lab: Array) -> list[Vector]:
    """The spread of lightness, of the two colour axes, and of chroma and hue."""
    chroma = np.hypot(lab[:, 1], lab[:, 2])
    hues = lab[:, 1:] / (chroma[:, None] + 5)
    channels = np.column_stack([lab / 32, chroma / 32, hues])
    return [np.quantile(channels, _SHARES, axis=0).ravel(), channels.std(axis=0)]


def _texture(lightness: Array, mask: Mask) -> list[Vector]:
    """The contrast at each scale, and how many of its neighbours outshine each pixel."""
    weights = mask.astype(np.float32)
    finer = lightness = lightness.astype(np.float32)
    parts = []
    for blur in _BLURS_PX:
        total, count = (cv2.GaussianBlur(x, (0, 0), blur) for x in (lightness * weights, weights))
        coarser = total / (count + 1e-6)
        parts.append(np.log(np.quantile(np.abs(finer - coarser)[mask], _SHARES[1:]) + 0.5))
        finer = coarser
    height, width = mask.shape
    padded = np.pad(lightness, 1, mode="edge")
    ring = [padded[y : y + height, x : x + width][mask] for y, x in _NEIGHBOURS]
    brighter = (np.array(ring) > lightness[mask] + 2).sum(axis=0)
    return [*parts, np.sqrt(np.bincount(brighter, minlength=len(ring) + 1) / len(brighter))]


def _resized(mask: Mask, width: int, height: int) -> Mask:
    """Never empty, however thin the region."""
    cover = cv2.resize(mask * np.uint8(255), (width, height), interpolation=cv2.INTER_AREA)
    return np.asarray(cover >= cover.max() / 2)


REGION_COMBINED = replace(
    COMBINED,
    version=1,
    summary="Shape, colour and texture, with appearance when it is installed.",
    function=_combined,
    invariances=Invariance.SHIFT,
    metric=HU.metric,
    joined_by=_UPRIGHT_APPEARANCE,
)

FEATURES: dict[str, Descriptor] = {
    descriptor.key: descriptor
    for descriptor in (REGION_COMBINED, HU, REGION_ZERNIKE, _UPRIGHT_LEGENDRE)
}
