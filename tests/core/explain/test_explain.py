from types import SimpleNamespace

import numpy as np
import pytest
from numpy.polynomial import Chebyshev, Legendre

from leafgui.core.analysis import analyse
from leafgui.core.cutout import Cutout
from leafgui.core.descriptors import polynomial
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.explain.amplitudes import SERIES, Gap, amplitudes, nearest_rows, terms
from leafgui.core.explain.firing import Firing
from leafgui.core.explain.hiding import GRID, reliance
from leafgui.core.explain.rebuilding import by_harmonics, by_polynomials, by_zernike
from leafgui.core.explain.sketching import PAD_PX, sketched_leaf
from leafgui.core.explain.spreading import arrivals, fitting_tolerance
from leafgui.core.explain.turning import turned
from leafgui.core.geometry.outline import as_complex, as_points, resample
from leafgui.core.geometry.pose import axis_angle, standardised
from leafgui.core.keywords.network import KeywordNetwork
from leafgui.core.picture import Picture
from leafgui.core.recognition.references import Query, References
from leafgui.core.task import Task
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


@pytest.fixture(scope="module")
def maple():
    return cutout_of("Acer palmatum")


@pytest.mark.parametrize("series", SERIES, ids=lambda series: series.key)
def test_turning_makes_a_far_smaller_gap_than_another_leaf_does(oak, maple, series):
    values = series.describe(oak)
    others = [series.describe(each) for each in (maple, turned(oak, 200, 1.4))]
    other, same = gaps = [Gap.between(series, each, values) for each in others]
    assert 0 < same.in_amplitudes < other.in_amplitudes / 3
    for gap, each in zip(gaps, others, strict=True):
        assert gap.distance == pytest.approx(series.distances(each, values[None])[0], rel=1e-4)
    assert len(terms(series)) == len(same.ours)
    known = References.of(["maple", "oak", "oak"], [Query(each) for each in (*others, values)])
    assert nearest_rows(series, values, known, 4) == [2, 0]


def test_an_amplitude_stands_over_its_own_harmonic():
    fourier = DESCRIPTORS["fourier"]
    wavy = Cutout.from_outline(as_points(200 * CIRCLE + 4 * CIRCLE**7))
    strongest = np.argsort(-amplitudes(fourier, fourier.describe(wavy)))[:3]
    # Six lobes are the harmonics on either side of six.
    assert set(terms(fourier)[strongest]) == {1, 5, 7}


def test_the_units_light_up_as_the_network_computes():
    rng = np.random.default_rng(0)
    first, second = rng.normal(size=(7, 10)), rng.normal(size=(10, 3))
    network = KeywordNetwork(np.ones(7), np.full(7, 2), first, np.ones(10), second, np.zeros(3))
    firing = Firing.of(network, rng.normal(size=7))
    assert firing.hidden == pytest.approx(np.tanh(firing.inputs @ first + 1))
    odds = np.exp(firing.hidden @ second)
    assert firing.scores == pytest.approx(odds / odds.sum())


def test_hiding_finds_the_patch_that_matters_and_does_not_favour_the_middle():
    def adding(weights):
        return SimpleNamespace(tokens=lambda _, shown: [weights.ravel()[shown].sum(keepdims=True)])

    shown, spot = np.zeros((GRID, GRID), bool), np.zeros((GRID, GRID))
    shown[2:14, 4:12], spot[3, 5] = True, 1
    found = reliance(adding(spot), None, shown, Task())
    assert found[3, 5] == 1
    assert not found[8:].any()
    assert np.array_equal(reliance(adding(np.ones_like(spot)), None, shown, Task()), shown)


def test_a_sketch_is_closed_and_a_scribble_is_no_leaf():
    unfinished = as_points(0.3 * CIRCLE[:700] + 0.5 + 0.5j)
    area_px = np.pi * (0.3 * PAD_PX) ** 2
    assert sketched_leaf(unfinished).tissue.area_px == pytest.approx(area_px, rel=0.02)
    for stroke in ([], [(0.5, 0.5)] * 4, [(0, 0), (0.5, 0.5), (1, 1)]):
        assert sketched_leaf(np.array(stroke)) is None
