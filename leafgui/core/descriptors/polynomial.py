"""Legendre and Chebyshev moments of the boundary (Suk, Flusser and Novotný 2013, section 3.5).

The values are (4 * order,): amplitudes and then phases in radians, for degrees 1 to `order`, from
each end of the standardised outline in turn.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeAlias

import numpy as np

from leafgui.core.arrays import Array, Matrix, Points, Vector
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.distance import (
    ANY_POSE,
    Layout,
    amplitudes_and_phases,
    change_phases,
    paper_metric,
)
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.pose import both_ends
from leafgui.core.parameters import Number

# For a degree n, the a and b of Eq. 6: K(n) = a x K(n − 1) − b K(n − 2), with K(−1) = 0.
Recurrence: TypeAlias = Callable[[int], tuple[float, float]]

_STEPS = 2048


def legendre(degree: int) -> tuple[float, float]:
    return 2 - 1 / degree, 1 - 1 / degree


def chebyshev1(degree: int) -> tuple[float, float]:
    return 1 if degree == 1 else 2, 1


def chebyshev2(degree: int) -> tuple[float, float]:
    return 2, 1


def polynomials(recurrence: Recurrence, order: int, x: Vector) -> Matrix:
    """The polynomials of degree 0 to `order` at `x` (n,) in [−1, 1], as (order + 1, n)."""
    rows = [np.zeros_like(x), np.ones_like(x)]
    for degree in range(1, order + 1):
        a, b = recurrence(degree)
        rows.append(a * x * rows[-1] - b * rows[-2])
    return np.array(rows[1:])


def moments(recurrence: Recurrence, order: int, outline: Points) -> Array:
    """The complex moments (order + 1,) of an outline (n, 2), in its own units.

    This is Eq. 5, sampled by arc length and divided by the number of samples. They depend on the
    outline's pose and starting point, so standardise it first.
    """
    # Ending where it began, the journey is the same in either direction.
    samples = resample(outline, _STEPS)
    journey = np.vstack([samples, samples[:1]])
    return as_complex(_basis(recurrence, order) @ journey) / len(journey)


@lru_cache(maxsize=8)
def _basis(recurrence: Recurrence, order: int) -> Matrix:
    return polynomials(recurrence, order, np.linspace(-1, 1, _STEPS + 1))


def _describe(recurrence: Recurrence, cutout: Cutout, order: int) -> Vector:
    views = [moments(recurrence, order, end)[1:] for end in both_ends(cutout.outline)]
    return np.ravel([amplitudes_and_phases(abs(view), np.angle(view)) for view in views])


def _layout(order: int) -> Layout:
    # The other face is travelled backwards, which negates the polynomials of odd degree.
    degrees = np.arange(1, order + 1)
    return Layout(order, 1 / degrees, partial(change_phases, sign=-1, half_turns=degrees))


def _descriptor(recurrence: Recurrence, title: str, order: int) -> Descriptor:
    return Descriptor(
        key=recurrence.__name__,
        version=1,
        title=title,
        summary=(
            "The journey round the outline as a sum of polynomials. After Suk, Flusser and Novotný."
        ),
        function=partial(_describe, recurrence),
        invariances=ANY_POSE,
        metric=paper_metric(_layout, size_weight=0.05, phase_weight=0.005),
        orders=(Number("order", "Order", order, 2, 200, help="A higher one sees finer detail."),),
    )


LEGENDRE = _descriptor(legendre, "Legendre moments", order=40)
CHEBYSHEV1 = _descriptor(chebyshev1, "Chebyshev moments, first kind", order=20)
CHEBYSHEV2 = _descriptor(chebyshev2, "Chebyshev moments, second kind", order=40)
