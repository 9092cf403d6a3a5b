"""The principal components of outlines laid on one another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Points, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import euclidean, rings
from leafgui.core.descriptors.descriptor import Descriptor, Invariance, Metric
from leafgui.core.geometry.outline import area, as_points, centroid

_POINTS = 128
_AXES = 2
_ALIGNMENT_ROUNDS = 2


def _from_the_tip(cutout: Cutout) -> Vector:
    """x and y in turn, with the tip first and pointing up the screen.

    It has unit norm, as in Procrustes analysis; at unit area a few needles would fill the map.
    """
    ring = rings.ring_of(cutout.outline, 4 * _POINTS)
    tip = rings.tip_weights(ring).argmax()
    if cutout.joint:  # A stalk leaves no doubt which end is the base.
        offset = complex(*(cutout.axis.tip - centroid(cutout.outline)))
        tip = np.abs(ring - offset / np.sqrt(abs(area(cutout.outline)))).argmin()
    ring = np.roll(ring, -tip)[::4]
    ring = (ring - ring.mean()) / (np.linalg.norm(ring - ring.mean()) + rings.TINY)
    return as_points(ring * -1j * rings.unit(ring[:1]).conj()).ravel()


# It is a descriptor so that a collection caches it like the others.
UPRIGHT_OUTLINE = Descriptor(
    key="upright-outline",
    version=3,
    title="Upright outline",
    summary="Points round the outline, from the tip.",
    function=_from_the_tip,
    invariances=Invariance.SHIFT | Invariance.ROTATION | Invariance.SCALE,
    metric=Metric(euclidean.distances, euclidean.mean),
)


@dataclass(frozen=True, eq=False)
class ShapeMap:
    """Each leaf's place on two axes, which hold these `shares` of the variance."""

    species: Sequence[str]
    places: Points
    shares: Vector
    mean: Vector
    axes: Matrix

    @classmethod
    def of(cls, species: Sequence[str], outlines: Matrix) -> "ShapeMap":
        """From two or more rows of `UPRIGHT_OUTLINE`."""
        aligned = _aligned(outlines.astype(float).view(complex)).view(float)
        mean = aligned.mean(axis=0)
        centred = aligned - mean
        variances, vectors = np.linalg.eigh(centred.T @ centred)
        axes = vectors.T[::-1][:_AXES]
        # An eigenvector's sign is arbitrary; this makes broader leaves lie right and up.
        axes = axes * np.where(axes[:, ::2] @ mean[::2] < 0, -1, 1)[:, None]
        shares = variances[::-1][:_AXES] / max(variances.sum(), rings.TINY)
        return cls(species, centred @ axes.T, shares, mean, axes)

    def outline_at(self, place: Sequence[float]) -> Points:
        return np.asarray(self.mean + np.array(place) @ self.axes).reshape(-1, 2)


def _aligned(shapes: Array) -> Array:
    """Each ring turned, and mirrored if that fits better, onto the mean of all."""
    mirrored = -np.roll(shapes[:, ::-1], 1, axis=1).conj()
    faces, aligned = np.stack([shapes, mirrored]), shapes
    leaf = np.arange(len(shapes))
    for _ in range(_ALIGNMENT_ROUNDS):
        fits = faces.conj() @ aligned.mean(axis=0)
        face = np.abs(fits).argmax(axis=0)
        aligned = faces[face, leaf] * rings.unit(fits[face, leaf])[:, None]
    return aligned
