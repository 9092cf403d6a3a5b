"""The user's own intact outline."""

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.geometry.region import Region
from leafgui.core.herbivory.damage import damage_of
from leafgui.core.herbivory.redrawing import distance_to, pulled, toggled, with_line
from leafgui.core.picture import Picture
from leafgui.core.scale import KnownRectangle
from leafgui.core.shape.amendments import IntactChoice
from leafgui.core.work.recipe import Recipe
from tests.drawings import BITE_CENTRE, bitten_leaf

# A square with a notch of 40 x 30 pixels in its top, and another in its foot.
NOTCHED = Region(np.ones((200, 200), bool))
NOTCHED.mask[:30, 80:120] = NOTCHED.mask[170:, 80:120] = False
TOP, FOOT = np.array([[75.0, 0], [125, 0]]), np.array([[125.0, 199], [75, 199]])
SLANTED = KnownRectangle(((60, 10), (540, 30), (590, 390), (10, 380)), 150, 120)


@pytest.mark.parametrize("line", [TOP, TOP[::-1], np.array([[79.0, 0], [120, 0]])])
def test_a_drawn_line_closes_its_own_bite_alone(line):
    assert damage_of(NOTCHED, drawn=[line]).bitten_px == pytest.approx(1200, abs=45)


def test_a_loop_round_the_whole_leaf_restores_all_within_it():
    loop = np.array([[0.0, 100], [0, 0], [199, 0], [199, 199], [0, 199], [0, 102]])
    assert damage_of(NOTCHED, drawn=[loop]).bitten_px == pytest.approx(2400, abs=10)


def test_a_line_left_over_from_a_larger_object_is_ignored():
    assert damage_of(NOTCHED, drawn=[TOP - (0, 100)]).bitten_px == 0


def test_a_new_line_replaces_only_the_one_across_the_same_bite():
    arch = np.array([[70.0, 0], [100, -20], [130, 0]])
    foot, new = with_line(NOTCHED, [TOP, FOOT], arch)
    assert foot is FOOT
    assert distance_to(new, (100, -20)) == 0
    assert with_line(NOTCHED, [TOP], np.array([[20.0, 60], [20, 140]])) is None


def test_a_click_drops_a_bite_or_takes_one_that_is_offered():
    assert toggled(NOTCHED, [TOP], [FOOT], (100, 15)) == []
    assert len(toggled(NOTCHED, [TOP], [FOOT], (100, 185))) == 2
    assert toggled(NOTCHED, [TOP], [FOOT], (300, 300)) is None


def test_a_pulled_line_follows_the_hand_and_keeps_its_ends():
    line = pulled(TOP, (100, 0), (105, -20))
    assert distance_to(line, (105, -20)) < 0.01
    assert np.allclose(line[[0, -1]], TOP)


@pytest.mark.parametrize("calibration", [None, SLANTED])
def test_the_users_lines_change_what_was_eaten_and_never_the_tissue(calibration):
    picture, (x, y) = Picture(bitten_leaf()), BITE_CENTRE

    def leaf_with(*choices):
        return analyse(picture, Recipe(calibration=calibration, amendments=choices)).leaves[0]

    arch = (x - 52, y + 5), (x, y - 40), (x + 52, y + 5)
    found = leaf_with()
    none, more = (leaf_with(IntactChoice((200, 200), lines)) for lines in ((), (arch,)))
    assert none.measurements.eaten_share == 0
    assert 0.05 < found.measurements.eaten_share < more.measurements.eaten_share - 0.02
    assert np.allclose(more.damage.lines, [arch])
    for leaf in none, more:
        assert leaf.measurements.area_px == found.measurements.area_px
        assert np.array_equal(leaf.cutout.mask, found.cutout.mask)


@pytest.mark.parametrize("line", [((1, 2),), ((1, 2), (3, float("nan"))), (1, 2)])
def test_a_line_needs_two_real_points(line):
    with pytest.raises(ValueError, match="close a bite"):
        IntactChoice((0, 0), (line,))
