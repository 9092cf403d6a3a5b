from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.corrections.finding import Grab
from leafgui.core.corrections.picking import Remove, TakeIn
from leafgui.core.geometry.region import Region
from leafgui.core.scale import Dpi
from leafgui.core.work.orientation import ORIENTATIONS, Frame, turned
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, Work, carried_over
from leafgui.storage.images.pixels import upright

OAK, ASH = Label((1, 1), "Oak"), Label((20, 1), "Ash")


def test_two_sets_of_changes_are_both_kept():
    theirs = Work(Recipe(corrections=(Remove((5, 5)),), calibration=Dpi(100)), (OAK,), (), (OAK,))
    ours = Work(Recipe(corrections=(TakeIn((9, 9)),)), (ASH,), (), (ASH,))
    both = carried_over(theirs, Work(), ours)
    assert both.recipe == replace(theirs.recipe, corrections=(Remove((5, 5)), TakeIn((9, 9))))
    assert both.names == both.keywords == (OAK, ASH)
    assert carried_over(both, Work(), ours) == both
    assert carried_over(both, ours, Work(), yielding=True) == theirs


def test_the_later_name_for_a_leaf_wins_wherever_it_is_pinned():
    leaf, elm = Region(np.ones((9, 9), bool), 0, 0), Label((4, 4), "Elm")
    assert carried_over(Work(names=(OAK, ASH)), Work(), Work(names=(elm,)), [leaf]).names == (
        ASH,
        elm,
    )


def test_an_undo_yields_to_a_later_decision():
    first, second, third = (
        Work(Recipe(calibration=Dpi(dpi)), (Label((1, 1), str(dpi)),)) for dpi in (1, 2, 3)
    )
    assert carried_over(third, second, first, yielding=True) == third


def test_settings_never_reach_another_method():
    growing = Recipe("region-growing")
    tuned = growing.with_setting("tolerance", 12)
    assert carried_over(Work(Recipe("threshold")), Work(growing), Work(tuned)).recipe == tuned
    other = growing.with_setting("channels", "colour")
    merged = carried_over(Work(other), Work(growing), Work(tuned)).recipe
    assert dict(merged.settings) == {"channels": "colour", "tolerance": 12}


@pytest.mark.parametrize("old", ORIENTATIONS)
@pytest.mark.parametrize("new", ORIENTATIONS)
def test_points_and_boxes_turn_as_the_pixels_do(old, new):
    stored = np.zeros((7, 12), np.uint8)
    stored[1:3, 2:6], stored[5, 9] = 1, 2

    def seen(orientation):
        image = upright(stored.copy(), orientation)
        box = np.argwhere(image == 1)[:, ::-1]
        grab = Grab((*box.min(axis=0).tolist(), *(np.ptp(box, axis=0) + 1).tolist()))
        point = tuple(np.argwhere(image == 2)[0, ::-1].tolist())
        work = Work(Recipe(corrections=(grab,), calibration=Dpi(9)), (Label(point, "Oak"),))
        return work, Frame(*image.shape[::-1], orientation)

    assert turned(seen(old)[0], old, seen(new)[1]) == seen(new)[0]
