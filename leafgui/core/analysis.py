"""Picture + recipe -> leaves: the one path that every part of Leafgui takes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt

import numpy as np

from leafgui.core.appearance.scene import Scene
from leafgui.core.arrays import Box, Point
from leafgui.core.cached import cached_property
from leafgui.core.calibration.reading import ScaleReading, read_scale, without_print
from leafgui.core.corrections.ignoring import ignoring
from leafgui.core.corrections.numbering import Numbering
from leafgui.core.geometry.region import Region, region_at
from leafgui.core.leaf import Leaf
from leafgui.core.models import Networks, no_networks
from leafgui.core.parameters import values_of
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed, crop_warp
from leafgui.core.scale import Scale, Sought, scale_of
from leafgui.core.segmentation.flags import left_out, page_flags
from leafgui.core.segmentation.method import Reject, Segmentation
from leafgui.core.shape.amendments import amendments_of
from leafgui.core.shape.false_stalk import is_false_stalk
from leafgui.core.shape.stalk import find_stalk, stalk_from
from leafgui.core.work.recipe import METHODS, Recipe, StalkChoice

# A tight crop grazes its leaf. Contact longer than this share of the leaf's size is a cut.
_GRAZE = 0.2


@dataclass(frozen=True, eq=False)
class Analysis:
    """The leaves of a picture, largest first, and the segmentation before and after correction."""

    recipe: Recipe
    reading: ScaleReading
    leaves: tuple[Leaf, ...]
    segmentation: Segmentation
    uncorrected: Segmentation
    numbering: Numbering
    scene: Scene | None = None
    """The picture as a whole, where its background is not plain."""

    @property
    def scale(self) -> Scale | None:
        return self.reading.scale

    @cached_property
    def left_out(self) -> tuple[Reject, ...]:
        return left_out(self.segmentation, self.uncorrected)

    @property
    def flags(self) -> tuple[str, ...]:
        """Why the page deserves a look, beyond what its leaves' own flags say."""
        return page_flags(self.segmentation, self.left_out) + self.reading.flags

    @property
    def parents(self) -> tuple[int | None, ...]:
        """For each leaf, the number from 1 of the object that it was split from, if it was."""
        parents = list(map(self.segmentation.parents.get, _largest_first(self.segmentation)))
        numbers = {each: n for n, each in enumerate(dict.fromkeys(filter(None, parents)), 1)}
        return tuple(numbers[parent] if parent else None for parent in parents)

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """For each leaf, its number in reading order, which no correction changes."""
        return self.numbering.numbers_of(_largest_first(self.segmentation))

    def scene_around(self, leaves: tuple[Leaf, ...]) -> Scene | None:
        """The scene, if `leaves` is just the main leaf, or is empty where there is none."""
        return self.scene if leaves == self.leaves[:1] else None

    def number_at(self, point: Point) -> int | None:
        """The place in `leaves` of the leaf that covers a point."""
        tissues = [leaf.tissue for leaf in self.leaves]
        tissue = region_at(tissues, point)
        return tissues.index(tissue) if tissue else None


def segment(picture: Picture, recipe: Recipe, networks: Networks = no_networks) -> Segmentation:
    method = METHODS[recipe.method]
    given: dict[str, object] = {"seeds": recipe.seeds} if method.takes_seeds else {}
    if model := method.model:
        if recipe.corrections and not method.needs_model:
            networks = no_networks
        given["network"] = network = partial(networks, model)
        if method.needs_model and network() is None:
            raise model.missing()
    return method.function(without_print(picture), **values_of(recipe.parameters), **given)


def analyse(
    picture: Picture,
    recipe: Recipe,
    earlier: Analysis | None = None,
    networks: Networks = no_networks,
    on_tissues: Callable[[list[Region]], object] = lambda _: None,
) -> Analysis:
    """An `earlier` analysis of the same picture saves the work that the two have in common.

    Corrections never rest on an optional model, so a corrected page is the same with or without
    `networks`. `on_tissues` hears of the leaves' regions, in order, as soon as they are known.
    """
    if earlier and not _starts_alike(earlier, recipe):
        earlier = None
    found = uncorrected = earlier.uncorrected if earlier else segment(picture, recipe, networks)
    corrections = recipe.corrections
    if corrections:
        found = found.untraced or found
    reading = read_scale(picture, recipe.calibration)
    done = earlier.recipe.corrections if earlier and _leaves_out_alike(earlier, recipe) else ()
    if earlier and done and corrections[: len(done)] == done:
        found, corrections = earlier.segmentation, corrections[len(done) :]
        numbering = earlier.numbering
    else:  # First, so that a correction can take back what one page has in an ignored region.
        found = reading.cleared(found)
        numbering = Numbering().after(found.leaves)
        found = ignoring(found, recipe.ignored, picture)
        numbering = numbering.after(found.leaves)
    for correction in corrections:
        found = correction.apply(found, picture)
        numbering = numbering.after(found.leaves)

    known = _unaffected(earlier, recipe) if earlier else {}

    def leaf_from(tissue: Region) -> Leaf:
        leaf = known.get(tissue.bbox)
        if leaf and (leaf.tissue is tissue or np.array_equal(leaf.tissue.mask, tissue.mask)):
            return leaf
        doubts = found.doubts.get(tissue, ()) + reading.doubts(tissue)
        return replace(leaf_of(picture, tissue, recipe, reading.scale), doubts=doubts)

    on_tissues(tissues := _largest_first(found))
    leaves = tuple(map(leaf_from, tissues))
    scene = None if found.plain else (earlier and earlier.scene) or Scene.of(picture.rgb)
    return Analysis(recipe, reading, leaves, found, uncorrected, numbering, scene)


def leaf_of(picture: Picture, tissue: Region, recipe: Recipe, read: Scale | None = None) -> Leaf:
    """At the scale that was `read` from the page, or else at the one that is stated."""
    stalk, scale = _stalk(picture, tissue, recipe), read or scale_of(picture, recipe.calibration)
    to_crop, _ = crop_warp(tissue.bbox, scale)
    pressed = replace(Pressed.lift(picture, tissue, stalk, scale), taught=recipe.taught)
    pressed = pressed.amended(amendments_of(tissue, recipe.amendments), to_crop)
    return Leaf(tissue, stalk, pressed, to_crop, _is_cut_off(tissue, picture))


def _starts_alike(earlier: Analysis, recipe: Recipe) -> bool:
    """A scene that has lost its last correction is the tracer's to outline again."""
    is_freed = earlier.recipe.corrections and not recipe.corrections
    return recipe.segments_as(earlier.recipe) and (earlier.uncorrected.plain or not is_freed)


def _leaves_out_alike(earlier: Analysis, recipe: Recipe) -> bool:
    old = earlier.recipe
    sought = any(isinstance(each.calibration, Sought) for each in (old, recipe))
    return old.ignored == recipe.ignored and (old.calibration == recipe.calibration or not sought)


def _largest_first(found: Segmentation) -> list[Region]:
    return sorted(found.leaves, key=lambda region: -region.area_px)


def _unaffected(earlier: Analysis, recipe: Recipe) -> dict[Box, Leaf]:
    """By their boxes, the earlier leaves that `recipe` would make again from the same tissue."""
    old = earlier.recipe
    if not recipe.differs_only_by_hand(old):
        return {}
    return {
        leaf.tissue.bbox: leaf
        for leaf in earlier.leaves
        if _stalk_choice(leaf.tissue, old) == _stalk_choice(leaf.tissue, recipe)
        and amendments_of(leaf.tissue, old.amendments)
        == amendments_of(leaf.tissue, recipe.amendments)
    }


def _stalk_choice(tissue: Region, recipe: Recipe) -> StalkChoice | None:
    return next((c for c in reversed(recipe.stalks) if region_at([tissue], c.leaf)), None)


def _stalk(picture: Picture, tissue: Region, recipe: Recipe) -> Region | None:
    if choice := _stalk_choice(tissue, recipe):
        return stalk_from(tissue, choice.cut) if choice.cut else None
    stalk = None if recipe.keep_stalks else find_stalk(tissue)
    return None if stalk and is_false_stalk(picture.rgb, tissue, stalk) else stalk


def _is_cut_off(tissue: Region, picture: Picture) -> bool:
    width, height = picture.width, picture.height
    edges = (
        (0, 0, width, 1),
        (0, height - 1, width, 1),
        (0, 0, 1, height),
        (width - 1, 0, 1, height),
    )
    contact_px = max(np.count_nonzero(tissue.within(edge)) for edge in edges)
    return bool(contact_px > _GRAZE * sqrt(tissue.area_px))
