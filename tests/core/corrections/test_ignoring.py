from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.ignoring import IGNORED, IgnoredRegion
from leafgui.core.corrections.picking import Remove, TakeIn
from leafgui.core.picture import Picture
from leafgui.core.work.orientation import Frame, resized, turned
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Work
from tests.core.corrections.test_corrections import LARGE, SMALL, TWO, areas

FOOT = Recipe(ignored=(IgnoredRegion(0, 0.55, 1, 1),))


@pytest.mark.parametrize("size", [1, 2])
def test_what_lies_in_the_region_is_left_out_and_reported_at_any_size(size):
    picture = Picture(np.ascontiguousarray(TWO.rgb.repeat(size, 0).repeat(size, 1)))
    large, small = areas(picture=picture)
    analysis = analyse(picture, FOOT)
    assert [leaf.tissue.area_px for leaf in analysis.leaves] == [large]
    assert [(each.reason, each.region.area_px) for each in analysis.left_out] == [(IGNORED, small)]


def test_a_leaf_that_strays_into_the_region_stays_whole():
    analysis = analyse(TWO, Recipe(ignored=(IgnoredRegion(0, 0, 0.45, 1),)))
    assert [leaf.tissue.area_px for leaf in analysis.leaves] == areas()


def test_an_ignored_leaf_can_be_taken_back_in():
    analysis = analyse(TWO, FOOT.with_correction(TakeIn(SMALL)))
    assert (len(analysis.leaves), analysis.left_out) == (2, ())


def test_an_earlier_analysis_does_not_keep_a_region_from_coming_or_going():
    plain = Recipe(corrections=(Remove(LARGE),))
    ignoring = analyse(TWO, replace(plain, ignored=FOOT.ignored), analyse(TWO, plain))
    assert not ignoring.leaves
    assert len(analyse(TWO, plain, ignoring).leaves) == 1


def test_a_box_is_cut_to_the_picture():
    box = -50, -50, 50 + TWO.width // 2, 5000
    assert IgnoredRegion.of(box, TWO) == IgnoredRegion(0, 0, 0.5, 1)
    assert IgnoredRegion.of((-50, 0, 40, 40), TWO) is None


def test_a_region_turns_with_its_picture_and_needs_no_resizing():
    work = Work(FOOT)
    assert turned(work, 1, Frame(400, 600, 6)).recipe.ignored == (IgnoredRegion(0, 0, 0.45, 1),)
    assert resized(work, (600, 400), (300, 200)) == work
