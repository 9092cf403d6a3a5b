"""Kinds of page that are too rare among the ordinary ones to be learned from them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from leafgui.core.arrays import RGB, Array
from leafgui.core.segmentation import method
from training import foliage, things
from training.pages import LEAF, PAPERS, Composition, leaves_for, scatter_clutter, turned
from training.things import between, clouds, one_of

_LEAST_LEAF_PX = 16
_HEAP_PX = 600
_MOST_OVERLAP = 0.03
_DARK_INKS = [(20, 20, 25), (45, 35, 35), (55, 45, 50), (45, 25, 90), (30, 40, 130)]


def small_leaves(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """A fine scan of tiny leaves, or of small ones beside a large one."""
    page = Composition(rng, one_of(rng, PAPERS[:9]), int(between(rng, 900, 1500)))
    for thing, length in leaves_for(rng, real, int(rng.choice([3, 4, 4]))):
        page.lay(thing, LEAF, max(length, _LEAST_LEAF_PX / page.side), rng.uniform(0, 360))
    scatter_clutter(page, rng.choice([0, 0.6]))
    return page.photographed(grey=False), page


def heaps(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """Leaves that touch are one object at first, which is leaf for all its odd shape."""
    page = Composition(rng, one_of(rng, PAPERS), 560)
    if rng.random() < 0.3:
        page.crease()
    for count in (rng.integers(2, 6), *rng.integers(1, 3, rng.integers(0, 5))):
        length = np.sqrt(count) * rng.uniform(0.18, 0.35)
        page.lay(_heap(rng, real, count), LEAF, length, 0)
    scatter_clutter(page, rng.choice([0, 0.6]))
    return page.photographed(grey=False), page


def _heap(rng: Generator, real: Sequence[Array], count: int) -> Array:
    """Each leaf slides out from the middle until it only just overlaps the others."""
    heap = np.zeros((_HEAP_PX, _HEAP_PX, 4), np.float32)
    for _ in range(count):
        leaf = foliage.leaf(rng, real, drawn=False)
        leaf = turned(leaf, rng.uniform(90, 150) / max(leaf.shape), rng.uniform(0, 360))
        solid, turn = leaf[..., 3] > 127, rng.uniform(0, 2 * np.pi)
        for reach in range(0, 175, 3):
            shift = reach * np.array([np.sin(turn), np.cos(turn)])
            top, left = ((_HEAP_PX - np.array(solid.shape)) / 2 + shift).astype(int)
            under = heap[top : top + len(solid), left : left + solid.shape[1]]
            if np.count_nonzero(under[solid, 3]) <= _MOST_OVERLAP * solid.sum():
                break
        np.copyto(under, leaf, where=(solid | (under[..., 3] == 0))[..., None])
        under[..., 3] *= under[..., 3] > 127
    x, y, width, height = cv2.boundingRect((heap[..., 3] > 0).view(np.uint8))
    return heap[y : y + height + 1, x : x + width + 1]


def close_up(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """One leaf, often diseased, that nearly fills a picture of cloth or card."""
    page = Composition(rng, one_of(rng, PAPERS[5:]), int(rng.choice([256, 560])))
    page.rgb *= 1 + rng.uniform(0, 0.1) * clouds(rng, page.height, page.width, 12)
    thing = foliage.leaf(rng, real, drawn=False)
    if rng.random() < 0.3:
        thing = foliage.recoloured(rng, thing, foliage.unusual_colour(rng))
    if rng.random() < 0.6:
        thing = foliage.spotted(rng, thing)
    upright = (thing.shape[0] > thing.shape[1]) == (page.height > page.width)
    page.lay(thing, LEAF, rng.uniform(0.65, 0.98), 90 * (not upright) + rng.normal(0, 5))
    return page.photographed(grey=False), page


def blotted(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """Green leaves among strokes of a marker as large as they are, and faint stains."""
    page = Composition(rng, one_of(rng, PAPERS), 560)
    count = int(between(rng, 1, 16))
    for _ in range(count):
        length = rng.uniform(0.2, 0.45) / count**0.6
        page.lay(foliage.leaf(rng, real, drawn=False), LEAF, length, rng.uniform(0, 360))
    ink = one_of(rng, _DARK_INKS)
    for _ in range(rng.integers(1, 6)):
        stroke = things.marker(rng)
        stroke[..., :3] = ink
        page.lay(stroke, method.LABEL, between(rng, 0.05, 0.16), rng.normal(0, 15))
        stain = things.blob(rng, page.paper + rng.uniform(12, 35) * rng.normal((1, 0.6, 0.3), 0.3))
        page.lay(stain, method.SPECK, between(rng, 0.015, 0.06), rng.uniform(0, 360))
    return page.photographed(grey=False), page


def diagram(rng: Generator, real: Sequence[Array]) -> tuple[RGB, Composition]:
    """Small leaves in one flat colour with hard edges, as a program draws or masks them."""
    page = Composition(rng, one_of(rng, PAPERS[:7]), int(rng.choice([560, 560, 900, 1400])))
    thing, length = foliage.leaf(rng, real, rng.random() < 0.8), between(rng, 14, 50) / page.side
    if page.side == 560 and rng.random() < 0.15:
        page.tile(thing, 1.3 * length)
    else:
        for _ in range(int(between(rng, 3, 40))):
            page.lay(thing, LEAF, length * rng.uniform(0.85, 1.15), rng.uniform(0, 360))
    colours = np.array([page.paper, one_of(rng, foliage.GREENS)], np.uint8)
    return colours[np.minimum(page.owners, 1)], page


COMPOSERS = (small_leaves, heaps, close_up, blotted, diagram)
