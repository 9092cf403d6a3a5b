from itertools import permutations

import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.errors import LeafguiError
from leafgui.core.picture import Picture, ResolutionTag
from leafgui.core.recipe import Recipe
from leafgui.core.scale import Dpi, KnownLine, KnownRectangle, scale_of
from tests.drawings import paper, with_ellipse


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


def test_marks_that_give_no_scale_are_refused():
    with pytest.raises(LeafguiError, match="not the corners"):
        KnownRectangle(((0, 0), (100, 0), (0, 100), (20, 20)), 10, 10)
    with pytest.raises(LeafguiError, match="too short"):
        KnownLine((5, 5), (6, 5), 10)
