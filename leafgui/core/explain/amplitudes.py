"""A series' amplitudes in an order that can be read, and the distance that they make."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Vector
from leafgui.core.descriptors import zernike_polynomials
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.descriptors.fourier import FOURIER
from leafgui.core.descriptors.polynomial import CHEBYSHEV1, CHEBYSHEV2, LEGENDRE
from leafgui.core.descriptors.zernike import ZERNIKE
from leafgui.core.recognition.references import References

SERIES = (FOURIER, LEGENDRE, CHEBYSHEV1, CHEBYSHEV2, ZERNIKE)


@dataclass(frozen=True, eq=False)
class Gap:
    """Eq. 9 of Suk, Flusser and Novotný without size, in its two parts, and what was compared."""

    ours: Vector
    theirs: Vector
    in_amplitudes: float
    in_phases: float

    @classmethod
    def between(cls, series: Descriptor, ours: Vector, theirs: Vector) -> "Gap":
        """A leaf that is described from both its ends is taken from the one that fits better."""
        ends = [ours]
        if series.key not in (FOURIER.key, ZERNIKE.key):
            ends = [np.tile(end, 2) for end in np.split(ours, 2)]
        distances = [float(series.distances(end, theirs[None])[0]) for end in ends]
        first, second = (amplitudes(series, each) for each in (ends[np.argmin(distances)], theirs))
        in_amplitudes = float(np.linalg.norm(first - second))
        return cls(first, second, in_amplitudes, max(min(distances) - in_amplitudes, 0))

    @property
    def distance(self) -> float:
        return self.in_amplitudes + self.in_phases


def terms(series: Descriptor) -> Array:
    """The harmonic or the order (amplitudes,) of each of `amplitudes`, which never falls."""
    return np.sort(_stored_terms(series))


def amplitudes(series: Descriptor, values: Vector) -> Vector:
    """The amplitudes (amplitudes,) among a series' values, coarsest first."""
    return values[np.argsort(_stored_terms(series), kind="stable")]


def nearest_rows(series: Descriptor, values: Vector, known: References, count: int) -> list[int]:
    """The nearest row of each of the `count` nearest species, by shape alone."""
    rows: dict[str, int] = {}
    for row in np.argsort(series.distances(values, known.values)).tolist():
        rows.setdefault(known.species[row], row)
    return list(rows.values())[:count]


def _stored_terms(series: Descriptor) -> Array:
    most = int(series.orders[0].value or 0)
    if series.key == ZERNIKE.key:
        return zernike_polynomials.indices(most)[0][1:]
    rising = np.arange(1, most + 1)
    return np.concatenate([rising[::-1], rising]) if series.key == FOURIER.key else rising
