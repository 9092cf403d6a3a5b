"""Picture + recipe -> leaves: the one path that every part of Leafgui takes."""

from dataclasses import dataclass

from leafgui.core.cutout import Cutout
from leafgui.core.leaf import Leaf
from leafgui.core.parameters import values_of
from leafgui.core.picture import Picture
from leafgui.core.recipe import Recipe
from leafgui.core.region import Region
from leafgui.core.scale import Scale, scale_of
from leafgui.core.segmentation.catalog import METHODS
from leafgui.core.segmentation.method import Segmentation


@dataclass(frozen=True, eq=False)
class Analysis:
    """The leaves of a picture, largest first, and how they were found."""

    recipe: Recipe
    scale: Scale | None
    leaves: tuple[Leaf, ...]
    segmentation: Segmentation


def segment(picture: Picture, recipe: Recipe) -> Segmentation:
    method = METHODS[recipe.method]
    seeds = {"seeds": recipe.seeds} if method.takes_seeds else {}
    return method.function(picture, **values_of(recipe.parameters), **seeds)


def analyse(picture: Picture, recipe: Recipe) -> Analysis:
    scale = scale_of(picture, recipe.calibration)
    segmentation = segment(picture, recipe)
    regions = sorted(segmentation.leaves, key=lambda region: -region.area_px)
    leaves = tuple(_leaf(picture, region, scale) for region in regions)
    return Analysis(recipe, scale, leaves, segmentation)


def _leaf(picture: Picture, tissue: Region, scale: Scale | None) -> Leaf:
    crop = tissue.crop(picture.rgb).copy()
    return Leaf(tissue, Cutout.from_mask(crop, tissue.mask, scale.mm_per_px if scale else None))
