"""What pointing at a leaf does to a recipe."""

from collections.abc import Sequence
from dataclasses import replace

from leafgui.core.analysis import Analysis, analyse
from leafgui.core.arrays import Point
from leafgui.core.corrections.traced import Pick, Trace
from leafgui.core.geometry.region import Region, region_at
from leafgui.core.picture import Picture
from leafgui.core.tracer.network import Tracer
from leafgui.core.tracer.tracing import Hints, trace
from leafgui.core.work.recipe import Recipe

_AGREEING_IOU = 0.9


def with_main_leaf_kept(recipe: Recipe, analysis: Analysis) -> Recipe:
    """Ready for a correction, which must find the leaf that was traced unasked with no model."""
    found = analysis.uncorrected
    if recipe.corrections or not found.untraced:
        return recipe
    (leaf,) = found.leaves
    return recipe.with_correction(replace(Trace.of(leaf), main=True, sure=leaf not in found.doubts))


def traced(
    tracer: Tracer, picture: Picture, hints: Hints, earlier: Region | None = None
) -> Trace | None:
    if not (leaf := trace(tracer, picture, hints, earlier)):
        return None
    return replace(Trace.of(leaf), on=hints.on, off=hints.off, box=hints.box)


def hints_of(leaf: Region, recipe: Recipe) -> Hints:
    """Those that a leaf was traced from, or else one that means it."""
    for each in reversed(recipe.corrections):
        if isinstance(each, Trace) and not each.main and each.region().iou(leaf) == 1:
            return Hints(each.on, each.off, each.box)
    return Hints((leaf.inner_point,))


def with_only(
    points: Sequence[Point], recipe: Recipe, picture: Picture, tracer: Tracer | None
) -> Recipe:
    """The recipe that makes the objects at these points the picture's only leaves."""
    if tracer is None:
        return recipe.with_correction(Pick(tuple(points)))
    found = analyse(picture, recipe).segmentation
    leaves: list[Region] = []
    for point in points:
        if region_at(leaves, point) or not (leaf := trace(tracer, picture, Hints((point,)))):
            continue
        known = region_at(found.leaves, point) if found.plain else None
        # On a plain background, an edge that was found by colour is the finer of the two.
        if known and known.iou(leaf) >= _AGREEING_IOU:
            leaves.append(known)
        else:
            leaves.append(leaf)
            recipe = recipe.with_correction(replace(Trace.of(leaf), on=(point,)))
    return recipe.with_correction(Pick(tuple(leaf.inner_point for leaf in leaves)))
