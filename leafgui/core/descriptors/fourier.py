"""Fourier descriptors of the boundary (Suk, Flusser and Novotný 2013, section 3.3).

The values are (4 * harmonics,): amplitudes and then phases in radians, each for the harmonics from
−`harmonics` to `harmonics`, without 0.
"""

from functools import partial

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import (
    ANY_POSE,
    Layout,
    amplitudes_and_phases,
    change_phases,
    paper_metric,
)
from leafgui.core.geometry.pose import standardised
from leafgui.core.geometry.spectrum import spectrum
from leafgui.core.parameters import Number


def _frequencies(harmonics: int) -> Array:
    return np.concatenate([np.arange(-harmonics, 0), np.arange(1, harmonics + 1)])


def _describe(cutout: Cutout, harmonics: int) -> Vector:
    coefficients = spectrum(standardised(cutout.outline))
    forwards, backwards = np.angle(coefficients[[1, -1]])
    rotation, start = (forwards + backwards) / 2, (forwards - backwards) / 2
    u = _frequencies(harmonics)
    return amplitudes_and_phases(
        10 * (abs(u) + 1) * abs(coefficients[u]), np.angle(coefficients[u]) - rotation - u * start
    )


def _layout(harmonics: int) -> Layout:
    # Rotation and start are fixed only up to a joint half turn, which flips the even harmonics.
    u = _frequencies(harmonics)
    return Layout(
        amplitude_count=len(u),
        phase_weights=1 / abs(u),
        mirrored=partial(change_phases, sign=-1),
        half_turned=partial(change_phases, half_turns=u + 1),
    )


FOURIER = Descriptor(
    key="fourier",
    version=1,
    title="Fourier descriptors",
    summary=(
        "The outline as a sum of circular motions, from its overall shape to its teeth."
        " After Suk, Flusser and Novotný."
    ),
    function=_describe,
    invariances=ANY_POSE,
    metric=paper_metric(_layout, size_weight=1.0, phase_weight=0.005),
    orders=(Number("harmonics", "Harmonics", 128, 2, 512, help="More of them see finer teeth."),),
)
