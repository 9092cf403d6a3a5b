"""Base, tip, length and width, on drawn leaves whose tips are known to point up."""

from math import dist

import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse, leaf_of
from leafgui.core.axis.axis import AxisMarks, either_end, find_axis
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import enclosed_by, union
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from tests.blades import blade_outline


def only_leaf(rgb):
    (leaf,) = analyse(Picture(np.ascontiguousarray(rgb)), Recipe()).leaves
    return leaf


def bent_blade(degrees, length=1200, width=60):
    along = np.linspace(0, 1, 600)
    half = width / 2 * np.sin(np.pi * along) ** 0.6
    radius, turn = length / np.radians(degrees), np.exp(1j * np.radians(degrees) * along)
    sides = np.concatenate([(radius + half) * turn, ((radius - half) * turn)[::-1]])
    return enclosed_by(as_points(sides)).outline


@pytest.mark.parametrize("kind", KINDS)
def test_a_blade_with_no_stalk_stands_on_its_base_however_it_lies(kind):
    for turns in range(4):
        leaf = only_leaf(np.rot90(leaf_picture(kind, turns, 300, stalk=False), turns))
        assert abs(np.angle(leaf.axis.turn_upright / 1j**turns, deg=True)) < 20


@pytest.mark.parametrize("kind", ["Acer palmatum", "Acer campestre"])
@pytest.mark.parametrize("seed", range(8))
def test_a_maple_has_the_same_length_and_width_with_its_stalk_and_without(kind, seed):
    stalked, bare = (only_leaf(leaf_picture(kind, seed, 300, stalk)).axis for stalk in (1, 0))
    assert bare.length_px == pytest.approx(stalked.length_px, rel=0.06)
    assert bare.width_px == pytest.approx(stalked.width_px, rel=0.06)
    assert abs(np.angle(bare.turn_upright, deg=True)) < 15


@pytest.mark.parametrize("degrees", [30, 120, 180, 230, 300, 340])
def test_a_bent_blade_is_measured_along_its_midline(degrees):
    axis = find_axis(bent_blade(degrees), None)
    assert axis.length_px == pytest.approx(1200, rel=0.02)
    assert axis.width_px == pytest.approx(60, rel=0.1)


def test_the_axis_does_not_depend_on_where_the_outline_starts():
    outline = blade_outline("Tilia platyphyllos")
    one, other = (find_axis(np.roll(outline, shift, axis=0), None) for shift in (0, 333))
    assert np.allclose(one.ends, other.ends)


def test_the_width_is_drawn_across_the_axis():
    axis = find_axis(blade_outline("Betula pendula"), None)
    along, across = (np.diff(as_complex(each)).item() for each in (axis.line, axis.sides))
    assert abs(across) == pytest.approx(axis.width_px)
    assert abs(np.angle(across / along, deg=True)) == pytest.approx(90)


def test_one_end_marked_at_the_other_turns_the_axis_round():
    outline = blade_outline("Fagus sylvatica")
    found = find_axis(outline, None)
    for marks in AxisMarks(base=found.tip), AxisMarks(tip=found.base):
        turned = find_axis(outline, None, marks)
        assert max(dist(turned.base, found.tip), dist(turned.tip, found.base)) < 20
        assert turned.widest_at == pytest.approx(1 - found.widest_at, abs=0.05)


def test_marks_in_one_place_give_finite_numbers():
    point = (10.0, 200.0)
    for outline in blade_outline("Fagus sylvatica"), bent_blade(230):
        axis = find_axis(outline, None, AxisMarks(point, point, (point, point)))
        assert np.isfinite([axis.length_px / axis.width_px, axis.widest_at]).all()


def test_a_spur_at_the_tip_is_no_stalk():
    rgb = cv2.copyMakeBorder(
        leaf_picture("Tilia platyphyllos", stalk=False), 60, 0, 0, 0, cv2.BORDER_REPLICATE
    )
    blade = only_leaf(rgb)
    x, y = blade.axis.tip
    spur = enclosed_by(np.add([(-4, -45), (4, -45), (4, 20), (-4, 20)], (x, y)))
    leaf = leaf_of(Picture(rgb), union([blade.tissue, spur]), Recipe())
    assert leaf.stalk is None
    assert dist(leaf.axis.base, blade.axis.base) < 10


@pytest.mark.parametrize("degrees", [1, 90, 270])
def test_either_end_gives_the_ends_of_the_axis(degrees):
    outline = bent_blade(degrees)
    ends, axis = either_end(outline), find_axis(outline, None)
    for end in axis.base, axis.tip:
        assert np.linalg.norm(ends - end, axis=1).min() < 0.02 * axis.length_px
