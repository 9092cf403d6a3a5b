"""The boundary's own coordinates (Suk, Flusser and Novotný 2013, section 3.2).

The values are (4 * points,): every x and then every y, or every radius and then every angle in
radians, from each end of the standardised outline in turn. The perimeter is the unit of length.
"""

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import ANY_POSE, Layout, amplitudes_and_phases, paper_metric
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.pose import both_ends
from leafgui.core.parameters import Number

_POINTS = Number("points", "Points", 32, 8, 512, help="How many are taken along the outline.")


def _samples(cutout: Cutout, points: int) -> list[Array]:
    return [as_complex(resample(end, points)) for end in both_ends(cutout.outline)]


def _cartesian(cutout: Cutout, points: int) -> Vector:
    return np.ravel([(z.real, z.imag) for z in _samples(cutout, points)])


def _polar(cutout: Cutout, points: int) -> Vector:
    return np.ravel([amplitudes_and_phases(abs(z), np.angle(z)) for z in _samples(cutout, points)])


def _mirrored(views: Matrix) -> Matrix:
    """The other face is travelled backwards, and its y, or its angle, changes sign."""
    kept, negated = (np.roll(half[:, ::-1], 1, axis=1) for half in np.hsplit(views, 2))
    return np.hstack([kept, -negated])


def _cartesian_layout(points: int) -> Layout:
    return Layout(2 * points, np.empty(0), _mirrored)


def _polar_layout(points: int) -> Layout:
    return Layout(points, np.ones(points), _mirrored)


CARTESIAN = Descriptor(
    key="cartesian",
    version=1,
    title="Cartesian coordinates",
    summary="The x and y of evenly spaced points of the outline. After Suk, Flusser and Novotný.",
    function=_cartesian,
    invariances=ANY_POSE,
    metric=paper_metric(_cartesian_layout, size_weight=0.5),
    orders=(_POINTS,),
)

POLAR = Descriptor(
    key="polar",
    version=1,
    title="Polar coordinates",
    summary=(
        "The distance and direction from the centre to evenly spaced points of the outline."
        " After Suk, Flusser and Novotný."
    ),
    function=_polar,
    invariances=ANY_POSE,
    metric=paper_metric(_polar_layout, size_weight=0.1, phase_weight=0.002),
    orders=(_POINTS,),
)
