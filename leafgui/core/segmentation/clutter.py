"""Tell leaves from the other things on a page, and name those."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.region import Region, union
from leafgui.core.segmentation.foreground import Scene
from leafgui.core.segmentation.method import (
    COLOUR_CARD,
    LABEL,
    OTHER,
    PAGE_EDGE,
    RULER,
    SCALE_MARK,
    SHADOW,
    SPECK,
    Reject,
)
from leafgui.core.segmentation.traits import Traits

_SPECK_SHARE = 2.5e-4
_SMALL_SHARE = 4e-3
_LEAST_BESIDE_LARGEST = 0.025
_LEAST_BESIDE_LARGEST_IF_UNLIKE = 0.2


def sort_out(objects: Sequence[Traits], scene: Scene) -> tuple[list[Region], list[Reject]]:
    """The leaves and the rejects: each object is judged alone, then beside the best leaf."""
    size = scene.distance.size
    reasons = {thing: fault(thing, size) for thing in objects}
    tools = [thing for thing, reason in reasons.items() if reason in (RULER, COLOUR_CARD)]
    hopefuls = [thing for thing, reason in reasons.items() if reason is None]
    if hopefuls:
        best = max(hopefuls, key=_promise)
        for thing in hopefuls:
            if thing is not best:
                reasons[thing] = _part_of(thing, tools) or _fault_beside(thing, best, size)
    leaves = [thing.region for thing, reason in reasons.items() if reason is None]
    rejects = [Reject(thing.region, reason) for thing, reason in reasons.items() if reason]
    return leaves, _with_words_joined(rejects)


def fault(thing: Traits, page_px: int) -> str | None:
    """Why an object cannot be a leaf, whatever else is on the page."""
    coloured = thing.plant > 0.5
    small = thing.area < _SMALL_SHARE * page_px
    if thing.area < _SPECK_SHARE * page_px:
        return LABEL if _is_writing(thing, page_px) else SPECK
    if thing.hues >= 5 and thing.foreign > 0.03 and (thing.ruled > 0.3 or thing.box_fill > 0.8):
        return COLOUR_CARD
    if _is_made(thing):
        return _made_thing(thing, page_px)
    if _is_surround(thing):
        return PAGE_EDGE
    if thing.disc_fill > (0.8 if small and thing.green < 0.5 else 0.95):
        return SCALE_MARK
    if not coloured and (thing.sharpness < 0.25 or thing.contrast < 10):
        return SHADOW if thing.lightness < 0 else OTHER
    if _is_writing(thing, page_px):
        return LABEL
    if thing.foreign > 0.6 and small:
        return OTHER
    return None


def _is_made(thing: Traits) -> bool:
    """Straight sides and square corners. A grass blade is straight too, but green and tapered."""
    if thing.box_fill > 0.92:
        return True
    if thing.green > 0.5 and thing.on_frame < 0.2:
        return thing.ruled > 0.8 and thing.elongation < 4
    return thing.ruled > 0.6 and (thing.on_frame > 0.1 or thing.box_fill > 0.85)


def _made_thing(thing: Traits, page_px: int) -> str:
    if thing.thickness < 0.025 * page_px**0.5:
        return PAGE_EDGE if thing.elongation > 5 or thing.solidity < 0.5 else SCALE_MARK
    if thing.elongation < 3 and thing.solidity > 0.8 and thing.on_frame < 0.1:
        return SCALE_MARK
    if thing.green > 0.5:
        return COLOUR_CARD
    return RULER if thing.on_frame < 0.3 and thing.solidity > 0.6 else PAGE_EDGE


def _is_surround(thing: Traits) -> bool:
    if thing.green > 0.5 and thing.on_frame < 0.4:
        return False
    hollow = thing.area < 0.3 * thing.length * thing.width and thing.ruled > 0.45
    return thing.off_page > 0.6 or (thing.on_frame > 0.25 and thing.off_page > 0.3) or hollow


def _is_writing(thing: Traits, page_px: int) -> bool:
    """Thin strokes of even width, in no plant's colour."""
    side = page_px**0.5
    strokes = thing.area > 1.6 * thing.thickness**2 and thing.thickness < 0.025 * side
    return strokes and thing.plant < 0.5 and thing.length < 0.25 * side


def _promise(thing: Traits) -> float:
    return thing.area * (0.1 + thing.plant + thing.green) * (1 - thing.off_page) * thing.contrast


def _part_of(thing: Traits, tools: Sequence[Traits]) -> str | None:
    for tool in tools:
        if tool.box_fill > 0.7 and thing.region.overlap_px(tool.region.filled()) > thing.area / 2:
            return OTHER if thing.green < 0.5 else None
    return None


def _fault_beside(thing: Traits, best: Traits, page_px: int) -> str | None:
    """An object that is unlike the best leaf has to be larger to be believed."""
    share = thing.area / best.area
    if thing.contrast < 0.4 * best.contrast and thing.green < 0.5:
        return SHADOW if thing.lightness < 0 else OTHER
    if share < _LEAST_BESIDE_LARGEST * (0.4 if thing.green > 0.8 else 1):
        return SPECK
    if thing.on_frame > 0.15 and (thing.green < 0.5 or share < _LEAST_BESIDE_LARGEST_IF_UNLIKE):
        return PAGE_EDGE
    if best.plant > 0.5 and thing.plant < 0.3:
        dark = thing.lightness < 0.8 * min(best.lightness, 0) and thing.foreign < 0.2
        if thing.solidity < 0.85 and thing.thickness < 0.04 * page_px**0.5:
            return LABEL
        if not dark or share < _LEAST_BESIDE_LARGEST_IF_UNLIKE:
            return OTHER
    return None


def _with_words_joined(rejects: Sequence[Reject]) -> list[Reject]:
    """Letters that lie within their own height of each other become one label."""
    letters = [reject.region for reject in rejects if reject.reason == LABEL]
    others = [reject for reject in rejects if reject.reason != LABEL]
    if not letters:
        return others
    ink = union(letters)
    reach = int(np.median([max(letter.mask.shape) for letter in letters])) | 1
    spread = cv2.dilate(ink.mask.view(np.uint8), np.ones((reach, reach), np.uint8))
    blocks = Region(spread.view(bool), ink.x, ink.y).parts()
    words = [Region(block.mask & ink.within(block.bbox), block.x, block.y) for block in blocks]
    return others + [Reject(word.trimmed(), LABEL) for word in words]
