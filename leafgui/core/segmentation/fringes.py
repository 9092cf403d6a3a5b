"""Judge what lies against a leaf in another colour: its own pale or dead tissue, or its shadow.

Colour alone cannot tell, since a shadow under a lamp is as brown as a lesion. But tissue ends in a
sharp edge, and a shadow lies all along one side of the leaf and repeats its shape.
"""

from dataclasses import replace

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.averages import median
from leafgui.core.cached import cached_property
from leafgui.core.geometry.morphology import SQUARE, closed, dilated, opened
from leafgui.core.geometry.region import Region
from leafgui.core.segmentation.foreground import LIGHTNESS_WEIGHT, Residual
from leafgui.core.segmentation.method import Segmentation

DOUBTFUL_OUTLINE = "doubtful outline"

_LEAST_LEAF_PX = 400
_LEAST_FRINGE_PX = 30
_MARGIN_PX = 6
_WIDE = np.ones((5, 5), np.uint8)
_WIDER_THAN_A_GAP = np.ones((9, 9), np.uint8)
_DIRECTIONS = np.exp(2j * np.pi * np.arange(12) / 12)
# In CIELAB units.
_LEAST_TINT = 6.0
_MOST_GREY_TINT = 5.0
_CLEAR_TINT = 10.0
_MOST_SHADOW_TINT = 30.0
_MOST_PAPER_CHROMA = 25.0
_MOST_SHADOW_GRAIN = 1.6
_SAME_SHADE = 6.0
_GREENER = 5.0
_LEAST_STEP = 14.0
# Shares of the background's lightness.
_PALE = 0.88
_BLACK = 0.3
# Shares of a part's own distance from the background.
_LEAST_SHARPNESS = 0.75
_BARE_SHARE = 0.2
_SOFT_SHARE = 0.3
# Shares of an outline.
_LEAST_FREE_SHARE = 0.2
_MOST_SOFT_EDGE = 0.12
_MOST_CUT_EDGE = 0.3
_LEAST_DEPTH = 0.08
_LEAST_SHADOW_SHARE = 0.04
_LEAST_LIKENESS = 0.72
_MOST_CRESCENT_SOLIDITY = 0.88


def with_fringes_settled(objects: Mask, residual: Residual) -> Mask:
    """The objects, with their pale margins and lesions, and without their hard shadows."""
    settled = objects.copy()
    for patch in residual.patches:
        if patch.area_px < _LEAST_LEAF_PX:
            break
        view = _Closeup(patch, residual)
        held = view.of(objects) & view.mask
        if held.any() and not view.on_coloured_paper:
            held |= _tissue(held, view)
            view.of(settled)[view.mask] = (held & ~_shadow(held, view))[view.mask]
    return settled


class _Closeup:
    """The residual about one region, with a margin."""

    def __init__(self, region: Region, residual: Residual) -> None:
        x, y, width, height = region.bbox
        left, top = max(x - _MARGIN_PX, 0), max(y - _MARGIN_PX, 0)
        self._box = np.s_[top : y + height + _MARGIN_PX, left : x + width + _MARGIN_PX]
        self.distance, self.tint = self.of(residual.distance), self.of(residual.tint)
        self.dimming, self.floor = self.of(residual.dimming), residual.floor
        self.light, self.a, self.b = map(self.of, residual.planes)
        _, self.paper_a, self.paper_b = map(self.of, residual.background.planes)
        self.mask = region.within((left, top, self.tint.shape[1], self.tint.shape[0]))

    def of(self, image: Array) -> Array:
        return image[self._box]

    @cached_property
    def steps(self) -> Array:
        """The range of colours about each pixel."""
        light, a, b = (
            cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, _WIDE)
            for plane in (self.light, self.a, self.b)
        )
        return cv2.magnitude(LIGHTNESS_WEIGHT * light, cv2.magnitude(a, b))

    @property
    def on_coloured_paper(self) -> bool:
        """There tissue of any colour stands out already, and every shadow is tinted."""
        a, b = (cv2.mean(plane)[0] for plane in (self.paper_a, self.paper_b))
        return bool(np.hypot(a, b) > _MOST_PAPER_CHROMA)

    def plant_coloured(self) -> Mask:
        """Cream, straw or brown."""
        tinted = (self.tint > max(_LEAST_TINT, self.floor)) & (self.tint > 0.28 * self.distance)
        return np.asarray(tinted & (self.b > self.paper_b))


def _tissue(held: Mask, view: _Closeup) -> Mask:
    """Parts in a plant's colours that lie against the object and end in a sharp edge."""
    tissue = np.zeros_like(held)
    tinted = opened(closed(view.plant_coloured()) & view.mask & ~held)
    parts = Region(tinted).parts(_LEAST_FRINGE_PX)
    if not parts:
        return tissue
    near = dilated(held, _WIDE)
    beyond = cv2.erode(view.distance, _WIDE)
    outline_px = int(np.count_nonzero(_rim(held)))
    shaded = _is_one_sided(held, view.mask & (view.dimming < _PALE))
    for part in parts:
        pale = np.median(part.crop(view.dimming)[part.mask]) > _PALE
        if not part.crop(near)[part.mask].any() or (shaded and not pale and _is_crescent(part)):
            continue
        rim = _rim(part.mask)
        free = rim & ~part.crop(near)
        if np.count_nonzero(free) > _LEAST_FREE_SHARE * np.count_nonzero(rim):
            level = np.median(part.crop(view.distance)[part.mask])
            taken = np.quantile(part.crop(beyond)[free], 0.8) < _BARE_SHARE * level
            taken &= np.quantile(part.crop(view.steps)[free], 0.2) > _LEAST_SHARPNESS * level
            taken &= pale or not _is_sliver(part, int(np.sum(rim & ~free)), outline_px)
        else:
            # A narrow gap is tinted by the blur of its sides; a wide patch is variegation.
            taken = pale and opened(np.pad(part.mask, 1), _WIDER_THAN_A_GAP).any()
        part.crop(tissue)[part.mask] = taken
    seam = dilated(tissue, _WIDE) & near & (view.distance > view.floor)
    return np.asarray(tissue | (seam & closed(tissue | held, _WIDE)))


def _is_crescent(part: Region) -> bool:
    """A blade bulges into its shadow, but not into its own dead tip."""
    hull = cv2.convexHull(cv2.findNonZero(part.mask.view(np.uint8)))
    return part.area_px < _MOST_CRESCENT_SOLIDITY * cv2.contourArea(hull)


def _is_sliver(part: Region, contact_px: int, outline_px: int) -> bool:
    """A lesion bites into a blade or runs round it; the shadow of a raised edge does neither."""
    depth = cv2.distanceTransform(np.pad(part.mask, 1).view(np.uint8), cv2.DIST_L2, 3).max()
    return bool(depth / _LEAST_DEPTH < contact_px < outline_px / 2)


def _shadow(held: Mask, view: _Closeup) -> Mask:
    """A smooth dark part along one side of a green blade, that is grey or repeats its shape."""
    none = np.zeros_like(held)
    green = held & (view.a < np.minimum(view.paper_a, 0) - _GREENER) & (view.b > view.paper_b / 3)
    dark = (view.dimming > _BLACK) & (view.dimming < _PALE) & (view.tint < _MOST_SHADOW_TINT)
    shade = opened(held & dark & ~green, _WIDE)
    shade_px = np.count_nonzero(shade)
    if not _LEAST_FRINGE_PX < shade_px > _LEAST_SHADOW_SHARE * np.count_nonzero(held):
        return none
    blade = Region(opened(green, _WIDE)).filled().mask
    shade &= ~blade
    inner = shade & ~dilated(~shade, _WIDE)
    if not inner.any() or np.count_nonzero(blade) < shade_px / 2:
        return none
    contact = shade & dilated(blade)
    if not contact.any() or np.quantile(view.steps[contact], 0.3) < _LEAST_STEP:
        return none  # A blade that fades to grey.
    grain = cv2.absdiff(view.light, cv2.blur(view.light, (5, 5)))[inner].mean()
    if grain > _MOST_SHADOW_GRAIN or not _is_one_sided(blade, view.mask & dark & ~green):
        return none
    warmth = np.median((view.b - view.paper_b * view.dimming)[inner])
    grey = np.median(view.tint[inner]) < _MOST_GREY_TINT or warmth < 0
    if not grey and _likeness(blade, view.mask & dark & ~blade) < _LEAST_LIKENESS:
        return none
    light, a, b = (plane - np.median(plane[inner]) for plane in (view.light, view.a, view.b))
    alike = np.sqrt((light / 2) ** 2 + a**2 + b**2) < _SAME_SHADE
    return dilated(shade | (alike & held), _WIDE) & ~green & ~blade


def _is_one_sided(blade: Mask, shade: Mask) -> bool:
    """Whether shade borders most of the edge that faces one way, and little of the opposite."""
    soft = cv2.blur(blade.astype(np.float32), (7, 7))
    ring = _rim(~dilated(blade, _WIDE), frame=True)
    outward = -(cv2.Sobel(soft, -1, 1, 0)[ring] + 1j * cv2.Sobel(soft, -1, 0, 1)[ring])
    facing = (outward / _DIRECTIONS[:, None]).real > 0.5 * np.abs(outward)
    cover = (facing & shade[ring]).sum(axis=1) / np.maximum(facing.sum(axis=1), 1)
    return bool(np.max(cover - np.roll(cover, len(cover) // 2)) > 0.55)


def _likeness(blade: Mask, shade: Mask) -> float:
    """The best IoU of the shade with what a shifted copy of the blade adds to the blade."""
    gains = np.where(blade, 0, np.where(shade, 1, -1)).astype(np.float32)
    copy = Region(blade).trimmed().mask.astype(np.float32)
    gains = np.pad(gains, max(copy.shape) // 4)
    x, y = cv2.minMaxLoc(cv2.matchTemplate(gains, copy, cv2.TM_CCORR))[3]
    covered = Region(copy > 0, x, y).crop(gains)[copy > 0]
    return float(np.sum(covered > 0) / (np.count_nonzero(shade) + np.sum(covered < 0)))


def with_outlines_doubted(found: Segmentation, residual: Residual) -> Segmentation:
    doubted = (leaf for leaf in found.leaves if _is_doubtful(leaf, residual))
    doubts = {leaf: (*found.doubts.get(leaf, ()), DOUBTFUL_OUTLINE) for leaf in doubted}
    return replace(found, doubts={**found.doubts, **doubts})


def _is_doubtful(leaf: Region, residual: Residual) -> bool:
    """Whether much of a blade's outline follows no edge, or cuts off what may be tissue."""
    if leaf.area_px < _LEAST_LEAF_PX:
        return False
    view = _Closeup(leaf, residual)
    edge = _rim(view.mask, frame=True) & dilated(opened(view.mask, _WIDER_THAN_A_GAP))
    if not edge.any():
        return False
    soft = view.steps[edge] < _SOFT_SHARE * median(view.distance[view.mask])
    if soft.mean() > _MOST_SOFT_EDGE:
        return True
    tinted = view.plant_coloured() & (view.tint > _CLEAR_TINT) & ~view.mask
    cut = dilated(opened(tinted, _WIDE), _WIDE)[edge]
    return bool(cut.mean() > _MOST_CUT_EDGE) and not view.on_coloured_paper


def _rim(mask: Mask, *, frame: bool = False) -> Mask:
    """The outermost pixels. With `frame`, the array's border is no edge."""
    core = cv2.erode(mask.view(np.uint8), SQUARE, borderValue=(int(frame),))
    return np.asarray(mask > core)
