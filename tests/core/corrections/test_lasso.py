import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.lasso import Lasso, LassoAway
from leafgui.core.corrections.picking import Remove
from leafgui.core.work.recipe import Recipe
from tests.core.corrections.test_corrections import LARGE, SMALL, TWO, areas


def loop(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


ROUND_SMALL = loop(170, 235, 430, 365)


def test_a_loop_on_bare_paper_is_a_leaf_as_far_as_the_picture_goes():
    assert areas(Lasso(loop(-20, -20, 39, 29))) == [*areas(), 40 * 30]


def test_a_loop_joins_the_leaves_that_it_touches():
    (joined,) = areas(Lasso(loop(290, LARGE[1], 310, SMALL[1])))
    assert joined > sum(areas())


def test_a_loose_loop_round_what_was_left_out_takes_its_own_edge():
    analysis = analyse(TWO, Recipe(corrections=(Remove(SMALL), Lasso(ROUND_SMALL))))
    assert [leaf.tissue.area_px for leaf in analysis.leaves] == areas()
    assert not analysis.left_out


def test_a_loop_takes_away_just_what_it_holds():
    large, small = areas()
    assert areas(LassoAway(loop(290, 100, 309, 109))) == [large - 20 * 10, small]


def test_a_leaf_that_is_taken_away_whole_is_reported():
    analysis = analyse(TWO, Recipe(corrections=(LassoAway(ROUND_SMALL),)))
    assert len(analysis.leaves) == 1
    assert [each.region.area_px for each in analysis.left_out] == areas()[1:]


@pytest.mark.parametrize("kind", [Lasso, LassoAway])
@pytest.mark.parametrize("start", [-500, 5000])
def test_a_loop_off_the_picture_does_nothing(kind, start):
    assert areas(kind(loop(start, start, start + 50, start + 50))) == areas()
