"""Zernike's radial polynomials by the hybrid method of Oujoura, Minaoui and Fakir (2012)."""

import numpy as np

from leafgui.core.arrays import Vector
from leafgui.core.descriptors.zernike_polynomials import radial_polynomials

_LEAST_SQUARE = 1e-200  # Eq. 37 divides by r², but at r = 0 only ever multiplies zeros by it.


def hybrid_polynomials(order: int, radii: Vector) -> dict[tuple[int, int], Vector]:
    """R(p, q) at `radii` (n,) in [0, 1], as (n,) for each order p and repetition q, sorted.

    The modified Kintner method (Eqs. 35 and 36) gives repetitions 0 and 1, which carry the centre
    of the disk. The q-recursive method (Eq. 37; Chong, Raveendran and Mukundan 2003) gives the
    rest, down from R(p, p).
    """
    table = {}
    for q in range(min(order, 1) + 1):
        for row, values in enumerate(radial_polynomials(order, q, radii)):
            table[q + 2 * row, q] = values
    inverse_squares = 1 / np.maximum(radii**2, _LEAST_SQUARE)
    for p in range(2, order + 1):
        table[p, p] = radii**p
        if p >= 4:
            table[p, p - 2] = p * table[p, p] - (p - 1) * table[p - 2, p - 2]
        for q in range(p - 4, 1, -2):
            h3 = -4 * (q + 2) * (q + 1) / ((p + q + 2) * (p - q))
            h2 = h3 * (p + q + 4) * (p - q - 2) / (4 * (q + 3)) + q + 2
            h1 = (q + 4) * (q + 3) / 2 - (q + 4) * h2 + h3 * (p + q + 6) * (p - q - 4) / 8
            table[p, q] = h1 * table[p, q + 4] + (h2 + h3 * inverse_squares) * table[p, q + 2]
    return dict(sorted(table.items()))
