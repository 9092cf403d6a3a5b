"""Tell leaves from the other things on a page, and name those.

Small networks decide, in three steps: whether an object is a leaf by its own traits, whether it is
one in the company that it keeps, and what it is if it is none.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from math import log

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask, Vector
from leafgui.core.geometry.region import Region, union
from leafgui.core.segmentation import weights
from leafgui.core.segmentation.company import Survey, best_leaf, in_company, survey
from leafgui.core.segmentation.foreground import Residual
from leafgui.core.segmentation.method import (
    COLOUR_CARD,
    LABEL,
    MAY_BE_NO_LEAF,
    OTHER,
    PAGE_EDGE,
    RULER,
    SCALE_MARK,
    SHADOW,
    SPECK,
    Reject,
    Segmentation,
)
from leafgui.core.segmentation.perceptron import Perceptron

REASONS = (RULER, COLOUR_CARD, LABEL, SCALE_MARK, PAGE_EDGE, SHADOW, SPECK, OTHER)
_TOOLS = (RULER, COLOUR_CARD, PAGE_EDGE)
# Between these chances of being a leaf, an object is worth a look, whether it is taken or not.
_LEAST_DOUBT, _MOST_DOUBT = 0.2, 0.8
# The odds against a blot count in full below the first share of the page, and end at the second.
_ODDS_OF_A_BLOT, _BLOT_SHARES = 30, (0.0015, 0.015)
_MOST_DULL_CHROMA = log(22)
_OTHER_COLOUR = 25.0
# Whoever photographs one thing on plain paper has nearly always photographed a leaf.
_LEAST_CHANCE_ALONE = 0.02
_MOST_FILLED = 1.5
_MOSTLY_LEAF = 0.96
_LEAST_SHARE_ON_CLUTTER = 0.04


@dataclass(frozen=True)
class Judges:
    """Several judge in company. They differ on what none was taught, which shows as doubt."""

    alone: Perceptron
    in_company: tuple[Perceptron, ...]
    naming: Perceptron

    def verdicts(self, page: Survey) -> tuple[Vector, list[str]]:
        """For each region, the chance that it is a leaf, and what it is if it is none."""
        rows = in_company(page, self.alone.chances(page.traits))
        names = [REASONS[best] for best in self.naming.scores(rows).argmax(axis=1)]
        return np.mean([judge.chances(rows) for judge in self.in_company], axis=0), names


@cache
def trained_judges() -> Judges:
    read = Perceptron.unpacked
    return Judges(read(weights.ALONE), tuple(map(read, weights.IN_COMPANY)), read(weights.NAMING))


def sort_out(objects: Sequence[Region], residual: Residual) -> Segmentation:
    """The leaves and the rejects, with the doubtful ones of both marked."""
    if not objects:
        return Segmentation(())
    page = survey(objects, residual)
    chances, names = trained_judges().verdicts(page)
    wary = _with_blots_doubted(page, chances)
    leaves = {objects[row]: wary[row] for row in _taken(page, wary, residual.background.plain)}
    taken = np.zeros(residual.distance.shape, bool)
    for leaf in leaves:
        leaf.crop(taken)[leaf.mask] = True
    # The pale and dark parts of a ruler or a card are many objects, and come back as one.
    tools = {
        row: Reject(_whole(patch, taken), names[row])
        for row, patch in enumerate(page.patches, len(objects))
        if chances[row] < 0.5 and names[row] in _TOOLS and not _is_a_leafs_shadow(page, row, leaves)
    }
    rejects = [
        Reject(region, names[row], bool(chances[row] > _LEAST_DOUBT))
        for row, region in enumerate(objects)
        if region not in leaves and (page.hosts[row] not in tools or chances[row] > _LEAST_DOUBT)
    ]
    return Segmentation(
        tuple(leaves),
        tuple(_with_words_joined([*tools.values(), *rejects])),
        doubts={leaf: (MAY_BE_NO_LEAF,) for leaf, chance in leaves.items() if chance < _MOST_DOUBT},
    )


def _with_blots_doubted(page: Survey, chances: Vector) -> Vector:
    """The chances, lowered for what is small and dull, and either inky or unlike the best leaf.

    Such a thing is a leaf far more often on the training pages than on real ones.
    """
    size, chroma, foreign = page.columns("page_share", "chroma", "foreign").T
    colours = page.columns("lightness", "a", "b")
    best = best_leaf(page, chances)
    unlike = np.linalg.norm(colours - colours[best], axis=1) > _OTHER_COLOUR
    blots = (chroma < _MOST_DULL_CHROMA) & (unlike | (foreign > 0.5))
    against = np.exp(blots * np.interp(size, np.log(_BLOT_SHARES), (log(_ODDS_OF_A_BLOT), 0)))
    return np.asarray(chances / (chances + (1 - chances) * against))


def _taken(page: Survey, chances: Vector, plain: bool) -> Array:
    """The rows of the objects that are leaves."""
    chances = chances[: len(page.objects)]
    green, ruled, size = page.columns("green", "ruled", "page_share")[: len(chances)].T
    likely = chances >= 0.5
    if not plain:
        # Scraps of such a background take every shape, and its leaves' outlines are too rough to
        # judge. So two of three signs decide.
        signs = [likely, (green > 0.5) & (ruled < 0.5), size > log(_LEAST_SHARE_ON_CLUTTER)]
        return np.flatnonzero(np.sum(signs, axis=0) >= 2)
    if not likely.any():  # The largest thing on a plain page has the benefit of the doubt.
        likely = (size == size.max()) & (chances > _LEAST_CHANCE_ALONE)
    return np.flatnonzero(likely)


def _is_a_leafs_shadow(page: Survey, row: int, leaves: Container[Region]) -> bool:
    """Whether the patch in this row holds next to no object but leaves."""
    guests = [each for each, host in zip(page.objects, page.hosts, strict=False) if host == row]
    leaf_px = sum(guest.area_px for guest in guests if guest in leaves)
    return leaf_px > _MOSTLY_LEAF * sum(guest.area_px for guest in guests)


def _whole(patch: Region, taken: Mask) -> Region:
    """A tool with its holes closed, unless it is a frame, and without any leaf that it touches."""
    filled = patch.filled()
    whole = filled if filled.area_px < _MOST_FILLED * patch.area_px else patch
    return Region(whole.mask & ~whole.crop(taken), whole.x, whole.y)


def _with_words_joined(rejects: Sequence[Reject]) -> list[Reject]:
    """Letters that lie within about their own height of each other become one label."""
    letters = [each.region for each in rejects if each.reason == LABEL and not each.may_be_leaf]
    others = [each for each in rejects if each.reason != LABEL or each.may_be_leaf]
    if not letters:
        return others
    ink = union(letters)
    reach = int(1.5 * np.median([max(letter.mask.shape) for letter in letters])) | 1
    spread = cv2.dilate(ink.mask.view(np.uint8), np.ones((reach, reach), np.uint8))
    blocks = Region(spread.view(bool), ink.x, ink.y).parts()
    words = [Region(block.mask & ink.within(block.bbox), block.x, block.y) for block in blocks]
    return others + [Reject(word.trimmed(), LABEL) for word in words]
