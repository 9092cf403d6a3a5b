"""What is made of the model's guesses. These tests need no model."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.analysis import analyse
from leafgui.core.corrections.traced import MAY_BE_A_PART, Pick, Trace
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.picture import Picture
from leafgui.core.segmentation.method import Segmentation
from leafgui.core.tracer.main_leaf import with_main_leaf
from leafgui.core.tracer.network import CELLS, Guess
from leafgui.core.tracer.pointing import with_main_leaf_kept
from leafgui.core.tracer.tracing import Hints, trace
from leafgui.core.work.orientation import Frame, turned
from leafgui.core.work.recipe import DEFAULT_METHOD, METHODS, Recipe
from leafgui.core.work.work import Work
from tests.drawings import paper, with_leaf
from tests.scenes import BESIDE, MAIN, lay, leaves_on_soil, soil


def guess_of(region, picture, score=0.9, blur=1.0):
    """As coarse and as smooth as the model's."""
    mask = region.within((0, 0, picture.width, picture.height)).astype(np.float32)
    cells = cv2.resize(mask, (CELLS, CELLS), interpolation=cv2.INTER_AREA)
    return Guess(20 * cv2.GaussianBlur(cells, (0, 0), blur) - 10, score)


def guessing(*guesses):
    return SimpleNamespace(guesses=lambda *_: list(guesses))


def block(x, y, width, height):
    return Region(np.ones((height, width), bool), x, y)


def test_the_blade_is_chosen_over_its_midrib_a_lesion_and_the_ground():
    rgb, leaf, _ = leaves_on_soil()
    picture = Picture(rgb)
    others = block(395, 170, 10, 300), block(380, 300, 40, 40), block(0, 0, 800, 600)
    guesses = [*(guess_of(each, picture, 0.99) for each in others), guess_of(leaf, picture, 0.4)]
    assert trace(guessing(*guesses), picture, Hints((MAIN,))).iou(leaf) > 0.99
    assert trace(guessing(guesses[2]), picture, Hints((MAIN,))) is None


def test_teeth_that_are_finer_than_the_models_cells_survive():
    turn = np.linspace(0, 2 * np.pi, 4000)
    radius = 600 + 14 * (turn * 150 / (2 * np.pi) % 1)
    leaf = enclosed_by(np.c_[1500 + radius * np.cos(turn), 1000 + radius * np.sin(turn)])
    rgb = soil(3000, 2000)
    leaf.crop(rgb)[leaf.mask] = 70, 140, 50
    picture = Picture(rgb)
    found = trace(guessing(guess_of(leaf, picture, blur=1.5)), picture, Hints(((1500, 1000),)))
    teeth_px = np.pi * (614**2 - 600**2) / 2
    assert found.without(leaf).area_px + leaf.without(found).area_px < 0.1 * teeth_px


def test_a_hole_stays_open_and_a_faint_gap_is_closed():
    rgb, leaf, _ = leaves_on_soil()
    rgb, hole = rgb.copy(), block(385, 240, 30, 30)
    hole.crop(rgb)[:] = 120, 88, 66
    picture = Picture(rgb)
    guess = guess_of(leaf.without(hole), picture)
    guess.logits[140:160, 125:131] = -1
    assert trace(guessing(guess), picture, Hints((MAIN,))).iou(leaf.without(hole)) > 0.99


def test_a_piece_apart_belongs_to_the_leaf_only_if_it_was_clicked():
    rgb, leaf, other = leaves_on_soil()
    picture, both = Picture(rgb), union([leaf, other])
    tracer = guessing(guess_of(both, picture))
    assert trace(tracer, picture, Hints((MAIN,))).iou(leaf) > 0.99
    joined = trace(tracer, picture, Hints((MAIN, BESIDE)), leaf)
    assert joined.iou(both) > 0.98
    assert len(joined.parts()) == 1


@pytest.mark.parametrize(
    ("colour", "length_px", "doubts"),
    [((70, 140, 50), 380, ()), ((70, 140, 50), 130, (MAY_BE_A_PART,)), ((200, 30, 40), 380, None)],
)
def test_only_what_looks_like_foliage_is_traced_unasked(colour, length_px, doubts):
    rgb = soil()
    leaf, picture = lay(rgb, "Betula pendula", MAIN, length_px, colour), Picture(rgb)
    tracer = guessing(guess_of(leaf, picture))
    found = with_main_leaf(Segmentation((), plain=False), picture, tracer)
    expected = [] if doubts is None else [doubts]
    assert [found.doubts.get(each, ()) for each in found.leaves] == expected
    assert with_main_leaf(Segmentation((leaf,), plain=False), picture, tracer).untraced


def test_a_trace_keeps_every_pixel_even_when_the_picture_is_turned():
    mask = np.random.default_rng(0).random((40, 60)) < 0.7
    leaf = Region(mask, 5, 9).parts()[0]
    assert Trace.of(leaf).region().iou(leaf) == 1
    work = turned(Work(Recipe(corrections=(Trace.of(leaf),))), 1, Frame(80, 100, 6))
    upright = work.recipe.corrections[0].region().within((0, 0, 80, 100))
    assert np.array_equal(upright, np.rot90(leaf.within((0, 0, 100, 80)), -1))


def test_tracing_some_of_a_row_of_merged_leaves_shows_the_others_as_left_out():
    *traced, right = row = [block(x, 0, 50, 50) for x in (0, 50, 100)]
    found = Segmentation((union(row),))
    for leaf in traced:
        found = Trace.of(leaf).apply(found, Picture(paper()))
    assert [leaf.bbox for leaf in found.leaves] == [leaf.bbox for leaf in traced]
    assert [(r.region.iou(right), r.may_be_leaf) for r in found.rejects] == [(1, True)]


def test_a_click_stores_the_main_leaf_too_so_that_the_page_needs_no_model():
    rgb, leaf, other = leaves_on_soil()
    picture = Picture(rgb)
    unasked = analyse(picture, Recipe(), networks=lambda _: guessing(guess_of(leaf, picture)))
    recipe = with_main_leaf_kept(Recipe(), unasked).with_correction(Trace.of(other))
    for earlier in (None, unasked):
        first, second = analyse(picture, recipe, earlier).leaves
        assert first.tissue.iou(unasked.leaves[0].tissue) == second.tissue.iou(other) == 1


def test_installing_the_tracer_leaves_a_corrected_scene_as_it_was_until_that_is_undone():
    rgb, leaf, other = leaves_on_soil()
    picture, recipe = Picture(rgb), Recipe(corrections=(Trace.of(other),))
    unsure = guessing(guess_of(leaf, picture, score=0.7))
    corrected = analyse(picture, recipe, networks=lambda _: unsure)
    assert not corrected.segmentation.untraced
    undone = analyse(picture, Recipe(), corrected, lambda _: unsure)
    kept = analyse(picture, with_main_leaf_kept(Recipe(), undone))
    assert [each.doubts for each in undone.leaves + kept.leaves] == [(MAY_BE_A_PART,)] * 2


def test_a_plain_page_never_loads_the_model_unless_its_method_needs_it(monkeypatch):
    picture, asked = Picture(with_leaf(paper())), []
    assert len(analyse(picture, Recipe(), networks=asked.append).leaves) == 1
    assert not asked
    monkeypatch.setitem(METHODS, DEFAULT_METHOD, replace(METHODS[DEFAULT_METHOD], needs_model=True))
    with pytest.raises(LeafguiError, match="leafgui tracer download"):
        analyse(picture, Recipe())


def test_a_traced_leaf_is_picked_and_not_the_patch_of_ground_that_reaches_into_it():
    leaf, ground = block(0, 0, 100, 100), union([block(45, 0, 10, 100), block(0, 100, 300, 200)])
    found = Segmentation((ground,), plain=False)
    for correction in (Trace.of(leaf), Pick(((50, 50),))):
        found = correction.apply(found, Picture(paper()))
    assert [each.bbox for each in found.leaves] == [leaf.bbox]


def test_grabcut_finds_a_picked_leaf_that_was_missed_and_nothing_on_blank_paper():
    rgb, leaf, _ = leaves_on_soil()
    (found,) = Pick((MAIN,)).apply(Segmentation(()), Picture(rgb)).leaves
    assert found.iou(leaf) > 0.95
    page = Picture(with_leaf(paper()))
    assert not analyse(page, Recipe(corrections=(Pick(((60, 60),)),))).leaves
