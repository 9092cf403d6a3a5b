"""A user's own axis and terms, and terms that hold at any scale."""

from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.picture import Picture
from leafgui.core.scale import Dpi, KnownRectangle
from leafgui.core.shape.amendments import AxisChoice, TermChoice
from leafgui.core.shape.characters import characters_of
from leafgui.core.work.recipe import Recipe
from tests.drawings import paper, with_leaf

LARGE, SMALL = (300, 110), (300, 300)
PAIR = Picture(with_leaf(with_leaf(paper(), LARGE), SMALL, 220, 90))
SLANTED = KnownRectangle(((60, 10), (540, 30), (590, 390), (10, 380)), 150, 120)
MARKED = (
    AxisChoice(LARGE, "base", ((400, 110),)),
    AxisChoice(LARGE, "tip", ((140, 110),)),
    AxisChoice(LARGE, "width", ((350, 70), (350, 150))),
)


def words(leaf):
    return [term.word for term in leaf.terms]


def test_marks_set_the_measurements_of_their_own_leaf_alone():
    before = analyse(PAIR, Recipe())
    large, small = analyse(PAIR, Recipe(amendments=MARKED), before).leaves
    assert (large.measurements.length_px, large.measurements.width_px) == pytest.approx((260, 80))
    assert "lanceolate" in words(large)
    assert small is before.leaves[1]


@pytest.mark.parametrize("calibration", [None, Dpi(300), SLANTED])
def test_marks_stay_where_they_were_put_under_any_scale(calibration):
    leaf = analyse(PAIR, Recipe(calibration=calibration, amendments=MARKED)).leaves[0]
    assert np.allclose(leaf.axis.ends, [(400, 110), (140, 110), (350, 70), (350, 150)])


def test_a_mark_far_from_its_leaf_is_ignored():
    far = Recipe(amendments=(AxisChoice(SMALL, "tip", ((300, 20),)),))
    assert analyse(PAIR, far).leaves[1].measurements.length_px == pytest.approx(220, abs=5)


def test_the_last_term_chosen_stands_in_place_of_the_one_found():
    chosen = tuple(TermChoice(LARGE, word) for word in ("round", "oblong", "toothed", "holes"))
    large, small = analyse(PAIR, Recipe(amendments=chosen)).leaves
    assert words(large) == ["oblong", "toothed", "unlobed", "simple", "holes"]
    assert words(small)[1:] == ["entire", "unlobed", "simple"]
    assert characters_of(large.pressed).readings["margin"].word == "toothed"


@pytest.mark.parametrize(
    ("kind", "word", "found", "amended"),
    [("Fraxinus sp.", "simple", (0, 9), (9, 0)), ("Acer palmatum", "compound", (7, 0), (0, 7))],
)
def test_a_leaf_has_lobes_or_leaflets_and_never_both(kind, word, found, amended):
    picture = Picture(leaf_picture(kind, length_px=600))
    (leaf,) = analyse(picture, Recipe()).leaves
    assert (leaf.measurements.lobes, leaf.measurements.leaflets) == found
    (leaf,) = analyse(
        picture, Recipe(amendments=(TermChoice(leaf.tissue.inner_point, word),))
    ).leaves
    assert (leaf.measurements.lobes, leaf.measurements.leaflets) == amended
    assert word in words(leaf)


@pytest.mark.parametrize("kind", ["Fagus sylvatica", "Quercus robur", "Betula pendula"])
def test_terms_do_not_change_with_the_scale(kind):
    picture = Picture(leaf_picture(kind))
    corners = (complex(200, 200) + 150 * np.exp(0.3j) * 1j ** np.arange(4)).tolist()
    square = KnownRectangle(tuple((z.real, z.imag) for z in corners), 80, 80)
    plain = analyse(picture, Recipe())
    for calibration in Dpi(50), Dpi(1200), square:
        scaled = analyse(picture, replace(plain.recipe, calibration=calibration), plain)
        assert words(scaled.leaves[0]) == words(plain.leaves[0])


@pytest.mark.parametrize(
    "make",
    [
        lambda: TermChoice(LARGE, "purple"),
        lambda: AxisChoice(LARGE, "width", (LARGE,)),
        lambda: AxisChoice(LARGE, "side", (LARGE,)),
        lambda: AxisChoice(LARGE, "tip", ((1, float("nan")),)),
    ],
)
def test_a_senseless_amendment_is_refused(make):
    with pytest.raises(ValueError, match=r"no term|do not mark"):
        make()
