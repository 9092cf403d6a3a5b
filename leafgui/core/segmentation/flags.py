"""What a page left out, and why the page as a whole deserves a look."""

from leafgui.core.segmentation.method import MAY_BE_NO_LEAF, Reject, Segmentation

NO_LEAF = "no leaf found"
LEAF_LEFT_OUT = "something left out may be a leaf"
CLUTTER_TAKEN = "something taken may not be a leaf"
NOT_PLAIN = "the background is not plain"


def left_out(found: Segmentation, uncorrected: Segmentation) -> tuple[Reject, ...]:
    """The rejects, largest first, without any that the user has since drawn a leaf over."""
    drawn = set(found.leaves) - set(uncorrected.leaves)
    rejects = [
        reject
        for reject in found.rejects
        if not any(2 * leaf.overlap_px(reject.region) > reject.region.area_px for leaf in drawn)
    ]
    return tuple(sorted(rejects, key=lambda reject: -reject.region.area_px))


def page_flags(found: Segmentation, rejects: tuple[Reject, ...]) -> tuple[str, ...]:
    """What the user has removed, taken in or redrawn is theirs, and raises none."""
    doubts = {
        NO_LEAF: not found.leaves,
        NOT_PLAIN: not found.plain,
        LEAF_LEFT_OUT: any(reject.may_be_leaf for reject in rejects),
        CLUTTER_TAKEN: any(MAY_BE_NO_LEAF in found.doubts.get(leaf, ()) for leaf in found.leaves),
    }
    return tuple(doubt for doubt, holds in doubts.items() if holds)
