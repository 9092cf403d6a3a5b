import numpy as np
import pytest
from numpy.polynomial import Chebyshev, Legendre

from leafgui.core.analysis import analyse
from leafgui.core.descriptors import polynomial
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.explain.rebuilding import by_harmonics, by_polynomials, by_zernike
from leafgui.core.explain.spreading import arrivals, fitting_tolerance
from leafgui.core.explain.turning import plotted, turned
from leafgui.core.geometry.outline import as_complex, as_points, resample
from leafgui.core.geometry.pose import axis_angle, standardised
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from tests.drawings import GREEN, paper, with_ellipse

CIRCLE = np.exp(2j * np.pi * np.arange(720) / 720)


def cutout_of(kind):
    return analyse(Picture(leaf_picture(kind, 1, 600)), Recipe()).leaves[0].cutout


@pytest.fixture(scope="module")
def oak():
    return cutout_of("Quercus robur")


def journey(outline):
    points = as_complex(resample(outline, 1023))
    return np.append(points, points[0])


def test_one_harmonic_is_a_whole_circle():
    (curve,) = by_harmonics(as_points(3 + 2 * CIRCLE), 1)
    assert abs(curve - 3) == pytest.approx(2, abs=1e-3)


def test_every_harmonic_brings_the_line_nearer_the_leaf(oak):
    outline = standardised(oak.outline)
    errors = np.sqrt(np.mean(abs(by_harmonics(outline, 100) - journey(outline)) ** 2, axis=1))
    assert (np.diff(errors) < 0).all()
    assert errors[-1] < errors[0] / 50


@pytest.mark.parametrize(
    ("recurrence", "family", "power"),
    [
        (polynomial.legendre, Legendre, 0),
        (polynomial.chebyshev1, Chebyshev, -0.5),
        (polynomial.chebyshev2, Chebyshev, 0.5),
    ],
)
def test_a_series_is_the_least_squares_fit_under_its_weight(oak, recurrence, family, power):
    outline = standardised(oak.outline)
    x = np.cos(np.pi * (np.arange(3000) + 0.5) / 3000)
    drawn = np.linspace(-1, 1, 1024)
    values = np.interp(x, drawn, journey(outline))
    fit = family.fit(x, values, 9, w=(1 - x**2) ** ((power + 0.5) / 2))
    assert by_polynomials(recurrence, outline, 9)[-1] == pytest.approx(fit(drawn), abs=5e-5)


def test_zernike_moments_give_back_a_ring_where_it_was():
    centre = 0.3 + 0.2j
    picture = by_zernike(as_points(centre + 0.4 * CIRCLE), 30, 100)[-1]
    across = np.linspace(-0.99, 0.99, 100)
    bright = (across + 1j * across[:, None])[picture > picture.max() / 2]
    assert abs(bright - centre) == pytest.approx(0.4, abs=0.08)
    assert picture.sum() * 0.02**2 == pytest.approx(1, abs=0.05)


def test_a_region_spreads_round_a_bend_and_not_across_a_gap():
    rgb = paper(40, 30)
    rgb[5, 5:30] = rgb[5:20, 29] = rgb[19, 5:30] = rgb[25, 5:30] = GREEN
    steps = arrivals(rgb, (5, 5), "colour", 16)
    assert (steps[5, 5], steps[19, 5], steps[25, 5]) == (0, 24 + 14 + 24, -1)
    assert np.count_nonzero(steps >= 0) == 63


def test_the_fitting_tolerance_keeps_a_dull_leaf_from_leaking():
    rgb = with_ellipse(paper(colour=(120, 120, 120)), colour=(80, 92, 78))
    mask = rgb[..., 0] == 80
    assert (arrivals(rgb, (300, 200), "colour", 16) >= 0).all()
    tolerance = fitting_tolerance(rgb, (300, 200), "colour", mask)
    assert np.array_equal(arrivals(rgb, (300, 200), "colour", tolerance) >= 0, mask)


def test_a_turned_leaf_is_new_pixels(oak):
    moved = turned(oak, 40, 0.5)
    assert moved.mask.sum() == pytest.approx(oak.mask.sum() / 4, rel=0.02)
    turn = np.degrees(axis_angle(moved.outline) - axis_angle(oak.outline))
    assert turn % 180 == pytest.approx(40, abs=0.5)


@pytest.mark.parametrize("key", ["fourier", "legendre", "chebyshev1", "chebyshev2", "zernike"])
def test_turning_moves_the_plot_far_less_than_another_leaf_does(oak, key):
    descriptor = DESCRIPTORS[key]
    before = plotted(descriptor, oak)
    assert set(before) <= set(descriptor.describe(oak))
    same, other = (
        np.linalg.norm(plotted(descriptor, cutout, like=before) - before)
        for cutout in (turned(oak, 200, 1.4), cutout_of("Acer palmatum"))
    )
    assert 0 < same < other / 5
