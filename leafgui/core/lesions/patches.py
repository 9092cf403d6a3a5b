"""The connected patches of a small mask."""

from dataclasses import dataclass

import cv2
import numpy as np

from leafgui.core.arrays import Array, Mask


@dataclass(frozen=True, eq=False)
class Patches:
    """`labels` (height, width) number the patches from 1, and `areas` start with a 0 for the rest.

    Patches are a small part of a blade, so their pixels are also listed: `places` (n,) are flat
    indices, and `owners` (n,) their labels.
    """

    labels: Array
    places: Array
    owners: Array
    areas: Array

    @classmethod
    def of(cls, mask: Array) -> "Patches":
        count, labels = cv2.connectedComponents(mask.view(np.uint8), ltype=cv2.CV_16U)
        places = np.flatnonzero(mask.view(bool))
        owners = labels.take(places)
        return cls(labels, places, owners, np.bincount(owners, minlength=count))

    def means(self, values: Array, owners: Array) -> Array:
        """The means (patches + 1, k) of values (n, k), by their owners (n,)."""
        count = len(self.areas)
        sums = np.column_stack([np.bincount(owners, column, count) for column in values.T])
        return np.asarray(sums / np.maximum(np.bincount(owners, None, count), 1)[:, None])

    def only(self, chosen: Array) -> Mask:
        """The mask of the patches that are `chosen` (patches + 1,)."""
        mask = np.zeros(self.labels.shape, bool)
        mask.put(self.places, chosen.take(self.owners))
        return mask
