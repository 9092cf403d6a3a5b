"""The default method: every leaf on any plain background, with no settings."""

from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture, shrink
from leafgui.core.segmentation.background import find_background
from leafgui.core.segmentation.clutter import sort_out
from leafgui.core.segmentation.contact import freed, mended
from leafgui.core.segmentation.edges import refined, stretched
from leafgui.core.segmentation.foreground import compare, find_objects
from leafgui.core.segmentation.method import Method, Reject, Segmentation

WORKING_PX = 560
_VISIBLE_PX = 20
_MOST_OBJECTS = 400


def segment(picture: Picture) -> Segmentation:
    """Every leaf, and every other object with the reason why it is none, in the picture's pixels.

    A copy of at most `WORKING_PX` is compared with a model of its background, and its objects are
    sorted into leaves and clutter. Only the leaves' edges are redrawn at full resolution.
    """
    small = shrink(picture.rgb, WORKING_PX)
    residual = compare(small, find_background(small))
    parts = Region(find_objects(residual)).parts(_VISIBLE_PX, _MOST_OBJECTS)
    objects = [piece for part in parts for piece in freed(part, residual)]
    found = mended(sort_out(objects, residual), residual)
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
