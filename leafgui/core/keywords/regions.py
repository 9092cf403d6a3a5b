"""Picture + recipe -> the objects that get keywords, for pictures that need not hold leaves."""

from dataclasses import replace

from leafgui.core.analysis import Analysis, leaf_of, segment
from leafgui.core.calibration.reading import ScaleReading, without_print
from leafgui.core.corrections.ignoring import ignoring
from leafgui.core.corrections.numbering import Numbering
from leafgui.core.cutout import Cutout
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.segmentation.objects import find_any_objects
from leafgui.core.work.recipe import DEFAULT_METHOD, METHODS, Recipe

OBJECTS = "objects"
# How a vocabulary may have found its examples. The leaves' default method finds leaves.
FINDERS = (OBJECTS, *METHODS)
_WHOLE = Recipe(keep_stalks=True)


def segment_objects(picture: Picture, recipe: Recipe) -> Segmentation:
    """By the recipe's method, but with nothing parted or left out for being unlike a leaf."""
    if recipe.method == DEFAULT_METHOD:
        return find_any_objects(without_print(picture))
    found = segment(picture, recipe)
    objects = (*found.leaves, *(reject.region for reject in found.rejects))
    return replace(found, leaves=objects, rejects=(), doubts={})


def analyse_objects(picture: Picture, recipe: Recipe, earlier: Analysis | None = None) -> Analysis:
    """As `analyse`, with objects for leaves: they keep their stalks, and no scale is sought."""
    old = earlier.recipe if earlier else recipe
    alike = earlier if recipe.segments_as(old) else None
    uncorrected = alike.uncorrected if alike else segment_objects(picture, recipe)
    done = len(old.corrections)
    if alike and (old.ignored, old.corrections) == (recipe.ignored, recipe.corrections[:done]):
        found = alike.segmentation
    else:
        found, done = ignoring(uncorrected, recipe.ignored, picture), 0
    for correction in recipe.corrections[done:]:
        found = correction.apply(found, picture)
    regions = sorted(found.leaves, key=lambda region: -region.area_px)
    objects = tuple(leaf_of(picture, region, _WHOLE) for region in regions)
    numbering = Numbering().after(regions)
    return Analysis(recipe, ScaleReading(), objects, found, uncorrected, numbering)


def cutout_of(picture: Picture, region: Region) -> Cutout:
    return leaf_of(picture, region, _WHOLE).cutout
