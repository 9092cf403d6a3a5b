"""Normalised elliptic Fourier coefficients (Kuhl and Giardina 1982)."""

import numpy as np

from leafgui.core.arrays import Matrix, Point, Points
from leafgui.core.geometry.outline import mirror, nearest, started_at
from leafgui.core.geometry.spectrum import spectrum

HARMONICS = 20


def elliptic_coefficients(outline: Points, tip: Point, harmonics: int = HARMONICS) -> Matrix:
    """The coefficients (harmonics, 4) a, b, c and d of an outline (n, 2) as it is on the screen.

    They describe it with y upwards, traced anticlockwise, and are free of its place, size, turn
    and starting point: a1 is 1, and b1 and c1 are 0. That fixes all but which end of the first
    ellipse's long axis comes first, and here it is the end that is nearer to the `tip`.
    """
    from_tip = started_at(outline, nearest(outline, tip))
    circles = spectrum(mirror(from_tip))  # With y turned over, the reflection is the leaf itself.
    start = np.angle(circles[-1] * circles[1].conj()) / 2
    long_axis = circles[1] * np.exp(1j * start) + circles[-1] * np.exp(-1j * start)
    orders = np.arange(1, harmonics + 1)
    forwards, backwards = (
        circles[n] * np.exp(1j * n * start) / long_axis for n in (orders, -orders)
    )
    cosines, sines = forwards + backwards, 1j * (forwards - backwards)
    return np.column_stack([cosines.real, sines.real, cosines.imag, sines.imag])


def coefficient_names(harmonics: int = HARMONICS) -> list[str]:
    """In the order of the flattened coefficients."""
    return [f"efd_{letter}{order}" for order in range(1, harmonics + 1) for letter in "abcd"]
