import cv2
import numpy as np
import pytest

from benchmarks.measuring.staging import Camera
from leafgui.core.analysis import analyse
from leafgui.core.calibration.reading import NO_DOTS, NO_OBJECT, read_scale
from leafgui.core.picture import Picture
from leafgui.core.scale import DotSquare, KnownArea
from leafgui.core.work.recipe import Recipe
from tests.core.calibration.pages import LEAF_MM2, dotted_page

SQUARE = ((50, 30), (200, 30), (200, 180), (50, 180))
ABOVE = Camera(4, roll_deg=12, size=(1200, 1000))


@pytest.mark.parametrize("tilt_deg", [0, 25])
def test_four_dots_give_true_areas_despite_a_stray_one(tilt_deg):
    photo = Camera(4, tilt_deg, 40, 12, size=(1200, 1000)).photo(dotted_page([*SQUARE, (80, 60)]))
    (leaf,) = analyse(Picture(photo), Recipe(calibration=DotSquare(150))).leaves
    area = leaf.measurements.fields(leaf.pressed.mm_per_px)["area_mm2"]
    assert area == pytest.approx(LEAF_MM2, rel=0.015)


@pytest.mark.parametrize(
    "dots",
    [SQUARE[:3], (*SQUARE[:2], (200, 140), (50, 140)), (*SQUARE, (206, 186), (44, 186))],
    ids=["three", "oblong", "two squares"],
)
def test_doubtful_dots_give_a_flag_and_no_scale(dots):
    reading = read_scale(Picture(ABOVE.photo(dotted_page(dots))), DotSquare(150))
    assert (reading.scale, reading.flags) == (None, (NO_DOTS,))


def test_dust_neither_hides_the_dots_nor_stands_in_for_them():
    dust = [(x, y) for x in (20, 80, 170, 230) for y in (15, 75, 165)]
    for dots in (SQUARE, ()):
        page = dotted_page(dots)
        for x, y in dust:
            cv2.circle(page, (10 * x, 10 * y), 7, (20, 20, 20), -1)
        scale = read_scale(Picture(ABOVE.photo(page)), DotSquare(150)).scale
        assert (scale and round(scale.mm_per_px, 2)) == (0.25 if dots else None)


@pytest.mark.parametrize("shape", ["square", "disc"])
def test_an_object_in_a_leafs_colour_gives_the_scale_and_is_no_leaf(shape):
    page, green = dotted_page(()), (60, 130, 50)
    if shape == "square":
        page[300:600, 400:700] = green
    else:
        cv2.circle(page, (550, 450), round(np.sqrt(90_000 / np.pi)), green, -1)
    analysis = analyse(Picture(ABOVE.photo(page)), Recipe(calibration=KnownArea(900)))
    assert analysis.scale.mm_per_px == pytest.approx(0.25, rel=0.01)
    assert len(analysis.leaves) == 1
    assert [each.reason for each in analysis.left_out] == ["scale mark"]


@pytest.mark.parametrize("count", [0, 2])
def test_no_object_or_several_give_a_flag_and_no_scale(count):
    page = dotted_page(())
    for left in (400, 1800)[:count]:
        page[300:600, left : left + 300] = 20
    reading = read_scale(Picture(ABOVE.photo(page)), KnownArea(900))
    assert (reading.scale, reading.flags) == (None, (NO_OBJECT,))
