import numpy as np
import pyefd
import pytest

from leafgui.core.axis.axis import AxisMarks, find_axis
from leafgui.core.geometry.outline import area, as_complex, as_points, resample
from leafgui.core.geometry.region import enclosed_by
from leafgui.core.morphometrics.aligned import aligned_outline, point_names
from leafgui.core.morphometrics.elliptic import coefficient_names, elliptic_coefficients
from leafgui.core.morphometrics.outline_map import map_of
from leafgui.core.shape.measure import measure
from tests.drawings import KINDS, pressed_leaf

# On the screen, with its tip at the top, its base at the bottom, and a wider right side.
KITE = resample(np.array([(0, -400), (150, -100), (0, 0), (-100, -100)], float), 900)


def axis_of(outline, base, tip):
    return find_axis(outline, None, AxisMarks(tuple(base), tuple(tip)))


def posed(points, turn, size=1.0):
    return as_points(as_complex(points) * size * np.exp(1j * turn) + 700 + 900j)


@pytest.mark.parametrize("kind", KINDS)
def test_coefficients_agree_with_pyefd(kind):
    cutout = pressed_leaf(kind).cutout
    anticlockwise = cutout.outline[::-1] * (1, -1)
    tip = np.hypot(*(cutout.outline[::-1] - cutout.axis.tip).T).argmin()
    contour = np.roll(anticlockwise, -tip, axis=0)
    theirs = pyefd.elliptic_fourier_descriptors(np.vstack([contour, contour[:1]]), 20, True)
    assert elliptic_coefficients(cutout.outline, cutout.axis.tip) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("turn", [0.7, 2, np.pi, 5])
def test_neither_depends_on_the_pose_or_the_starting_point(turn):
    ends = np.array([(0, 0), (0, -400)])
    moved, (base, tip) = np.roll(posed(KITE, turn, 2.5), 317, axis=0), posed(ends, turn, 2.5)
    assert elliptic_coefficients(moved, tip) == pytest.approx(
        elliptic_coefficients(KITE, ends[1]), abs=1e-6
    )
    assert aligned_outline(moved, axis_of(moved, base, tip)) == pytest.approx(
        aligned_outline(KITE, axis_of(KITE, *ends)), abs=3e-3
    )


def test_names_follow_the_values():
    named = dict(zip(coefficient_names(), elliptic_coefficients(KITE, (0, -400)).flat, strict=True))
    assert [named[f"efd_{letter}1"] for letter in "abc"] == pytest.approx([1, 0, 0], abs=1e-9)
    assert 0 < named["efd_d1"] < 1
    assert point_names()[128:130] == ["outline_x65", "outline_y65"]


def test_an_aligned_outline_stands_on_its_base_and_is_not_mirrored():
    points = aligned_outline(KITE, axis_of(KITE, (0, 0), (0, -400)))
    assert points[[0, 64]] == pytest.approx(np.array([(0, 0), (0, 1)]), abs=3e-3)
    assert (points[:64, 0].max(), points[64:, 0].min()) == pytest.approx((0.375, -0.25), abs=0.01)
    assert area(points) > 0


def test_the_map_orders_leaves_by_breadth():
    shapes = [KITE * (breadth, 1) for breadth in (0.5, 0.8, 1.1, 1.4)]
    outlines = np.array([aligned_outline(s, axis_of(s, (0, 0), (0, -400))) for s in shapes])
    found = map_of(list("aabb"), outlines)
    assert (np.diff(found.places[:, 0]) > 0).all()
    assert found.shares[0] > 0.9
    assert found.outline_at((0, 0))[:, 1].argmin() == 0


@pytest.mark.parametrize(("base_y", "base_deg"), [(0, 90), (-100, 180), (-158, 240)])
def test_apex_and_base_angles(base_y, base_deg):
    corners = np.array([(0, -473), (100, -100), (0, base_y), (-100, -100)])
    blade = enclosed_by(posed(corners, 1, 2))
    tip, _, base, _ = posed(corners, 1, 2)
    found = measure(blade, blade, None, axis_of(blade.outline, base, tip))
    assert (found.apex_angle_deg, found.base_angle_deg) == pytest.approx((30, base_deg), abs=2)
