import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.drawing import Brush, Cut, Erase
from leafgui.core.corrections.finding import Grab, Grow
from leafgui.core.corrections.picking import Join, Remove, Split, TakeIn
from leafgui.core.leaf import CUT_OFF
from leafgui.core.picture import Picture
from leafgui.core.scale import KnownRectangle
from leafgui.core.work.recipe import Recipe, StalkChoice
from leafgui.storage.work.recipes import recipe_from, recipe_record
from tests.drawings import GREEN, paper, with_leaf

LARGE, SMALL = (300, 110), (300, 300)
TWO = Picture(with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90))


def areas(*corrections, picture=TWO, method="auto"):
    analysis = analyse(picture, Recipe(method, corrections=corrections))
    return [leaf.tissue.area_px for leaf in analysis.leaves]


def test_a_cut_parts_a_leaf_and_loses_no_pixel():
    large, small = areas()
    after = areas(Cut(((250, 20), (320, 200))))
    assert len(after) == 3
    assert sum(after) == large + small


def test_a_cut_that_stops_short_changes_nothing():
    assert areas(Cut(((300, 20), LARGE))) == areas()


def test_the_eraser_takes_a_disc_and_the_brush_gives_it_back():
    erased = Erase((LARGE,), 20)
    assert areas()[0] - areas(erased)[0] == pytest.approx(np.pi * 20**2, rel=0.05)
    assert areas(erased, Brush((LARGE,), 22)) == areas()


def test_strokes_off_the_picture_do_nothing():
    far = ((-90, -90), (-50, -70))
    assert areas(Brush(far, 5), Erase(far, 5), Cut(far), Grab((900, 900, 50, 50))) == areas()


def test_joined_pieces_have_one_outline():
    (leaf,) = analyse(TWO, Recipe(corrections=(Join(LARGE, SMALL),))).leaves
    assert leaf.tissue.area_px == pytest.approx(sum(areas()), rel=0.02)
    assert np.ptp(leaf.tissue.outline[:, 1]) > 250


def test_a_removed_leaf_can_be_taken_in_again():
    assert areas(Remove(LARGE)) == areas()[1:]
    assert areas(Remove(LARGE), TakeIn(LARGE)) == areas()


def test_corrections_follow_the_leaf_into_another_method():
    assert areas(Remove(LARGE), method="region-growing") == pytest.approx(areas()[1:], rel=0.03)


def test_a_seed_grows_the_leaf_that_the_threshold_left():
    assert areas(Grow(SMALL), method="threshold") == pytest.approx(areas(), rel=0.04)


def test_a_box_finds_a_leaf_on_clutter():
    blocks = np.random.default_rng(0).integers((90, 40, 30), (220, 110, 120), (20, 30, 3), np.uint8)
    rgb = with_leaf(cv2.resize(blocks, (600, 400), interpolation=cv2.INTER_NEAREST))
    recipe = Recipe("threshold", (("level", 0),), corrections=(Grab((130, 115, 340, 170)),))
    (leaf,) = analyse(Picture(rgb), recipe.with_setting("polarity", "dark")).leaves
    assert leaf.tissue.area_px == pytest.approx((rgb == GREEN).all(axis=2).sum(), rel=0.03)


def test_one_click_splits_a_compound_leaf():
    rgb = cv2.line(paper(), (60, 200), (430, 200), GREEN, 5)
    for centre, angle in [((x, y), 90) for x in (200, 330) for y in (132, 268)] + [((490, 200), 0)]:
        rgb = with_leaf(rgb, centre, 135, 70, angle)
    assert len(areas(picture=Picture(rgb))) == 1
    assert len(areas(Split((490, 200)), picture=Picture(rgb))) == 5


def test_the_stalk_can_be_kept_or_cut_elsewhere():
    picture = Picture(cv2.line(with_leaf(paper(), (380, 200)), (60, 200), (240, 200), GREEN, 6))

    def stalk_px(*choices):
        return analyse(picture, Recipe(stalks=choices)).leaves[0].measurements.stalk_length_px

    assert stalk_px() == pytest.approx(175, abs=15)
    assert stalk_px(StalkChoice((380, 200), (140, 205))) == pytest.approx(83, abs=10)
    assert stalk_px(StalkChoice((380, 200), None)) == 0


def test_a_leaf_cut_by_the_edge_is_flagged():
    assert CUT_OFF in analyse(Picture(with_leaf(paper(), (520, 200))), Recipe()).leaves[0].flags
    assert not any(leaf.flags for leaf in analyse(TWO, Recipe()).leaves)


EVERYTHING = Recipe(
    "region-growing",
    (("tolerance", 12),),
    corrections=(Erase((LARGE,), 9), Grab((170, 240, 260, 120), ((SMALL,),)), Join(LARGE, SMALL)),
    stalks=(StalkChoice(LARGE, None),),
    calibration=KnownRectangle(((0, 0), (590, 9), (599, 399), (5, 390)), 100, 150),
)


def test_an_earlier_analysis_changes_only_the_time_taken():
    earlier = None
    for count in (1, 2, 3, 1, 0):
        recipe = replace(EVERYTHING, corrections=EVERYTHING.corrections[:count])
        earlier, fresh = analyse(TWO, recipe, earlier), analyse(TWO, recipe)
        assert [x.measurements for x in earlier.leaves] == [x.measurements for x in fresh.leaves]


def test_a_recipe_survives_storage():
    assert recipe_from(json.loads(json.dumps(recipe_record(EVERYTHING)))) == EVERYTHING
