"""Which pixels belong to an object, whatever it is then taken for."""

import cv2
import numpy as np
import pytest

from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import segment
from leafgui.core.segmentation.edges import refined
from leafgui.core.segmentation.fringes import DOUBTFUL_OUTLINE
from leafgui.core.segmentation.working_copy import CrowdedPageError, objects_in
from tests.drawings import GREEN, paper, with_leaf

WHITE, GREY, INK = (245, 245, 240), (165, 165, 162), (25, 25, 30)
SIZE, CENTRE = (1200, 900), (600, 430)


def blade(centre=CENTRE, length=640, width=300, angle=30):
    return (with_leaf(paper(*SIZE), centre, length, width, angle) == GREEN).all(axis=2)


def photo(ground, *layers):
    rgb = paper(*SIZE, ground)
    for mask, colour in layers:
        rgb[mask] = colour
    grain = np.random.default_rng(0).normal(0, 2, rgb.shape)
    return np.clip(cv2.GaussianBlur(rgb, (0, 0), 1) + grain, 0, 255).astype(np.uint8)


def objects(rgb):
    regions, residual = objects_in(Picture(rgb))
    return [refined(region, residual.rgb, rgb) for region in regions]


def iou_at_centre(rgb, truth):
    (found,) = (region for region in objects(rgb) if region.contains(CENTRE))
    mask = found.within((0, 0, *SIZE))
    return (mask & truth).sum() / (mask | truth).sum()


def inner(mask, depth_px):
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5) > depth_px


@pytest.mark.parametrize("depth_px", [10, 40])
@pytest.mark.parametrize(
    ("margin", "ground"),
    [((235, 230, 190), WHITE), ((236, 234, 208), WHITE), ((130, 105, 80), GREY)],
)
def test_a_pale_or_scorched_margin_is_leaf(margin, ground, depth_px):
    leaf = blade()
    assert iou_at_centre(photo(ground, (leaf, margin), (inner(leaf, depth_px), GREEN)), leaf) > 0.97


def test_a_cream_centre_is_no_hole():
    leaf = blade()
    rgb = photo(WHITE, (leaf, GREEN), (inner(leaf, 60), (238, 236, 212)))
    assert iou_at_centre(rgb, leaf) > 0.98


@pytest.mark.parametrize(("colour", "ground"), [((130, 105, 80), GREY), ((190, 165, 130), WHITE)])
def test_lesions_at_the_edge_are_leaf(colour, ground):
    leaf = blade(angle=0)
    spots = np.zeros(leaf.shape, np.uint8)
    for centre in ((520, 290), (680, 560), (900, 430)):
        cv2.circle(spots, centre, 70, (1,), -1)
    assert iou_at_centre(photo(ground, (leaf, GREEN), (leaf & (spots > 0), colour)), leaf) > 0.98


@pytest.mark.parametrize("colour", [(120, 90, 60), (205, 185, 135), (110, 100, 85)])
@pytest.mark.parametrize("dead", [np.s_[:, 720:], np.s_[:, 600:], np.s_[430:]])
def test_a_dead_tip_or_half_is_no_shadow(colour, dead):
    leaf = blade(angle=0)
    part = np.zeros_like(leaf)
    part[dead] = leaf[dead]
    assert iou_at_centre(photo(WHITE, (leaf, GREEN), (part, colour)), leaf) > 0.97


@pytest.mark.parametrize("colour", [(225, 205, 150), (232, 224, 195)])
def test_a_straw_blade_keeps_its_area(colour):
    leaf = blade(length=900, width=50)
    assert iou_at_centre(photo(WHITE, (leaf, colour)), leaf) > 0.97


@pytest.mark.parametrize("shift", [(-20, 60), (50, 45), (15, -30)])
@pytest.mark.parametrize("shade", [(120, 95, 70), (95, 70, 45), (165, 140, 110), (85, 95, 110)])
def test_a_hard_shadow_is_shed(shade, shift):
    leaf = blade()
    rgb = photo((235, 230, 220), (blade(tuple(np.add(CENTRE, shift))), shade), (leaf, GREEN))
    assert iou_at_centre(rgb, leaf) > 0.97


@pytest.mark.parametrize("body", [WHITE, (228, 230, 228), (150, 152, 155)])
@pytest.mark.parametrize("top", [570, 540])
def test_a_ruler_does_not_join_the_leaf_that_touches_it(body, top):
    rgb = paper(*SIZE, WHITE)
    cv2.rectangle(rgb, (150, top), (1050, top + 110), body, -1)
    cv2.rectangle(rgb, (150, top), (1050, top + 110), (140, 140, 140), 3)
    for number, x in enumerate(range(170, 1040, 9)):
        cv2.line(rgb, (x, top), (x, top + (20 if number % 5 else 36)), INK, 2)
    leaf = blade(angle=0)
    rgb[leaf] = GREEN
    (found,) = (region for region in objects(rgb) if region.contains(CENTRE))
    assert found.area_px == pytest.approx(leaf.sum(), rel=0.01)
    assert found.bbox[2] < 660


def test_a_grey_axis_holds_where_it_meets_dark_leaflets():
    rgb = cv2.line(paper(560, 400), (40, 200), (480, 200), (190, 185, 180), 2)
    for x in range(140, 500, 80):
        cv2.ellipse(rgb, (x, 200), (14, 110), 0, 0, 360, (30, 80, 25), -1)
    (leaf,) = objects(cv2.GaussianBlur(rgb, (0, 0), 0.7))
    assert leaf.contains((50, 200))
    assert leaf.contains((460, 120))


def test_leaves_that_only_lie_close_stay_apart():
    rgb = photo(WHITE, (blade((600, 275), angle=0), GREEN), (blade((600, 585), angle=0), GREEN))
    assert len(objects(rgb)) == 2


def seedlings(columns, rows, pitch_px, size=None):
    """A page of leaves two thirds as long as their pitch, and their total area."""
    mask = np.zeros(size or (rows * pitch_px, columns * pitch_px), np.uint8)
    for number in range(columns * rows):
        centre = [pitch_px * place + pitch_px // 2 for place in divmod(number, rows)]
        cv2.ellipse(mask, centre, (pitch_px // 3, pitch_px // 6), 37 * number, 0, 360, (1,), -1)
    return np.array([WHITE, GREEN], np.uint8)[mask], int(mask.sum())


@pytest.mark.parametrize(
    "layout", [(1, 1, 30, (2000, 1500)), (6, 4, 30, (2000, 1500)), (25, 24, 60), (40, 30, 30)]
)
def test_tiny_and_crowded_leaves_are_all_found_and_measured(layout):
    rgb, area_px = seedlings(*layout)
    found = objects(rgb)
    assert len(found) == layout[0] * layout[1]
    assert sum(region.area_px for region in found) == pytest.approx(area_px, rel=0.02)


def test_tiny_leaves_are_found_beside_a_large_one():
    rgb, _ = seedlings(8, 1, 36, (2400, 1800))
    assert len(objects(with_leaf(rgb, (900, 1300), 1400, 700))) == 9


def test_a_page_of_too_many_leaves_is_refused():
    with pytest.raises(CrowdedPageError, match=r"5,100 leaves.*at most 5,000"):
        segment(Picture(seedlings(75, 68, 30)[0]))


def test_an_outline_that_follows_no_edge_is_doubted():
    leaf = blade(angle=0)
    sharp = photo(WHITE, (leaf, GREEN))
    faded = sharp.copy()
    faded[430:] = cv2.GaussianBlur(sharp, (0, 0), 18)[430:]
    assert not segment(Picture(sharp)).doubts
    assert list(segment(Picture(faded)).doubts.values()) == [(DOUBTFUL_OUTLINE,)]
