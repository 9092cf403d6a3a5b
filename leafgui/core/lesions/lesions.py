"""The lesions of one blade; docs/lesions.md describes how they are found."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Mask, Points
from leafgui.core.geometry.morphology import dilated, disc
from leafgui.core.lesions.colours import RIM_PX, BladeColours, decoded
from leafgui.core.lesions.patches import Patches
from leafgui.core.lesions.symptoms import symptoms
from leafgui.core.lesions.teaching import TaughtColour, as_taught

_LEAST_LESION_PX = 8


@dataclass(frozen=True, eq=False)
class Lesions:
    """`share` is of the blade's tissue. `mask` covers the blade's box, at a reduced size."""

    mask: Mask
    share: float
    count: int

    def borders(self, shape: Sequence[int]) -> list[Points]:
        """The outer and inner borders, in the pixels of a box of this height and width."""
        doubled = self.mask.repeat(2, axis=0).repeat(2, axis=1)  # Borders run through pixels.
        found, _ = cv2.findContours(doubled.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)
        zoom = np.divide(shape[:2], doubled.shape)[::-1]
        return [(border[:, 0] + 0.5) * zoom - 0.5 for border in found]


def find_lesions(colours: BladeColours, taught: Sequence[TaughtColour] = ()) -> Lesions | None:
    """None for a blade that is too slender to have pixels of its own colour."""
    if 2 * np.count_nonzero(colours.inner) < np.count_nonzero(colours.blade):
        return None
    found = symptoms(colours)
    if taught:
        found = as_taught(found, decoded(colours.coded), colours.healthy, taught)
    inner = found & colours.inner
    if not inner.any():
        return Lesions(inner, 0.0, 0)
    patches = Patches.of(inner)
    is_lesion = patches.areas >= _LEAST_LESION_PX
    kept = patches.only(is_lesion)
    # The rim goes with the tissue inside it.
    beside = dilated(kept, disc(RIM_PX + 1))
    mask = kept | (beside & colours.blade & ~colours.inner)
    share = np.count_nonzero(mask) / np.count_nonzero(colours.blade)
    return Lesions(mask, float(share), int(is_lesion.sum()))
