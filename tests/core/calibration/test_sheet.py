from functools import cache

import numpy as np
import pytest

from benchmarks.measuring.staging import Camera, sheet_page
from leafgui.core.analysis import analyse
from leafgui.core.calibration.codes import codes_on
from leafgui.core.calibration.reading import OFF_THE_FIELD, SCALES_DISAGREE, SHEET_UNREAD
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.core.scale import Dpi
from leafgui.core.work.recipe import Recipe
from tests.core.calibration.pages import LEAF_MM2, with_leaf

TABLE = (70, 110, 50)
blank = cache(sheet_page)


def photo(page, tilt_deg=0, roll_deg=0):
    return Camera(4.5, tilt_deg, 60, roll_deg, size=(1500, 2000)).photo(page, TABLE)


@pytest.mark.parametrize(("paper", "tilt_deg", "roll_deg"), [("a4", 0, 180), ("letter", 35, 5)])
def test_a_photo_is_measured_with_no_setting(paper, tilt_deg, roll_deg):
    picture = Picture(photo(with_leaf(blank(paper, "Plot 7/é")), tilt_deg, roll_deg))
    analysis = analyse(picture, Recipe())
    (leaf,) = analysis.leaves
    area = leaf.measurements.fields(leaf.pressed.mm_per_px)["area_mm2"]
    assert area == pytest.approx(LEAF_MM2, rel=0.01)
    assert (analysis.flags, analysis.left_out, leaf.flags) == ((), (), ())
    assert codes_on(picture) == ("Plot 7/é",)


def test_nothing_printed_is_a_leaf():
    assert analyse(Picture(photo(blank("a4", "Plot 7/é"), 20)), Recipe()).leaves == ()


def test_a_leaf_that_strays_from_the_blank_part_is_flagged():
    (leaf,) = analyse(Picture(photo(with_leaf(blank(), (80, 15)))), Recipe()).leaves
    assert OFF_THE_FIELD in leaf.flags


@pytest.mark.parametrize(("hidden", "has_scale"), [(1, True), (2, False)])
def test_three_markers_are_enough(hidden, has_scale):
    page = with_leaf(blank())
    page[:300, : 1100 * hidden] = 255
    analysis = analyse(Picture(photo(page, 15)), Recipe())
    assert (analysis.scale is not None) == has_scale == (SHEET_UNREAD not in analysis.flags)


def test_a_sheet_that_does_not_lie_flat_gives_no_scale():
    page = with_leaf(blank())
    rows = np.linspace(-1, 1, len(page))
    curled = page[
        np.rint((np.arcsin(0.85 * rows) / np.arcsin(0.85) + 1) / 2 * (len(page) - 1)).astype(int)
    ]
    analysis = analyse(Picture(photo(curled)), Recipe())
    assert analysis.scale is None
    assert SHEET_UNREAD in analysis.flags
    typed = analyse(Picture(photo(curled)), Recipe(calibration=Dpi(100)))
    assert SHEET_UNREAD in typed.flags


def test_a_scanner_shows_up_a_printer_that_shrank_the_sheet():
    scan = Picture(photo(with_leaf(blank())), ResolutionTag(4.5 * 25.4 / 0.94, from_scanner=True))
    assert analyse(scan, Recipe()).flags == (SCALES_DISAGREE,)
