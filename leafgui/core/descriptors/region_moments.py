"""Moments of a whole region (Oujoura, Minaoui and Fakir 2012, section 4).

The seven invariants are those of Hu (1962); Zernike and Legendre moments are from Teague (1980).
"""

from functools import lru_cache

import cv2
import numpy as np
from numpy.polynomial.legendre import legvander

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import euclidean
from leafgui.core.descriptors.descriptor import Descriptor, Metric
from leafgui.core.descriptors.distance import ANY_POSE
from leafgui.core.descriptors.frames import about_box, about_centroid, levels_of, pixel_centres
from leafgui.core.descriptors.zernike_hybrid import hybrid_polynomials
from leafgui.core.geometry.pose import axis_angle
from leafgui.core.parameters import Choice, Number

_HU_DEGREES = np.array([1, 2, 2, 2, 4, 3, 4])


def _hu(cutout: Cutout, levels: str) -> Vector:
    """The seven invariants, each under the root that undoes its degree in the moments."""
    moments = cv2.moments(levels_of(cutout, levels).astype(np.float32) / 255)
    invariants = cv2.HuMoments(moments).ravel()
    invariants[6] = abs(invariants[6])  # Its sign only tells a region from its mirror image.
    return np.asarray(np.sign(invariants) * np.abs(invariants) ** (1 / _HU_DEGREES))


def _zernike(cutout: Cutout, order: int, levels: str, mapping: str) -> Vector:
    return zernike_magnitudes(about_centroid(cutout, levels), order, mapping)


def zernike_magnitudes(square: Array, order: int, mapping: str) -> Vector:
    """The magnitudes (moments,) of Z00, Z11, Z20, Z22, Z31 and so on, for a picture (side, side).

    This is Eq. 29. They are invariant to reflection, and to rotation about the picture's centre.
    With the `mapping` "over", the corners lie outside the unit disk; with "inside", on its rim.
    """
    in_disk, basis = _zernike_basis(len(square), order, mapping)
    real, imaginary = basis @ square[in_disk]
    return np.asarray(np.hypot(real, imaginary))


@lru_cache(maxsize=4)
def _zernike_basis(side_px: int, order: int, mapping: str) -> tuple[Array, Array]:
    """Which pixels lie in the disk, and the weights of each as (2, moments, pixels)."""
    radius = 1 if mapping == "over" else np.sqrt(2)
    centres = pixel_centres(side_px)
    points = (centres + 1j * centres[:, None]) / radius
    in_disk = np.abs(points) <= 1
    points = points[in_disk]
    pixel_area = ((centres[1] - centres[0]) / radius) ** 2
    waves = np.exp(-1j * np.outer(np.arange(order + 1), np.angle(points)))
    polynomials = hybrid_polynomials(order, np.abs(points))
    basis = np.empty((2, len(polynomials), len(points)), np.float32)
    for row, ((p, q), radial) in enumerate(polynomials.items()):
        weights = (p + 1) / np.pi * pixel_area * radial * waves[q]
        basis[:, row] = weights.real, weights.imag
    return in_disk, basis


def _legendre(cutout: Cutout, order: int, levels: str, pose: str) -> Vector:
    """L00, L01 and so on to L10, L11 and so on (Eq. 20)."""
    square = about_box(cutout, levels, axis_angle(cutout.outline) if pose == "axis" else 0)
    weights = (
        legvander(pixel_centres(len(square)), order) * (2 * np.arange(order + 1) + 1) / len(square)
    )
    return np.asarray((weights.T @ square.T @ weights)[_legendre_degrees(order)])


def _legendre_degrees(order: int) -> tuple[Array, ...]:
    degrees = np.arange(order + 1)
    return np.nonzero(np.add.outer(degrees, degrees) <= order)


def _flips(values: Vector, order: int) -> Matrix:
    """Legendre moments of a region from either end and on either face."""
    p, q = _legendre_degrees(order)
    return np.array([values * x**p * y**q for x in (1, -1) for y in (1, -1)])


def _legendre_distances(query: Vector, references: Matrix, order: int, **_: object) -> Vector:
    return np.asarray(
        np.min([euclidean.distances(f, references) for f in _flips(query, order)], axis=0)
    )


def _legendre_mean(rows: Matrix, order: int, **_: object) -> Vector:
    poses = (_flips(row, order) for row in rows)
    return euclidean.mean(
        np.array([flips[euclidean.distances(rows[0], flips).argmin()] for flips in poses])
    )


def _order(default: int) -> Number:
    return Number("order", "Order", default, 2, 60, help="A higher one sees finer detail.")


_LEVELS = Choice("levels", "Moments of", "mask", (("mask", "The mask"), ("grey", "Grey levels")))
_MAPPINGS = (("over", "Square over the disk"), ("inside", "Square inside the disk"))
_POSES = (("axis", "Turned to its axis"), ("upright", "As it lies"))

HU = Descriptor(
    key="hu",
    version=1,
    title="Hu invariants",
    summary=(
        "Seven numbers for how the region spreads about its centre."
        " After Oujoura, Minaoui and Fakir."
    ),
    function=_hu,
    invariances=ANY_POSE,
    metric=Metric(euclidean.distances, euclidean.mean),
    orders=(_LEVELS,),
)

REGION_ZERNIKE = Descriptor(
    key="region-zernike",
    version=1,
    title="Zernike moments of the region",
    summary=(
        "The whole region, drawn in a disk, as a sum of rings and spokes."
        " After Oujoura, Minaoui and Fakir."
    ),
    function=_zernike,
    invariances=ANY_POSE,
    metric=Metric(euclidean.distances, euclidean.mean),
    orders=(_order(4), _LEVELS, Choice("mapping", "Mapping", "over", _MAPPINGS)),
)

REGION_LEGENDRE = Descriptor(
    key="region-legendre",
    version=1,
    title="Legendre moments of the region",
    summary=(
        "The whole region, drawn in a square, as a sum of waves across and along it."
        " After Oujoura, Minaoui and Fakir."
    ),
    function=_legendre,
    invariances=ANY_POSE,
    metric=Metric(_legendre_distances, _legendre_mean),
    orders=(_order(3), _LEVELS, Choice("pose", "Pose", "axis", _POSES)),
)
