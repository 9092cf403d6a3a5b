from dataclasses import replace

import cv2
import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import as_points
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.picture import Picture
from leafgui.core.pressed import BLADE, STALK, Pressed
from leafgui.core.shape.terms import terms_of
from leafgui.core.work.recipe import Recipe
from tests.blades import blade_outline
from tests.core.shape.test_leaflets import moved, palmate, pinnate
from tests.core.shape.test_stalk import bar, oval

ANGLES = np.linspace(0, 2 * np.pi, 2000, endpoint=False)


def terms(blade, stalk=None):
    """Each word's reason."""
    tissue = union([blade, stalk]) if stalk else blade
    parts = np.where(blade.within(tissue.bbox), BLADE, tissue.mask * STALK)
    found = terms_of(Pressed(np.zeros((*parts.shape, 3), np.uint8), parts))
    return {term.word: term.reason for term in found}


def egg(ratio, bulge=0.0, fullness=1.0, teeth=0):
    """600 long, with its base at the origin and its tip up; a positive bulge is near the base."""
    along, across = np.cos(ANGLES), np.sin(ANGLES)
    across = np.sign(across) * np.abs(across) ** (1 / fullness) * (1 + bulge * along)
    saw = 1 + 0.06 * (ANGLES * teeth / (2 * np.pi) % 1)
    return enclosed_by(as_points(300 * (across / across.max() / ratio + 1j * along) * saw - 300j))


@pytest.mark.parametrize("turn", [0, 2.5])
@pytest.mark.parametrize(
    ("word", "ratio", "form"),
    [
        ("round", 1, {}),
        ("elliptic", 2, {}),
        ("ovate", 2, {"bulge": 0.4}),
        ("obovate", 2, {"bulge": -0.4}),
        ("oblong", 3, {"fullness": 3}),
        ("lanceolate", 4, {"bulge": 0.4}),
        ("linear", 10, {}),
    ],
)
def test_a_shape_is_named_and_its_reason_quotes_the_ratio(word, ratio, form, turn):
    parts = egg(ratio, **form), bar(-5, 120)
    found = terms(*(moved(part, np.exp(1j * turn)) for part in parts))
    assert list(found) == [word, "entire", "unlobed", "simple"]
    assert float(found[word].split()[0]) == pytest.approx(ratio, rel=0.06)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "margin", "lobing"),
    [
        ("Acer campestre", "entire", "palmately lobed"),
        ("Acer palmatum", "toothed", "palmately lobed"),
        ("Castanea sativa", "toothed", "unlobed"),
        ("Ilex aquifolium", "toothed", "unlobed"),
        ("Quercus robur", "entire", "pinnately lobed"),
    ],
)
def test_drawn_species_have_their_characters(kind, margin, lobing, seed):
    found = terms(enclosed_by(blade_outline(kind, seed, 600)))
    assert list(found)[1:] == [margin, lobing, "simple"]


@pytest.mark.parametrize("leaf", [pinnate(), palmate(5)], ids=["pinnate", "palmate"])
def test_a_compound_leaf_is_described_by_its_leaflets(leaf):
    leaflets, axis = leaf
    found = terms(union(leaflets + axis))
    assert list(found) == ["elliptic", "entire", "unlobed", "compound"]
    assert found["compound"].startswith(f"{len(leaflets)} leaflets")


@pytest.mark.parametrize(("bulge", "word"), [(0.4, "ovate"), (-0.4, "obovate")])
def test_leaflets_point_away_from_the_stalk(bulge, word):
    leaflet = egg(2, bulge, teeth=40)
    stalked = union([Region(leaflet.mask, leaflet.x, leaflet.y - 100), bar(-120, 0)])
    blade = union([moved(stalked, np.exp(1j * turn)) for turn in (-1.4, 0, 1.4)])
    assert list(terms(blade, bar(0, 300))) == [word, "toothed", "unlobed", "compound"]


def test_holes_are_counted_but_specks_are_not():
    specked = egg(2).without(oval(0, -100, 3, 3))
    assert "holes" not in terms(specked)
    eaten = specked.without(oval(-60, -300, 30, 30)).without(oval(50, -400, 30, 30))
    share = 2 * oval(0, 0, 30, 30).area_px / egg(2).area_px
    assert terms(eaten)["holes"] == f"2 holes take up {share:.1%} of the blade"


@pytest.mark.parametrize(("radii", "eaten"), [((14, 14), True), ((5, 40), False)])
def test_a_slit_in_a_deeply_lobed_leaf_is_no_hole(radii, eaten):
    blade = enclosed_by(blade_outline("Acer palmatum", 0, 600))
    assert ("holes" in terms(blade.without(oval(*blade.inner_point, *radii)))) == eaten


def test_a_gap_that_leaflets_close_off_is_no_hole():
    leaflets, axis = pinnate()
    closed = union([*leaflets, *axis, oval(-100, -45, 5, 45)])
    assert closed.filled().area_px > closed.area_px
    assert "holes" not in terms(closed)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(1, 1), (1, 400), (3, 3)])
def test_specks_get_terms_too(shape):
    assert "simple" in terms(Region(np.ones(shape, bool)))


def test_the_two_lobes_of_a_fan_do_not_lie_along_a_midrib():
    rgb = leaf_picture("Ginkgo biloba")
    middle = rgb.shape[1] // 2
    cleft = np.array([(middle - 70, 0), (middle + 70, 0), (middle, 290)])
    leaf = analyse(Picture(cv2.fillPoly(rgb, [cleft], rgb[0, 0].tolist())), Recipe()).leaves[0]
    pressed = replace(leaf.pressed, bite_lines=())
    assert pressed.measurements.lobes == 2
    assert "palmately lobed" in [term.word for term in terms_of(pressed)]
