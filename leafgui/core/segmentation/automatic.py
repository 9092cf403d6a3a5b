"""The default method: every leaf on any plain background, with no settings."""

from leafgui.core.picture import Picture
from leafgui.core.segmentation.clutter import sort_out
from leafgui.core.segmentation.edges import refined, stretched
from leafgui.core.segmentation.links import mended
from leafgui.core.segmentation.method import Method, Reject, Segmentation
from leafgui.core.segmentation.working_copy import MOST_LEAVES, CrowdedPageError, objects_in


def segment(picture: Picture) -> Segmentation:
    """Every leaf, and every other object with the reason why it is none, in the picture's pixels.

    A reduced copy is compared with a model of its background, and its objects are
    sorted into leaves and clutter. Only the leaves' edges are redrawn at full resolution.
    """
    objects, residual = objects_in(picture)
    small = residual.rgb
    found = mended(sort_out(objects, residual), residual)
    if len(found.leaves) > MOST_LEAVES:
        raise CrowdedPageError(len(found.leaves), "leaves")
    return Segmentation(
        tuple(refined(leaf, small, picture.rgb) for leaf in found.leaves),
        tuple(
            Reject(stretched(each.region, small, picture.rgb), each.reason)
            for each in found.rejects
        ),
        plain=residual.background.plain,
    )


AUTOMATIC = Method(
    key="auto",
    version=1,
    title="Automatic",
    summary="Finds every leaf on a plain background, and leaves out rulers, labels and shadows.",
    function=segment,
)
