"""The leaf paper's equations, each reached by a second route."""

from fractions import Fraction
from math import exp, factorial, pi

import numpy as np
import pyefd
import pytest
from scipy import special
from skimage import measure

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import polynomial, zernike_polynomials
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.descriptors.distance import Layout, paper_metric, phase_distances, size_distances
from leafgui.core.geometry import pose
from leafgui.core.geometry.outline import as_complex, as_points, centroid, perimeter
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.geometry.spectrum import spectrum

ANGLES = np.linspace(0, 2 * pi, 1000, endpoint=False)
CIRCLE = as_points(100 * np.exp(1j * ANGLES))
KITE = np.array([[-90.0, 0], [-40, -60], [210, 0], [-40, 60]])
SHARD = np.array([[0.0, 0], [130, -70], [400, 30], [220, 60], [90, 150]])
FAMILIES = [
    (polynomial.legendre, special.eval_legendre),
    (polynomial.chebyshev1, special.eval_chebyt),
    (polynomial.chebyshev2, special.eval_chebyu),
]


def describe(key, outline, **settings):
    return DESCRIPTORS[key].with_settings(settings).describe(Cutout.from_outline(outline))


@pytest.mark.parametrize("degrees", range(0, 360, 45))
def test_a_kite_is_put_back_with_its_point_to_the_right(degrees):
    moved = as_points(3 * as_complex(KITE) * np.exp(1j * np.radians(degrees)) + 700 - 90j)
    expected = (KITE - centroid(KITE)) / perimeter(KITE)
    assert pose.standardised(np.roll(moved, 1, axis=0)) == pytest.approx(expected, abs=1e-6)


def test_the_axis_agrees_with_scikit_image():
    [region] = measure.regionprops(enclosed_by(SHARD).mask.astype(int))
    from_x_axis = pi / 2 - region.orientation
    assert np.sin(pose.axis_angle(SHARD) - from_x_axis) == pytest.approx(0, abs=0.005)


def test_of_equally_leftmost_points_the_upper_one_starts():
    rectangle = np.array([[4.0, 0], [4, 2], [0, 2], [0, 0]])
    assert pose.from_leftmost(rectangle)[0].tolist() == [0, 0]


def test_the_coordinates_of_a_circle():
    x, y = describe("cartesian", CIRCLE, points=16)[:32].reshape(2, 16)
    radii, angles = describe("polar", CIRCLE, points=16)[:32].reshape(2, 16)
    expected = -np.exp(2j * pi * np.arange(16) / 16) / (2 * pi)
    assert x + 1j * y == pytest.approx(expected, abs=1e-3)
    assert radii * np.exp(1j * angles) == pytest.approx(expected, abs=1e-3)


def elliptic_spectrum(outline, harmonics):
    """The coefficients for u = 1, 2, ... and for u = −1, −2, ..., from Kuhl and Giardina's."""
    closed = np.vstack([outline, outline[:1]])
    a, b, c, d = pyefd.elliptic_fourier_descriptors(closed, harmonics).T
    return (a + d + 1j * (c - b)) / 2, (a - d + 1j * (c + b)) / 2


def test_the_spectrum_agrees_with_pyefd():
    forwards, backwards = elliptic_spectrum(SHARD, 30)
    circles = spectrum(SHARD)
    assert circles[1:31] == pytest.approx(forwards, abs=1e-3)
    assert circles[:-31:-1] == pytest.approx(backwards, abs=1e-3)


def test_fourier_values_follow_the_paper():
    forwards, backwards = elliptic_spectrum(SHARD, 6)
    coefficients = np.concatenate([backwards[::-1], forwards])
    u = np.r_[-6:0, 1:7]
    first, last = np.angle([forwards[0], backwards[0]])
    expected = np.angle(coefficients) - (first + last) / 2 - u * (first - last) / 2

    amplitudes, phases = describe("fourier", SHARD, harmonics=6).reshape(2, -1)

    scaled = 10 * (abs(u) + 1) * abs(coefficients) / perimeter(SHARD)
    assert amplitudes == pytest.approx(scaled, abs=1e-4)
    branches = [np.exp(1j * (expected + turn * (u + 1))) for turn in (0, pi)]
    assert min(abs(np.exp(1j * phases) - branch).max() for branch in branches) < 1e-3


def exact_radial(n, m, radius):
    """Eq. 4, in fractions."""
    return sum(
        Fraction(
            (-1) ** s * factorial(n - s),
            factorial(s) * factorial((n + m) // 2 - s) * factorial((n - m) // 2 - s),
        )
        * radius ** (n - 2 * s)
        for s in range((n - m) // 2 + 1)
    )


@pytest.mark.parametrize("repetition", [0, 1, 2, 7, 40, 97, 100])
def test_kintners_recurrence_agrees_with_exact_arithmetic(repetition):
    radii = [Fraction(k, 16) for k in (0, 1, 5, 11, 15, 16)]
    exact = [[exact_radial(n, repetition, r) for r in radii] for n in range(repetition, 101, 2)]
    rows = zernike_polynomials.radial_polynomials(100, repetition, np.array(radii, float))
    assert rows == pytest.approx(np.array(exact, float), abs=1e-12)


def test_zernike_moments_agree_with_the_direct_sum():
    points = np.array([0, 0.5j, -0.3 + 0.2j, 0.7 - 0.6j])
    expected = [
        (n + 1)
        / pi
        * sum(exact_radial(n, m, abs(z)) * np.exp(-1j * m * np.angle(z)) for z in points)
        for n, m in np.transpose(zernike_polynomials.indices(8)).tolist()
    ]
    assert len(expected) == 25
    assert zernike_polynomials.moments(points, 8) == pytest.approx(expected)


def test_a_circle_has_zernike_rings_and_no_spokes():
    amplitudes, _ = describe("zernike", CIRCLE, order=6, radius=0.3).reshape(2, -1)
    rings = [(n + 1) * abs(exact_radial(n, 0, 1 / (2 * pi * 0.3))) for n in (2, 4, 6)]
    assert amplitudes == pytest.approx(rings + [0] * 12, abs=1e-3)


@pytest.mark.parametrize(("recurrence", "reference"), FAMILIES)
def test_polynomials_agree_with_scipy(recurrence, reference):
    x = np.linspace(-1, 1, 41)
    expected = reference(np.arange(201)[:, None], x)
    assert polynomial.polynomials(recurrence, 200, x) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("recurrence", "reference"), FAMILIES)
def test_polynomial_moments_of_a_circle_agree_with_quadrature(recurrence, reference):
    x, weights = np.polynomial.legendre.leggauss(40)
    journey = -np.exp(1j * pi * (x + 1)) / (2 * pi)
    expected = reference(np.arange(1, 9)[:, None], x) @ (weights * journey) / 2
    amplitudes, phases = describe(recurrence.__name__, CIRCLE, order=8)[:16].reshape(2, -1)
    assert amplitudes * np.exp(1j * phases) == pytest.approx(expected, abs=1e-3)


def test_phases_are_compared_the_short_way_round():
    distances = phase_distances(np.array([3.0, -3, 0.5, pi]), np.array([-3.0, 3, -0.5, -pi]))
    assert distances == pytest.approx([2 * pi - 6, 2 * pi - 6, 1, 0])


def test_size_counts_by_ratio_and_only_with_a_scale():
    distances = size_distances(50, np.array([50, 100, 25, np.nan]))
    assert distances == pytest.approx([0, 1 - exp(-0.25), 1 - exp(-0.25), np.nan], nan_ok=True)


@pytest.fixture
def metric():
    """Two amplitudes and two phases, alike in every pose."""
    layout = Layout(2, np.array([1, 0.5]), mirrored=np.copy)
    return paper_metric(lambda: layout, size_weight=1, phase_weight=0.1)


def test_the_distance_is_equation_nine(metric):
    query, references = np.array([1, 1, 3, 0.5]), np.array([[4, 5, -3, -0.5]])
    distances = metric.distances(query, references, size_weight=7, phase_weight=0.1)
    assert distances == pytest.approx([5 + 0.1 * (2 * pi - 6 + 0.5)])


def test_the_mean_of_phases_is_circular(metric):
    mean = metric.mean(np.array([[1, 2, 3, 0.2], [3, 4, -3, 0.4]]), size_weight=1, phase_weight=0.1)
    assert abs(mean) == pytest.approx([2, 3, pi, 0.3])


@pytest.mark.parametrize("key", ["fourier", "zernike", "legendre", "cartesian", "polar"])
def test_a_leaf_is_matched_when_noise_swaps_its_ends(key):
    """Two nearly equal leaves, which taper very slightly towards opposite ends."""
    descriptor = DESCRIPTORS[key]

    def values(taper):
        # The wave tells the ends apart, and `taper` tips the balance of c21.
        radii = 1 + 0.08 * np.cos(7 * ANGLES) + taper * np.cos(3 * ANGLES)
        return radii[:, None] * np.column_stack([200 * np.cos(ANGLES), 100 * np.sin(ANGLES)])

    left, right = values(-0.001), values(0.001)
    assert np.cos(pose.axis_angle(left) - pose.axis_angle(right)) == pytest.approx(-1)
    other = describe(key, values(0.1))
    near, far = descriptor.distances(describe(key, left), np.array([describe(key, right), other]))
    assert near < 0.1 * far
