"""Zernike's radial polynomials, by the recurrence of Kintner (1976).

Their explicit sum cancels huge terms and is useless by order 60; the recurrence is not.
"""

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector


def indices(order: int) -> tuple[Array, Array]:
    """The orders n and repetitions m up to `order`, as two arrays (moments,), by m and then n.

    They are the pairs with 0 ≤ m ≤ n for which n − m is even.
    """
    pairs = [(n, m) for m in range(order + 1) for n in range(m, order + 1, 2)]
    orders, repetitions = np.transpose(pairs)
    return orders, repetitions


def radial_polynomials(order: int, repetition: int, radii: Vector) -> Matrix:
    """R(n, repetition) at `radii` (points,) in [0, 1], as (orders, points).

    There is a row for each n = repetition, repetition + 2, ... up to `order`.
    """
    m = repetition
    squares = radii**2
    rows = np.empty(((order - m) // 2 + 1, len(radii)))
    rows[0] = radii**m
    rows[1:2] = ((m + 2) * squares - (m + 1)) * rows[0]
    for row, n in enumerate(range(m + 4, order + 1, 2), start=2):
        k1 = (n + m) * (n - m) * (n - 2) / 2
        k2 = 2 * n * (n - 1) * (n - 2)
        k3 = -(m**2) * (n - 1) - n * (n - 1) * (n - 2)
        k4 = -n * (n + m - 2) * (n - m - 2) / 2
        rows[row] = ((k2 * squares + k3) * rows[row - 1] + k4 * rows[row - 2]) / k1
    return rows


def moments(points: Array, order: int) -> Array:
    """The complex Zernike moments (moments,) of complex points (n,) in the unit disc.

    They are in the sequence of `indices`, and are sums over the points (Suk, Flusser and Novotný
    2013, Eq. 3). A rotation about the origin changes only their phases.
    """
    radii, clockwise = abs(points), np.exp(-1j * np.angle(points))
    wave = np.ones_like(clockwise)
    sums = []
    for repetition in range(order + 1):
        sums.append(radial_polynomials(order, repetition, radii) @ wave)
        wave *= clockwise
    orders, _ = indices(order)
    return np.asarray((orders + 1) / np.pi * np.concatenate(sums))
