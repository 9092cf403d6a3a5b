import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.drawing import Cut, Erase
from leafgui.core.corrections.picking import Join, Remove, Split
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.automatic import find_whole_objects
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.touching.parting import PARTLY_HIDDEN, SHOOT, TOUCHING, parted
from leafgui.core.work.recipe import Recipe
from leafgui.core.work.work import Label, texts_of
from leafgui.storage.work.recipes import recipe_from, recipe_record
from tests.drawings import GREEN, paper, with_leaf

PALER = (75, 135, 50)
BLANK = paper(1000, 700)
LEFT, RIGHT = (300, 300), (428, 320)


def leaf(centre, angle=90, stalk_px=0, length=300, width=130):
    """Its mask. The stalk leaves the end from which `angle` points."""
    rgb = with_leaf(BLANK, centre, length, width, angle)
    if stalk_px:
        end = complex(*centre) - (length / 2 + stalk_px) * np.exp(1j * np.radians(angle))
        cv2.line(rgb, centre, (round(end.real), round(end.imag)), GREEN, 6)
    return (rgb == GREEN).all(axis=2)


def page(*masks, colours=(GREEN,)):
    rgb = BLANK.copy()
    for number, mask in enumerate(masks):
        rgb[mask] = colours[number % len(colours)]
    return Picture(rgb)


def leaves_of(picture, *corrections, method="auto"):
    return analyse(picture, Recipe(method, corrections=corrections)).leaves


def likeness(found, mask):
    tissue = found.tissue.within((0, 0, *mask.shape[::-1]))
    return (tissue & mask).sum() / (tissue | mask).sum()


PAIR = leaf(LEFT), leaf(RIGHT)
HEAPS = {
    "blade against blade": PAIR,
    "tip against blade": (leaf(LEFT), leaf((505, 280), 180)),
    "stalk against blade": (leaf(LEFT, stalk_px=80), leaf((590, 280), 0, 80)),
    "stalk against stalk": (leaf((260, 300), 180, 100), leaf((670, 160), -35, 100)),
    "a chain of five": tuple(leaf((200 + 125 * n, 320 + 25 * (n % 2))) for n in range(5)),
    "a ring of three": (leaf((487, 410)), leaf((305, 395), 210), leaf((408, 245), 330)),
    "small against large": (leaf(LEFT), leaf((392, 290), length=130, width=60)),
}


@pytest.mark.parametrize("masks", HEAPS.values(), ids=HEAPS)
def test_touching_leaves_are_parted_and_lose_no_pixel(masks):
    picture = page(*masks)
    (whole,) = find_whole_objects(picture).leaves
    found = leaves_of(picture)
    assert len(found) == len(masks)
    assert all(max(likeness(each, mask) for each in found) > 0.93 for mask in masks)
    assert sum(each.tissue.area_px for each in found) == whole.area_px


def test_a_stalk_stays_with_its_own_blade():
    found = leaves_of(page(*HEAPS["stalk against blade"]))
    assert [each.measurements.stalk_length_px for each in found] == pytest.approx([88, 88], abs=20)


def test_the_seam_follows_the_upper_leaf_and_the_lower_is_flagged():
    under, over = leaf(LEFT), leaf((400, 315))
    upper, lower = leaves_of(page(under, over, colours=(GREEN, PALER)))
    assert likeness(upper, over) > 0.98
    assert likeness(lower, under & ~over) > 0.98
    assert (upper.flags, lower.flags) == ((), (PARTLY_HIDDEN,))


def test_leaves_that_hide_nothing_are_not_flagged():
    assert not any(each.flags for each in leaves_of(page(*HEAPS["tip against blade"])))


@pytest.mark.parametrize("kind", KINDS)
def test_lobed_and_compound_leaves_stay_whole(kind):
    (found,) = leaves_of(Picture(leaf_picture(kind, seed=3)))
    assert not found.flags


@pytest.mark.parametrize("seed", range(4))
def test_a_leaf_eaten_nearly_across_stays_whole(seed):
    rng = np.random.default_rng(seed)
    mask = leaf(LEFT, length=400, width=200).astype(np.uint8)
    for x in (215, 275, 345):
        cv2.ellipse(mask, (x, int(rng.integers(285, 315))), (26, 13), 0, 0, 360, 0, -1)
    assert len(leaves_of(page(mask > 0))) == 1


@pytest.mark.parametrize("row", [230, 270, 300, 350])
@pytest.mark.parametrize("radii", [(46, 40), (48, 25), (30, 45)])
def test_a_lone_leaf_with_a_large_hole_is_not_said_to_touch_another(row, radii):
    mask = leaf(LEFT).astype(np.uint8)
    cv2.ellipse(mask, (300, row), radii, 0, 0, 360, 0, -1)
    (found,) = leaves_of(page(mask > 0))
    assert TOUCHING not in found.flags


def test_leaves_with_holes_that_touch_are_still_parted_or_flagged():
    masks = [mask.astype(np.uint8) for mask in PAIR]
    for mask, centre in zip(masks, (LEFT, RIGHT), strict=True):
        cv2.circle(mask, centre, 40, 0, -1)
    found = leaves_of(page(*(mask > 0 for mask in masks)))
    assert len(found) == 2 or TOUCHING in found[0].flags


def test_join_undoes_a_cut_exactly():
    picture = page(*PAIR)
    (whole,) = find_whole_objects(picture).leaves
    (joined,) = leaves_of(picture, Join(LEFT, RIGHT))
    assert joined.tissue.bbox == whole.bbox
    assert np.array_equal(joined.tissue.mask, whole.mask)
    assert not joined.flags


@pytest.mark.parametrize("x", [352, 364, 376])
def test_a_cut_drawn_near_the_seam_moves_it_and_makes_no_third_leaf(x):
    left, right = sorted(
        (each.tissue for each in leaves_of(page(*PAIR), Cut(((x, 100), (x, 500))))),
        key=lambda tissue: tissue.x,
    )
    assert left.contains((x - 4, 295))
    assert right.contains((x + 4, 295))


def test_parting_can_be_turned_off():
    (found,) = analyse(page(*PAIR), Recipe().with_setting("touching", "flag")).leaves
    assert found.flags == (TOUCHING,)


def as_first_released(recipe):
    """Read back from the record of a time when the automatic method had no settings."""
    return recipe_from(recipe_record(recipe) | {"method_version": 1, "settings": {}})


def test_a_correction_from_before_parting_still_acts_on_the_whole_heap():
    picture, recipe = page(*PAIR, leaf((800, 350))), Recipe(corrections=(Remove(LEFT),))
    assert len(analyse(picture, recipe_from(recipe_record(recipe))).leaves) == 2
    assert len(analyse(picture, as_first_released(recipe)).leaves) == 1


def test_a_name_from_before_parting_stays_on_its_own_leaf():
    found = analyse(page(*PAIR), as_first_released(Recipe())).leaves
    tissues = sorted((each.tissue for each in found), key=lambda tissue: tissue.x)
    assert texts_of(tissues, [Label(RIGHT, "Salix alba")]) == [None, "Salix alba"]


@pytest.mark.parametrize("method", ["threshold", "region-growing"])
def test_the_other_methods_flag_touching_leaves(method):
    (found,) = leaves_of(page(*PAIR), method=method)
    assert found.flags == (TOUCHING,)


def twig(y):
    """Four stalked leaves, by turns to either side of a stout stem."""
    stem = cv2.line(np.zeros(BLANK.shape[:2], np.uint8), (80, y), (700, y), 1, 11) > 0
    angles = -50, 55, -45, 40
    ways = 105 * np.exp(1j * np.radians(angles))
    centres = [(round(250 + 150 * n + w.real), round(y + w.imag)) for n, w in enumerate(ways)]
    return stem, *(leaf(c, a, 30, 150, 75) for c, a in zip(centres, angles, strict=True))


def test_a_shoot_stays_whole_and_is_offered_for_splitting():
    (shoot,) = leaves_of(page(*twig(350)))
    assert shoot.flags == (SHOOT,)


def test_the_parts_of_a_split_keep_their_parent_when_corrected():
    picture = page(*twig(170), *twig(530), leaf((900, 350)))
    splits = Split((400, 170)), Split((400, 530))
    for corrections in (splits, (*splits, Erase(((317, 90),), 5))):
        parents = analyse(picture, Recipe(corrections=corrections)).parents
        assert parents[0] is None
        assert sorted(parents[1:]) == [1] * 4 + [2] * 4


def test_a_split_that_finds_no_parts_records_no_parent():
    assert analyse(page(leaf(LEFT)), Recipe(corrections=(Split(LEFT),))).parents == (None,)


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2), (20, 20)])
def test_specks_and_lines_are_left_alone(shape):
    speck = Region(np.ones(shape, bool))
    assert parted(Segmentation((speck,)), paper(1000, 1000)).leaves == (speck,)
