import tracemalloc

import cv2
import numpy as np
import pytest

from leafgui.core.drawn.pictures import leaf_picture, sample_page
from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import segment
from leafgui.core.work.recipe import DEFAULT_METHOD
from tests.drawings import GREEN, KINDS, paper, with_ellipse, with_leaf

WHITE, BLACK, INK = (245, 245, 240), (0, 0, 0), (25, 25, 30)
YELLOW, BROWN, PINK = (215, 195, 60), (120, 75, 35), (240, 100, 150)


def found(rgb):
    return segment(Picture(rgb))


def only_leaf(rgb):
    (leaf,) = found(rgb).leaves
    return leaf.within((0, 0, *rgb.shape[1::-1]))


def iou(first, second):
    return (first & second).sum() / (first | second).sum()


def painted(rgb, colour=GREEN):
    return (rgb == colour).all(axis=2)


def photographed(rgb, seed=0):
    """Under light that falls by a third across the page, with grain."""
    light = np.linspace(1, 0.67, rgb.shape[1])[:, None]
    grain = np.random.default_rng(seed).normal(0, 2, rgb.shape)
    return np.clip(rgb * light + grain, 0, 255).astype(np.uint8)


def reasons_at(segmentation, point):
    return [each.reason for each in segmentation.rejects if each.region.filled().contains(point)]


def test_it_is_the_default():
    assert DEFAULT_METHOD == "auto"


@pytest.mark.parametrize(
    ("leaf", "ground"),
    [
        *[(colour, WHITE) for colour in (GREEN, YELLOW, BROWN, INK)],
        *[(GREEN, colour) for colour in (PINK, (60, 150, 220), INK, (128, 128, 128))],
        ((255, 255, 255), BLACK),
    ],
)
def test_any_leaf_on_any_ground_under_uneven_light(leaf, ground):
    rgb = with_leaf(paper(colour=ground), angle=25, colour=leaf)
    assert iou(only_leaf(photographed(rgb)), painted(rgb, leaf)) > 0.98


@pytest.mark.parametrize("size", [(600, 400), (1, 1), (2, 900), (900, 3), (9, 9)])
def test_a_blank_page_has_no_leaves(size):
    assert not found(photographed(paper(*size))).leaves


@pytest.mark.parametrize("seed", range(6))
def test_noise_of_any_size_is_survived(seed):
    rng = np.random.default_rng(seed)
    rgb = rng.integers(0, 256, (*rng.integers(1, 4 ** (seed // 2 + 2), 2), 3), np.uint8)
    assert all(each.reason and each.region.area_px for each in found(rgb).rejects)


def test_an_ellipse_has_its_area():
    assert only_leaf(with_ellipse(paper())).sum() == pytest.approx(np.pi * 150 * 70, rel=0.005)


@pytest.mark.parametrize("colour", [(255, 255, 255), GREEN])
@pytest.mark.parametrize("axes", [(300, 200), (310, 205)])
def test_a_leaf_may_fill_the_frame(axes, colour):
    ground = WHITE if colour == GREEN else BLACK
    rgb = with_ellipse(paper(colour=ground), axes=axes, angle=0, colour=colour)
    assert iou(only_leaf(rgb), painted(rgb, colour)) > 0.99


@pytest.mark.parametrize(("sheet", "table"), [(WHITE, (40, 30, 25)), ((60, 120, 210), WHITE)])
def test_paper_on_a_table(sheet, table):
    rgb = paper(800, 600, table)
    cv2.fillPoly(rgb, [np.array([(150, 110), (640, 90), (670, 500), (130, 480)])], sheet)
    rgb = with_leaf(rgb, (400, 300))
    assert iou(only_leaf(photographed(rgb)), painted(rgb)) > 0.98


def test_a_large_label_on_dark_cloth_is_not_taken_for_the_paper():
    rgb = with_leaf(paper(800, 600, INK), (250, 300))
    rgb[150:450, 500:750] = WHITE
    cv2.putText(rgb, "A 7", (540, 320), cv2.FONT_HERSHEY_SIMPLEX, 3, INK, 6)
    assert iou(only_leaf(rgb), painted(rgb)) > 0.98


def test_a_shadow_is_left_out():
    shade = painted(with_leaf(paper(), (315, 225))).astype(np.float32)
    rgb = paper() * (1 - 0.45 * cv2.GaussianBlur(shade, (0, 0), 5))[..., None]
    rgb = with_leaf(rgb.astype(np.uint8))
    assert iou(only_leaf(rgb), painted(rgb)) > 0.98


def test_holes_stay_but_glare_and_veins_do_not():
    rgb = with_leaf(paper())
    cv2.circle(rgb, (250, 180), 12, WHITE, -1)
    cv2.circle(rgb, (340, 180), 12, (170, 185, 170), -1)
    cv2.line(rgb, (180, 200), (420, 200), (190, 210, 150), 3)
    assert iou(only_leaf(rgb), ~painted(rgb, WHITE)) > 0.995


def test_a_thin_pale_axis_holds_a_compound_leaf_together():
    rgb = cv2.line(paper(1800, 1200), (200, 600), (1500, 600), (190, 200, 140), 4)
    for x in (600, 1000, 1400):
        for y in (405, 795):
            rgb = with_leaf(rgb, (x, y), 400, 160, 90)
    leaf = only_leaf(rgb)
    assert leaf[600, 220]
    assert iou(leaf, ~painted(rgb, WHITE)) > 0.98


def test_teeth_finer_than_the_working_copy_survive_in_little_memory():
    turn = np.linspace(0, 2 * np.pi, 1200, endpoint=False)
    radius = 1 + 0.004 * (np.arange(1200) % 4 < 2)
    points = np.column_stack([1100 * radius * np.cos(turn), 1600 * radius * np.sin(turn)])
    rgb = cv2.fillPoly(
        paper(2480, 3508), [np.rint(np.add(points, (1240, 1754))).astype(int)], GREEN
    )
    tracemalloc.start()
    leaf = only_leaf(rgb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (leaf != painted(rgb)).sum() < 500
    assert peak < 6 * leaf.size


def test_clutter_is_left_out_and_named():
    rgb = with_leaf(with_leaf(paper(1200, 900), (350, 400)), (400, 620), colour=BROWN)
    rgb[810:, 100:900] = 190
    rgb[810:850, 110:890][:, np.arange(780) % 14 < 3] = INK
    patches = [(200, 30, 30), (230, 220, 30), (30, 160, 60), (30, 180, 210), (40, 50, 190), PINK]
    for row, colour in enumerate(patches):
        rgb[150 + 80 * row : 230 + 80 * row, 1080:] = colour
    rgb[450:570, 750:870] = GREEN
    cv2.circle(rgb, (800, 280), 14, INK, -1)
    cv2.putText(rgb, "Plot 42", (150, 120), cv2.FONT_HERSHEY_SIMPLEX, 2, INK, 4)
    result = found(rgb)
    assert len(result.leaves) == 2
    assert reasons_at(result, (500, 880)) == ["ruler"]
    assert reasons_at(result, (1150, 400)) == ["colour card"]
    assert reasons_at(result, (800, 500)) == reasons_at(result, (800, 280)) == ["scale mark"]
    assert [each.reason for each in result.rejects].count("label") == 1


def test_a_leaf_is_freed_from_the_border_that_it_touches():
    rgb = paper()
    rgb[:, 560:] = INK
    rgb = with_leaf(rgb, (420, 200))
    assert iou(only_leaf(rgb), painted(rgb)) > 0.97


@pytest.mark.parametrize("kind", KINDS)
def test_drawn_leaves_are_leaves(kind):
    assert len(found(leaf_picture(kind, 1, 240)).leaves) == 1


def test_the_sample_page_has_six_leaves():
    assert len(segment(sample_page()).leaves) == 6
