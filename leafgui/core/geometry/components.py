"""The connected pieces of a mask."""

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask
from leafgui.core.geometry.morphology import with_margin


def components(mask: Mask) -> tuple[Array, Array, Array]:
    """The labels (height, width) of the 8-connected pieces, their areas (n,) and boxes (n, 4).

    Label 0 is the background, which is given no area. OpenCV's own statistics go pixel by pixel,
    and take ten times as long as its labelling. These go by the runs of pixels in each row.
    """
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    pixels = with_margin(mask).ravel()
    starts, stops = np.flatnonzero(pixels[1:] != pixels[:-1]).reshape(-1, 2).T
    below, lefts = np.divmod(starts, mask.shape[1] + 2)
    owners, lengths = labels[below - 1, lefts], stops - starts
    near, far = np.full((2, count), max(mask.shape)), np.zeros((2, count), int)
    for axis, (first, last) in enumerate([(lefts, lefts + lengths), (below - 1, below)]):
        np.minimum.at(near[axis], owners, first)
        np.maximum.at(far[axis], owners, last)
    return labels, np.bincount(owners, lengths, count).astype(int), np.vstack([near, far - near]).T
