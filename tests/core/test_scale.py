from itertools import permutations

import cv2
import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.core.scale import Dpi, KnownLine, KnownRectangle, scale_of
from leafgui.core.work.recipe import Recipe
from tests.drawings import paper, with_ellipse

PHOTO = Picture(np.zeros((600, 800, 3), np.uint8))


def test_only_a_scanners_tag_is_believed_unasked():
    assert scale_of(Picture(paper(), ResolutionTag(254, False)), None) is None
    scanned = Picture(paper(), ResolutionTag(254, True))
    assert scale_of(scanned, None).mm_per_px == pytest.approx(0.1)
    assert scale_of(scanned, Dpi(127)).mm_per_px == pytest.approx(0.2)


def test_a_line_gives_its_length():
    assert KnownLine((0, 0), (300, 400), 50).scale().mm_per_px == pytest.approx(0.1)


@pytest.mark.parametrize("order", list(permutations(range(4)))[::5])
def test_four_corners_in_any_order_remove_perspective(order):
    true = np.float32([[0, 0], [600, 0], [600, 400], [0, 400]])
    seen = np.float32([[120, 60], [640, 20], [760, 470], [30, 420]])
    flat = with_ellipse(paper(), (220, 130), (140, 70), 15)
    warp = cv2.getPerspectiveTransform(true, seen)
    photo = cv2.warpPerspective(flat, warp, (800, 500), borderMode=cv2.BORDER_REPLICATE)
    rectangle = KnownRectangle(tuple(map(tuple, seen[list(order)].tolist())), 200, 300)
    (leaf,) = analyse(Picture(photo), Recipe("threshold", calibration=rectangle)).leaves
    fields = leaf.measurements.fields(leaf.pressed.mm_per_px)
    assert fields["area_mm2"] == pytest.approx(np.pi * 70 * 35, rel=0.01)
    assert (fields["length_mm"], fields["width_mm"]) == pytest.approx((140, 70), rel=0.02)


def photographed(width_mm, height_mm, tilt=0, turn=0, lens_mm=28):
    """The corners in `PHOTO` of a rectangle that is turned on its table, and seen at a tilt."""
    flat = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * (width_mm, height_mm, 0) / 2
    tilted, turned = (cv2.Rodrigues(np.radians(axis))[0] for axis in ([tilt, 0, 0], [0, 0, turn]))
    focal_px = lens_mm / 43.3 * 1000
    seen = flat @ (tilted @ turned).T + (30, 10, focal_px * np.hypot(width_mm, height_mm) / 500)
    return tuple(map(tuple, (seen[:, :2] / seen[:, 2:] * focal_px + (400, 300)).tolist()))


@pytest.mark.parametrize("lens_mm", [24, 50, 85])
@pytest.mark.parametrize("turn", [0, 30, 90])
@pytest.mark.parametrize("tilt", [0, 20, 40])
@pytest.mark.parametrize("sides_mm", [(210, 297), (170, 170), (50, 200)])
def test_a_rectangle_fits_its_own_photo(sides_mm, tilt, turn, lens_mm):
    assert KnownRectangle(photographed(*sides_mm, tilt, turn, lens_mm), *sides_mm).fits(PHOTO)


@pytest.mark.parametrize("turn", [0, 30, 90])
@pytest.mark.parametrize("tilt", [0, 5, 12])
def test_a_square_is_no_a4_page_nor_the_reverse(tilt, turn):
    assert not KnownRectangle(photographed(170, 170, tilt, turn), 210, 297).fits(PHOTO)
    assert not KnownRectangle(photographed(210, 297, tilt, turn), 170, 170).fits(PHOTO)


def test_a_stored_rectangle_that_does_not_fit_still_gives_its_scale():
    square = KnownRectangle(((0, 0), (500, 0), (500, 500), (0, 500)), 200, 312.5)
    assert not square.fits(PHOTO)
    assert scale_of(PHOTO, square).mm_per_px == pytest.approx(0.5)


def test_marks_that_give_no_scale_are_refused():
    with pytest.raises(LeafguiError, match="not the corners"):
        KnownRectangle(((0, 0), (100, 0), (0, 100), (20, 20)), 10, 10)
    with pytest.raises(LeafguiError, match="too short"):
        KnownLine((5, 5), (6, 5), 10)
