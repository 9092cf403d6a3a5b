"""Finding objects that need not be leaves."""

import cv2
import numpy as np
import pytest

from leafgui.core.corrections.picking import Remove
from leafgui.core.geometry.region import Region
from leafgui.core.keywords.regions import analyse_objects
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe

SIZE = (240, 400)
GRAIN = 1 + 0.08 * np.sin(np.arange(SIZE[0]) / 4)[:, None, None]


def ground(colour):
    return np.broadcast_to(colour, (*SIZE, 3)) + np.random.default_rng(0).normal(0, 1, (*SIZE, 3))


def disc(x, radius=50):
    return cv2.circle(np.zeros(SIZE, np.uint8), (x, 120), radius, 1, -1) > 0


def picture(rgb):
    return Picture(rgb.clip(0, 255).astype(np.uint8))


def overlaps(rgb, *masks, method="auto"):
    found = analyse_objects(picture(rgb), Recipe(method)).leaves
    return [each.tissue.iou(Region(mask)) for each, mask in zip(found, masks, strict=True)]


@pytest.mark.parametrize("colour", [250, 128, 10, GRAIN * (176, 128, 82)], ids="wgbo")
def test_a_piebald_object_and_a_ring_are_whole_on_any_ground(colour):
    rgb, ring = ground(colour), disc(300) & ~disc(300, 25)
    rgb[disc(100)], rgb[ring] = (50, 45, 60), (40, 70, 190)
    rgb[100:140][disc(100)[100:140]] = 215
    assert min(overlaps(rgb, disc(100), ring)) > 0.95


def test_a_soft_shadow_is_left_out_and_a_grey_object_is_not():
    rgb = ground(240) * (1 - 0.25 * cv2.GaussianBlur(disc(125) * 1.0, (0, 0), 10))[..., None]
    rgb[disc(100)], rgb[disc(300, 40)] = (190, 40, 40), 195
    assert min(overlaps(rgb, disc(100), disc(300, 40))) > 0.93


def test_a_table_before_a_wall_is_no_object():
    rgb = ground((60, 65, 140))
    rgb[150:], rgb[disc(200)] = (110, 135, 215), (200, 60, 30)
    assert min(overlaps(rgb, disc(200))) > 0.95


@pytest.mark.parametrize("method", ["auto", "threshold", "region-growing"])
def test_no_rule_for_leaves_parts_trims_or_drops_an_object(method):
    rgb, pair, stalked = ground(250), disc(70) | disc(160), disc(280, 40)
    stalked[118:123, 280:380] = True
    rgb[pair | stalked] = (50, 130, 50)
    assert min(overlaps(rgb, pair, stalked, method=method)) > 0.97


def test_a_correction_is_made_and_taken_back():
    rgb = ground(250)
    rgb[disc(100) | disc(300)] = 60
    removed = analyse_objects(picture(rgb), Recipe(corrections=(Remove((100, 120)),)))
    assert len(removed.leaves) == 1
    assert len(analyse_objects(picture(rgb), Recipe(), removed).leaves) == 2


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), SIZE])
def test_a_blank_picture_has_none(shape):
    assert analyse_objects(picture(np.full((*shape, 3), 200)), Recipe()).leaves == ()
