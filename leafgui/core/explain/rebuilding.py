"""A leaf drawn again from the first terms of a series, for every number of terms at once."""

import numpy as np

from leafgui.core.arrays import Array, Points, Vector
from leafgui.core.descriptors import polynomial, zernike_polynomials
from leafgui.core.descriptors.polynomial import Recurrence
from leafgui.core.geometry.outline import as_complex, resample
from leafgui.core.geometry.spectrum import spectrum

_SAMPLES = 2048
_DRAWN_POINTS = 1024
# Each family is orthogonal under the weight (1 − x²) to this power.
_WEIGHT_POWERS: dict[Recurrence, float] = {
    polynomial.legendre: 0,
    polynomial.chebyshev1: -0.5,
    polynomial.chebyshev2: 0.5,
}


def by_harmonics(outline: Points, most: int) -> Array:
    """The partial sums of an outline's Fourier series, as complex points (most, 1024).

    Row k has the harmonics up to k + 1, of either sign, and is in the outline's own coordinates.
    """
    coefficients, u = spectrum(outline), np.arange(1, most + 1)[:, None]
    waves = np.exp(2j * np.pi * u * np.linspace(0, 1, _DRAWN_POINTS))
    terms = coefficients[u] * waves + coefficients[-u] * waves.conj()
    return np.asarray(coefficients[0] + terms.cumsum(axis=0))


def by_polynomials(recurrence: Recurrence, outline: Points, most: int) -> Array:
    """The partial sums of an outline's polynomial series, as complex points (most, 1024).

    Row k is the least-squares fit of degree k + 1 to x + iy against arc length, under the weight
    that makes the family orthogonal. It is in the outline's own coordinates, and need not close.
    """
    # With x = cos θ, no weight is infinite at the ends, and even steps in θ sum it accurately.
    angles = np.pi * (np.arange(_SAMPLES) + 0.5) / _SAMPLES
    x, weights = np.cos(angles), np.sin(angles) ** (2 * _WEIGHT_POWERS[recurrence] + 1)
    stops = np.linspace(-1, 1, _SAMPLES, endpoint=False)
    journey = np.interp(x, stops, as_complex(resample(outline, _SAMPLES)), period=2)
    basis = polynomial.polynomials(recurrence, most, x)
    coefficients = (basis @ (weights * journey)) / (basis**2 @ weights)
    drawn = polynomial.polynomials(recurrence, most, np.linspace(-1, 1, _DRAWN_POINTS))
    return np.asarray((coefficients[:, None] * drawn).cumsum(axis=0)[1:])


def by_zernike(outline: Points, most: int, side_px: int) -> Array:
    """The partial sums of a Zernike series, as pictures (most, side_px, side_px) of the unit disc.

    The outline must lie inside the disc. Picture k goes up to order k + 1. These moments describe
    where the outline's ink lies, so they give back a density, which may dip below 0, not a line.
    """
    moments = zernike_polynomials.moments(as_complex(resample(outline, _SAMPLES)), most) / _SAMPLES
    _, repetitions = zernike_polynomials.indices(most)
    across: Vector = (2 * np.arange(side_px) + 1) / side_px - 1
    pixels = across + 1j * across[:, None]
    in_disc = abs(pixels) <= 1
    radii, angles = abs(pixels[in_disc]), np.angle(pixels[in_disc])
    terms = np.zeros((most + 1, len(radii)))
    for m in range(most + 1):
        # A negative repetition adds the conjugate of the positive one.
        waves = (2 if m else 1) * (moments[repetitions == m, None] * np.exp(1j * m * angles)).real
        terms[m::2] += waves * zernike_polynomials.radial_polynomials(most, m, radii)
    pictures = np.zeros((most, side_px, side_px), np.float32)
    pictures[:, in_disc] = terms.cumsum(axis=0)[1:]
    return pictures
