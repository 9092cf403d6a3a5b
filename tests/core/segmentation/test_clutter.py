"""Which objects are leaves, on drawn pages that the networks have never seen."""

import cv2
import numpy as np
import pytest
from skimage import data as samples

from leafgui.core.analysis import analyse
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from tests.drawings import GREEN, paper, with_ellipse, with_leaf

INK = (25, 25, 30)


def analysed(rgb):
    return analyse(Picture(rgb), Recipe())


def assert_all_leaves(rgb, count):
    found = analysed(rgb)
    assert (len(found.leaves), found.left_out, found.flags) == (count, (), ())


@pytest.mark.parametrize(
    "colour",
    [(90, 40, 95), (125, 150, 165), (178, 184, 182), (205, 180, 120), (160, 30, 35)],
    ids=["purple", "blue-grey", "silver", "straw", "red"],
)
def test_a_leaf_of_any_colour_is_kept_beside_a_green_one(colour):
    rgb = with_leaf(with_leaf(paper(1200, 900), (350, 300)), (800, 600), angle=40, colour=colour)
    assert_all_leaves(rgb, 2)


@pytest.mark.parametrize("width", [25, 60, 100])
def test_cut_strips_of_grass_are_leaves(width):
    rgb = paper(1200, 900)
    for x in range(150, 1000, 200):
        rgb[100:800, x : x + width] = GREEN
    assert_all_leaves(rgb, 5)


@pytest.mark.parametrize("axes", [(40, 40), (110, 110), (110, 104)])
def test_round_leaves_are_leaves(axes):
    rgb = paper(1200, 900)
    for x in (250, 600, 950):
        rgb = with_ellipse(rgb, (x, 450), axes)
    assert_all_leaves(rgb, 3)


def test_small_leaves_are_kept_beside_a_large_one():
    rgb = with_leaf(paper(1200, 900), (450, 450), 760, 480)
    for y, length in ((150, 160), (350, 110), (550, 70), (750, 50)):
        rgb = with_leaf(rgb, (1050, y), length, length // 2, 30)
    assert_all_leaves(rgb, 5)


def test_a_page_of_tiny_leaves_is_kept():
    rgb = paper(1200, 900)
    for number in range(30):
        rgb = with_leaf(
            rgb, (100 + number % 10 * 100, 150 + number // 10 * 120), 24, 12, 20 * number
        )
    assert_all_leaves(rgb, 30)


@pytest.mark.parametrize("body", [(150, 152, 155), (200, 160, 100)], ids=["steel", "wood"])
@pytest.mark.parametrize("leaves", [0, 1])
def test_a_ruler_is_no_leaf(body, leaves):
    rgb = with_leaf(paper(1200, 900), (600, 300)) if leaves else paper(1200, 900)
    rgb[650:740, 150:1000] = body
    rgb[650:680, 160:990][:, np.arange(830) % 12 < 2] = INK
    found = analysed(rgb)
    assert len(found.leaves) == leaves
    assert [(each.reason, each.may_be_leaf) for each in found.left_out] == [("ruler", False)]


def test_a_coin_and_dots_are_no_leaves():
    rgb = with_leaf(paper(1200, 900), (500, 450))
    cv2.circle(rgb, (900, 450), 55, (170, 170, 175), -1)
    for corner in ((100, 100), (1100, 100), (100, 800), (1100, 800)):
        cv2.circle(rgb, corner, 14, INK, -1)
    found = analysed(rgb)
    assert len(found.leaves) == 1
    assert [each.reason for each in found.left_out] == ["scale mark"] * 5


@pytest.mark.parametrize("grain_px", [1, 4, 16])
def test_noise_has_no_leaf(grain_px):
    noise = np.random.default_rng(0).integers(
        0, 256, (480 // grain_px, 640 // grain_px, 3), np.uint8
    )
    assert not analysed(cv2.resize(noise, (640, 480))).leaves


def test_a_coffee_cup_is_no_leaf():
    found = analysed(samples.coffee())
    assert not found.leaves
    assert "no leaf found" in found.flags
