import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ellipe

from leafgui.core.axis.axis import find_axis
from leafgui.core.cutout import Cutout
from leafgui.core.geometry import outline
from leafgui.core.geometry.alignment import align, mean_outline
from leafgui.core.geometry.outline import angles
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.shape.standing import standing_axis
from tests.blades import blade_outline
from tests.drawings import paper, with_ellipse


def overlap(first, second):
    a, b = enclosed_by(first), enclosed_by(second)
    return a.overlap_px(b) / union([a, b]).area_px


@given(st.floats(0, 180))
def test_an_ellipse_measures_the_same_at_every_angle(angle):
    traced = outline.trace(with_ellipse(paper(), angle=angle)[..., 0] < 100)
    assert outline.area(traced) == pytest.approx(np.pi * 150 * 70, rel=0.005)
    assert outline.perimeter(traced) == pytest.approx(600 * ellipe(1 - (70 / 150) ** 2), rel=0.015)
    assert outline.diameter(traced) == pytest.approx(300, abs=1.5)
    assert outline.centroid(traced) == pytest.approx((300, 200), abs=0.2)


def test_resampling_spaces_points_evenly():
    square = np.array([[0, 0], [4, 0], [4, 4], [0, 4]], float)
    assert outline.steps(outline.resample(square, 16)) == pytest.approx(np.ones(16))


def test_a_single_pixel_has_a_unit_outline():
    assert outline.area(outline.trace(np.ones((1, 1), bool))) == 1


def test_regions_fill_part_and_unite():
    ring = np.ones((5, 5), bool)
    ring[2, 2] = False
    both = union([Region(ring, 10, 20), Region(np.ones((2, 2), bool), 0, 0)])
    assert [part.bbox for part in both.parts()] == [(10, 20, 5, 5), (0, 0, 2, 2)]
    assert (both.area_px, both.filled().area_px) == (28, 29)
    assert both.contains((10, 20))
    assert not both.contains((12, 22))
    assert not both.contains((-3, 0))


def axis_of(blade):
    return find_axis(blade, None).line


def test_alignment_undoes_a_turn_a_resize_and_the_other_face():
    leaf = blade_outline("Quercus robur")
    moved, axis = (
        outline.as_points(outline.as_complex(points) * 0.4 * np.exp(2j) + 90)
        for points in (np.roll(outline.mirror(leaf), 77, axis=0), axis_of(leaf) * (1, -1))
    )
    assert overlap(align(moved, axis, leaf, axis_of(leaf)), leaf) > 0.97


def test_alignment_lays_base_on_base_though_the_other_way_fits_better():
    leaf = blade_outline("Betula pendula")
    laid = align(leaf, axis_of(leaf)[::-1], leaf, axis_of(leaf))
    assert outline.area(laid) == pytest.approx(outline.area(leaf))
    assert overlap(laid, leaf) < 0.7


def test_a_mean_outline_keeps_its_members_lobes():
    members = [blade_outline("Acer palmatum", seed) for seed in range(8)]
    mean = mean_outline(members)
    assert outline.area(mean) == pytest.approx(1, abs=0.02)
    fits = [overlap(align(mean, standing_axis(mean).line, m, axis_of(m)), m) for m in members]
    assert np.mean(fits) > 0.75


def test_a_white_silhouette_shows_on_white():
    mask = np.pad(np.ones((20, 20), bool), 5)
    shown = Cutout.from_mask(np.dstack([mask * np.uint8(255)] * 3), mask).on_white()
    assert np.array_equal(shown[..., 0] == 0, mask)


@pytest.mark.parametrize("kind", [np.complex64, np.complex128])
@pytest.mark.parametrize("shape", [(1,), (500,), (3, 200)])
def test_angles_are_numpys_to_a_hundredth_of_a_degree(kind, shape):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=shape) + 1j * rng.normal(size=shape)).astype(kind)
    assert np.abs(angles(values) - np.angle(values)).max() < np.radians(0.011)


def test_a_step_of_no_length_or_straight_ahead_makes_no_angle():
    assert not angles(np.array([0j, 2])).any()
