from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.pressed import BLADE
from leafgui.core.shape.characters import characters_of
from leafgui.core.shape.differences import Contrast, Fit, Profile, comparable, compare, contrasts
from tests.drawings import pressed_leaf

WILLOW = Profile(
    {"lobing": ("unlobed",), "margin": ("toothed",), "base": ("wedge-shaped",)}, (5, 7), False
)
ASH = replace(WILLOW, aspect_ratio=(2.5, 3.5), compound=True, leaflets=(7, 9))


def fits(leaf, species, **options):
    return {each.title: each.fit for each in compare(characters_of(leaf), species, **options)}


def test_only_known_measurements_that_ignore_resolution_are_comparable():
    assert comparable({"length_mm": None, "length_px": 300, "lobes": 5}) == {"lobes": 5}


def test_a_maple_does_not_fit_a_willow():
    found = fits(pressed_leaf("Acer campestre"), WILLOW)
    assert found["Lobes"] is found["Base"] is found["Proportions"] is Fit.MISFIT
    assert found["Margin"] is Fit.UNCLEAR, "fine teeth may have been missed"
    assert found["Tip"] is Fit.UNKNOWN


def test_without_a_stalk_the_base_is_never_a_clear_misfit():
    lime = pressed_leaf("Tilia platyphyllos")
    assert fits(lime, WILLOW)["Base"] is Fit.MISFIT
    blade = replace(lime, parts=np.where(lime.parts == BLADE, BLADE, np.uint8(0)))
    assert fits(blade, WILLOW)["Base"] is Fit.UNCLEAR


@pytest.mark.parametrize("quarter_turns", [0, 2])
def test_a_compound_leaf_is_judged_by_its_leaflets(quarter_turns):
    ash = characters_of(pressed_leaf("Fraxinus sp.", quarter_turns=quarter_turns))
    found = {each.title: each for each in compare(ash, ASH)}
    assert (found["Leaflets"].here, found["Leaflets"].fit) == ("9 leaflets", Fit.FITS)
    assert found["Lobes"].fit is found["Proportions"].fit is Fit.FITS
    assert [each.title for each in compare(ash, WILLOW)] == ["Leaflets"]


def test_a_single_leaflet_is_not_asked_for_its_number():
    assert "Leaflets" not in fits(pressed_leaf("Salix fragilis"), ASH, as_leaflet=True)


def test_a_contrast_is_what_fits_one_species_and_not_the_other():
    willow = characters_of(pressed_leaf("Salix fragilis"))
    rival = replace(WILLOW, words={**WILLOW.words, "base": ("heart-shaped",)})
    ours, theirs = compare(willow, WILLOW), compare(willow, rival)
    assert contrasts(ours, theirs) == [Contrast("base wedge-shaped", "heart-shaped")]
    assert contrasts(theirs, ours) == contrasts(ours, ours) == []


def test_equal_proportions_are_contrasted_as_a_number():
    willow = characters_of(pressed_leaf("Salix fragilis"))
    rounder = replace(WILLOW, aspect_ratio=(0.95, 1.05))
    (contrast,) = contrasts(compare(willow, WILLOW), compare(willow, rounder))
    assert contrast.phrase.endswith("times as long as wide")
    assert contrast.theirs == "1.0"
