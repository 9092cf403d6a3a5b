"""Tell leaves from the other things on a page, and name those."""

from collections.abc import Sequence

import cv2
import numpy as np

from leafgui.core.geometry.region import Region, union
from leafgui.core.segmentation.foreground import Residual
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
    Segmentation,
)
from leafgui.core.segmentation.traits import Traits, describe

_SPECK_SHARE = 2.5e-4
_SMALL_SHARE = 4e-3
_LEAST_BESIDE_LARGEST = 0.025
_LEAST_BESIDE_LARGEST_IF_UNLIKE = 0.2


def sort_out(objects: Sequence[Region], residual: Residual) -> Segmentation:
    """The leaves and the rejects: each object is judged alone, then beside the best leaf."""
    size = residual.distance.size
    tools = _tools(objects, residual)
    on_tools = np.zeros(residual.distance.shape, bool)
    for tool in tools:
        tool.region.crop(on_tools)[tool.region.mask] = True
    rejects, hopefuls = [], []
    for region in objects:
        on_tool = region.crop(on_tools)[region.mask].mean() > 0.5
        if region.area_px < _SPECK_SHARE * size / 2 or (on_tool and _is_small(region, size)):
            rejects += [] if on_tool else [Reject(region, SPECK)]
            continue
        thing = describe(region, residual)
        reason = _fault(thing, size)
        if reason is None and (not on_tool or (thing.green > 0.5 and thing.box_fill < 0.82)):
            hopefuls.append(thing)
        elif reason and not on_tool:
            rejects.append(Reject(region, reason))
    leaves = []
    best = max(hopefuls, key=_promise, default=None)
    for thing in hopefuls:
        if best and thing is not best and (reason := _fault_beside(thing, best, size)):
            rejects.append(Reject(thing.region, reason))
        else:
            leaves.append(thing.region)
    for leaf in leaves:
        tools = [Reject(tool.region.without(leaf), tool.reason) for tool in tools]
    return Segmentation(tuple(leaves), tuple(_with_words_joined([*tools, *rejects])))


def _is_small(region: Region, page_px: int) -> bool:
    return region.area_px < _SMALL_SHARE * page_px


def _tools(objects: Sequence[Region], residual: Residual) -> list[Reject]:
    """Rulers and colour cards, whole: their pale and dark parts fall into many objects."""
    size, tools = residual.distance.size, []
    for patch in residual.patches:
        if _is_small(patch, size):
            break
        if any(_is_most_of(region, patch) for region in objects):
            continue
        reason = _fault(describe(patch, residual), size)
        if reason in (RULER, COLOUR_CARD, PAGE_EDGE):
            whole = patch.filled()
            tools.append(Reject(whole if whole.area_px < 1.5 * patch.area_px else patch, reason))
    return tools


def _is_most_of(region: Region, patch: Region) -> bool:
    most = 0.8 * patch.area_px
    return region.area_px > most and region.overlap_px(patch) > most


def _fault(thing: Traits, page_px: int) -> str | None:
    """Why an object cannot be a leaf, whatever else is on the page."""
    coloured = thing.plant > 0.5
    small = thing.area < _SMALL_SHARE * page_px
    if thing.area < _SPECK_SHARE * page_px:
        return LABEL if _is_writing(thing, page_px) else SPECK
    if _is_made(thing) or _is_surround(thing) or _is_card(thing):
        return _made_thing(thing, page_px)
    round_at_its_size = max(0.97 - 3 / thing.length, 0.9)
    if thing.disc_fill > (0.78 if small and thing.green < 0.5 else round_at_its_size):
        return SCALE_MARK
    if not coloured and (thing.sharpness < 0.25 or thing.contrast < 10):
        return SHADOW if thing.lightness < 0 else OTHER
    if _is_writing(thing, page_px):
        return LABEL
    if thing.foreign > 0.8 and thing.chroma > 25 and thing.area < 5 * _SMALL_SHARE * page_px:
        return LABEL  # A marker pen.
    return None


def _is_card(thing: Traits) -> bool:
    many_colours = thing.hues >= 5 and thing.foreign > 0.015 and thing.plant < 0.7
    squarish = thing.ruled > 0.45 and (thing.elongation < 3 or thing.box_fill > 0.7)
    return many_colours and (squarish or thing.box_fill > 0.85)


def _is_made(thing: Traits) -> bool:
    """Straight sides and square corners. A grass blade is straight too, but green and tapered."""
    if thing.box_fill > 0.92:
        return True
    if thing.green > 0.5 and thing.on_frame < 0.2:
        return thing.ruled > 0.8 and thing.elongation < 4
    if thing.ruled > 0.75 and thing.elongation < 4:
        return True
    return thing.ruled > 0.6 and (thing.on_frame > 0.1 or thing.box_fill > 0.85)


def _made_thing(thing: Traits, page_px: int) -> str:
    """The name of something that is no leaf, by its straight sides or its place."""
    if thing.thickness < 0.025 * page_px**0.5:
        return SCALE_MARK if thing.elongation < 5 and thing.box_fill > 0.8 else PAGE_EDGE
    if _is_card(thing):
        return COLOUR_CARD
    if thing.elongation < 3 and thing.box_fill > 0.8 and thing.on_frame < 0.1:
        return LABEL if thing.printed > 0.1 and thing.plant < 0.5 else SCALE_MARK
    if thing.green > 0.5:
        return COLOUR_CARD
    bar = thing.elongation > 3 and thing.box_fill > 0.7
    marked = thing.printed > 0.03 and thing.ruled > 0.4 and thing.thickness > 0.04 * page_px**0.5
    return RULER if marked or (bar and thing.on_frame < 0.3) else PAGE_EDGE


def _is_surround(thing: Traits) -> bool:
    if thing.green > 0.5 and thing.on_frame < 0.4:
        return thing.off_page > 0.9 and thing.ruled > 0.5
    hollow = thing.area < 0.3 * thing.length * thing.width and thing.ruled > 0.45
    hollow &= thing.elongation < 2.5 or thing.on_frame > 0
    return thing.off_page > 0.6 or (thing.on_frame > 0.25 and thing.off_page > 0.3) or hollow


def _is_writing(thing: Traits, page_px: int) -> bool:
    return thing.plant < 0.5 and _is_stroke(thing, page_px)


def _is_pen_work(thing: Traits, page_px: int) -> bool:
    """Nearly grey, thin and crooked, like a letter."""
    thin = thing.thickness < min(0.8 * thing.width, 0.04 * page_px**0.5)
    return thing.chroma < 12 and thin and thing.solidity < 0.8


def _is_stroke(thing: Traits, page_px: int) -> bool:
    """Short, thin and of even width, as from a pen."""
    side = page_px**0.5
    thin = thing.area > 1.6 * thing.thickness**2 and thing.thickness < 0.025 * side
    longest = 0.25 if thing.solidity < 0.8 else 0.07  # A long straight one is a narrow leaf.
    return bool(thin and thing.length < longest * side)


def _promise(thing: Traits) -> float:
    return thing.area * (0.1 + thing.plant + thing.green) * (1 - thing.off_page) * thing.contrast**2


def _fault_beside(thing: Traits, best: Traits, page_px: int) -> str | None:
    """An object that is unlike the best leaf has to be larger to be believed."""
    share = thing.area / best.area
    if thing.lightness > 0 > best.lightness and thing.contrast < 0.65 * best.contrast:
        return OTHER  # Glare.
    if thing.contrast < 0.4 * best.contrast and (thing.green < 0.5 or thing.contrast < 10):
        return SHADOW if thing.lightness < 0 else OTHER
    if thing.green < 0.5:
        if share > 1 and best.region.overlap_px(thing.region.filled()):
            return PAGE_EDGE
        unleafy = thing.printed > 0.08 or thing.ruled > 0.4 or thing.contrast < 0.6 * best.contrast
        if thing.on_frame > 0 and unleafy:
            return RULER if thing.elongation > 3 and thing.printed > 0.03 else PAGE_EDGE
        if best.green > 0.5 and _is_pen_work(thing, page_px):
            return LABEL
    if share < _LEAST_BESIDE_LARGEST * (0.4 if thing.green > 0.8 else 1):
        return SPECK
    if thing.on_frame > 0.15 and (thing.green < 0.5 or share < _LEAST_BESIDE_LARGEST_IF_UNLIKE):
        return PAGE_EDGE
    if best.plant > 0.5 and thing.plant < 0.3:
        dark = thing.lightness < 0.8 * min(best.lightness, 0) and thing.foreign < 0.2
        if not dark or share < _LEAST_BESIDE_LARGEST_IF_UNLIKE:
            return LABEL if thing.foreign > 0.5 or _is_pen_work(thing, page_px) else OTHER
    return None


def _with_words_joined(rejects: Sequence[Reject]) -> list[Reject]:
    """Letters that lie within about their own height of each other become one label."""
    letters = [reject.region for reject in rejects if reject.reason == LABEL]
    others = [reject for reject in rejects if reject.reason != LABEL]
    if not letters:
        return others
    ink = union(letters)
    reach = int(1.5 * np.median([max(letter.mask.shape) for letter in letters])) | 1
    spread = cv2.dilate(ink.mask.view(np.uint8), np.ones((reach, reach), np.uint8))
    blocks = Region(spread.view(bool), ink.x, ink.y).parts()
    words = [Region(block.mask & ink.within(block.bbox), block.x, block.y) for block in blocks]
    return others + [Reject(word.trimmed(), LABEL) for word in words]
