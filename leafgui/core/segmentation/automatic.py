"""The default method: every leaf on any plain background, with no settings."""

from leafgui.core.picture import Picture
from leafgui.core.segmentation.clutter import sort_out
from leafgui.core.segmentation.edges import refined, stretched
from leafgui.core.segmentation.fringes import with_outlines_doubted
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


AUTOMATIC = Method(
    key="auto",
    version=1,
    title="Automatic",
    summary="Finds every leaf on a plain background, and leaves out rulers, labels and shadows.",
    function=segment,
)
