"""Zernike moments of the boundary (Suk, Flusser and Novotný 2013, section 3.4).

The values are the amplitudes over A(0, 0), and then the phases in radians, turned so that A(3, 1)
is real. Both are in the sequence of `indices`, without A(0, 0) itself.
"""

from functools import lru_cache, partial

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import (
    ANY_POSE,
    Layout,
    amplitudes_and_phases,
    change_phases,
    paper_metric,
)
from leafgui.core.descriptors.zernike_polynomials import indices, moments
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.pose import standardised
from leafgui.core.parameters import Number

_SAMPLES = 512


def _describe(cutout: Cutout, order: int, radius: float) -> Vector:
    points = as_complex(resample(standardised(cutout.outline), _SAMPLES)) / radius
    inside = points[abs(points) <= 1]
    values = moments(inside, order)
    orders, repetitions = indices(order)
    rotation = np.angle(values[(orders == 3) & (repetitions == 1)])
    mass = max(len(inside), 1) / np.pi  # A(0, 0), which says nothing else and is left out.
    phases = np.angle(values) - repetitions * rotation
    return amplitudes_and_phases(abs(values[1:]) / mass, phases[1:])


@lru_cache
def _layout(order: int, radius: float) -> Layout:
    orders, repetitions = (index[1:] for index in indices(order))
    return Layout(
        amplitude_count=len(orders),
        phase_weights=1 / orders,
        mirrored=partial(change_phases, sign=-1),
        half_turned=partial(change_phases, half_turns=repetitions),
    )


ZERNIKE = Descriptor(
    key="zernike",
    version=1,
    title="Zernike moments",
    summary=(
        "The outline, drawn in a disc, as a sum of rings and spokes."
        " After Suk, Flusser and Novotný."
    ),
    function=_describe,
    invariances=ANY_POSE,
    metric=paper_metric(_layout, size_weight=20.0, phase_weight=0.02),
    orders=(
        Number("order", "Order", 30, 3, 60, help="A higher one sees finer detail."),
        Number("radius", "Disc radius", 0.3, 0.2, 0.5, 0.01, "As a share of the outline's length."),
    ),
)
