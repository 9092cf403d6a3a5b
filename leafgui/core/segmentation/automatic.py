"""The default method: every leaf on any plain background."""

from collections.abc import Callable

from leafgui.core.models import TRACER_MODEL
from leafgui.core.parameters import Choice
from leafgui.core.picture import Picture
from leafgui.core.segmentation.clutter import sort_out
from leafgui.core.segmentation.edges import refined, stretched
from leafgui.core.segmentation.fringes import with_outlines_doubted
from leafgui.core.segmentation.links import mended
from leafgui.core.segmentation.method import Method, Reject, Segmentation
from leafgui.core.segmentation.working_copy import MOST_LEAVES, CrowdedPageError, objects_in
from leafgui.core.touching.parting import flagged, parted
from leafgui.core.tracer.main_leaf import with_main_leaf
from leafgui.core.tracer.network import Tracer

TOUCHING_LEAVES = Choice(
    "touching",
    "Touching leaves",
    "part",
    (("part", "Part them"), ("flag", "Only flag them")),
    "What to do with an object that looks like several leaves.",
)


def segment(picture: Picture, *, touching: str = TOUCHING_LEAVES.value) -> Segmentation:
    """Every leaf. Off a plain background, outlines are too rough to tell whether leaves touch."""
    found = find_whole_objects(picture)
    if not found.plain:
        return found
    return parted(found, picture.rgb) if touching == "part" else flagged(found, picture.rgb)


def find_whole_objects(picture: Picture) -> Segmentation:
    """Every leaf, and every other object with the reason why it is none, in the picture's pixels.

    A reduced copy is compared with a model of its background, and its objects are
    sorted into leaves and clutter. Only the leaves' edges are redrawn at full resolution.
    """
    objects, residual = objects_in(picture)
    small = residual.rgb
    found = with_outlines_doubted(mended(sort_out(objects, residual), residual), residual)
    if len(found.leaves) > MOST_LEAVES:
        raise CrowdedPageError(len(found.leaves), "leaves")
    leaves = {leaf: refined(leaf, small, picture.rgb) for leaf in found.leaves}
    return Segmentation(
        tuple(leaves.values()),
        tuple(
            Reject(stretched(each.region, small, picture.rgb), each.reason)
            for each in found.rejects
        ),
        doubts={new: found.doubts[old] for old, new in leaves.items() if old in found.doubts},
        plain=residual.background.plain,
    )


def segment_or_trace(
    picture: Picture, network: Callable[[], Tracer | None], touching: str
) -> Segmentation:
    """Where the background is not plain, the tracer outlines the main leaf, if it is installed."""
    found = segment(picture, touching=touching)
    if found.plain or not (tracer := network()):
        return found
    return with_main_leaf(found, picture, tracer)


AUTOMATIC = Method(
    key="auto",
    version=2,
    title="Automatic",
    summary="Finds every leaf on a plain background, and leaves out rulers, labels and shadows.",
    function=segment_or_trace,
    model=TRACER_MODEL,
    parameters=(TOUCHING_LEAVES,),
)
