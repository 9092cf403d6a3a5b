from dataclasses import replace

import numpy as np
import pytest

from benchmarks.measuring.staging import Camera, page_with, ruler
from leafgui.core.analysis import analyse
from leafgui.core.calibration.reading import SCALES_DISAGREE, read_scale
from leafgui.core.drawn.pictures import sample_page
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.core.scale import Dpi, KnownLine
from leafgui.core.work.recipe import Recipe
from tests.scenes import soil

ABOVE = Camera(5, roll_deg=23)


def read(page, camera=ABOVE):
    return read_scale(Picture(camera.photo(page)), None)


@pytest.mark.parametrize(
    ("face", "words"),
    [
        ({"kind": "mm"}, "in millimetres"),
        ({"kind": "mm", "ground": 30, "ink": 220}, "in millimetres"),
        ({"kind": "mm", "other_edge": "1/16 inch"}, "ruler"),
        ({"kind": "1/16 inch"}, "sixteenths"),
        ({"kind": "1/8 inch"}, "eighths"),
    ],
)
def test_a_ruler_is_read_and_its_unit_told(face, words):
    scale = read(page_with(ruler(**face))).scale
    assert words in scale.source
    assert scale.mm_per_px == pytest.approx(0.2, rel=0.002)
    assert scale.straighten is None


def test_half_millimetres_are_not_taken_for_whole_ones():
    scale = read(page_with(ruler("half mm"), (130, 100)), Camera(8, roll_deg=5)).scale
    assert scale.mm_per_px == pytest.approx(1 / 8, rel=0.002)


@pytest.mark.parametrize("bearing_deg", [0, 50, 90, 200])
def test_a_tilt_is_undone_far_from_the_ruler(bearing_deg):
    page, camera = page_with(ruler("mm")), Camera(5, 14, bearing_deg, 10)
    assert abs(camera.error(page, read(page, camera).scale)) < 0.01


def test_a_steep_view_that_the_ruler_cannot_measure_gives_no_scale():
    assert read(page_with(ruler("mm"), (130, 110)), Camera(5, 40)).scale is None


def test_a_short_ruler_tells_its_own_uneven_print_from_a_tilt():
    face, size = ruler("mm", 50, ground=200), (1800, 1400)
    across = np.linspace(0, 1, face.shape[1])
    uneven = face[
        :, np.rint((across + 0.03 * across * (1 - across)) * (len(across) - 1)).astype(int)
    ]
    scale = read(page_with(uneven), Camera(5, size=size)).scale
    assert scale.mm_per_px == pytest.approx(0.2, rel=0.01)
    page, camera = page_with(face), Camera(5, 15, 90, size=size)
    assert abs(camera.error(page, read(page, camera).scale, (70, 100))) < 0.02


@pytest.mark.parametrize("kind", ["1/10 inch", "2 mm", "comb"])
def test_ticks_that_could_be_mistaken_give_no_scale(kind):
    assert read(page_with(ruler(kind))).scale is None


def test_squared_paper_soil_and_leaves_give_no_scale():
    squared = np.full((1500, 1500), 240, np.uint8)
    for step, grey in ((10, 170), (50, 110), (100, 40)):
        squared[::step] = squared[:, ::step] = grey
    assert read(page_with(squared, (130, 100))).scale is None
    for rgb in (soil(), sample_page().rgb):
        assert read_scale(Picture(rgb), None).scale is None


def test_two_rulers_that_disagree_give_a_flag_and_no_scale():
    page = np.minimum(page_with(ruler("mm")), page_with(ruler("mm")[:, ::-1], (130, 60)))
    page[:1000, :2340] = page[:1000, np.rint(np.arange(2340) / 0.9).astype(int)]
    reading = read(page)
    assert (reading.scale, reading.flags) == (None, (SCALES_DISAGREE,))


def test_a_tag_and_the_user_overrule_a_ruler_and_are_checked_by_it():
    picture = Picture(ABOVE.photo(page_with(ruler("mm"))))
    scanned = replace(picture, tag=ResolutionTag(150, from_scanner=True))
    analysis = analyse(scanned, Recipe())
    assert analysis.scale.source == "150 dpi from the file"
    assert SCALES_DISAGREE in analysis.flags
    assert read_scale(scanned, Dpi(127)).flags == ()
    assert read_scale(picture, Dpi(254)).flags == (SCALES_DISAGREE,)
    drawn = read_scale(picture, KnownLine((0, 0), (100, 0), 50))
    assert (drawn.scale.mm_per_px, drawn.flags) == (0.5, ())
