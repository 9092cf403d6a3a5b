"""Bites of known size, cut from drawn leaves."""

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.drawn.kinds import KINDS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.outline import as_complex, as_points
from leafgui.core.geometry.region import enclosed_by, union
from leafgui.core.herbivory import damage
from leafgui.core.herbivory.damage import damage_of
from leafgui.core.herbivory.holes import holes_in_leaflets_px
from leafgui.core.herbivory.restoring import Bite
from leafgui.core.picture import Picture
from leafgui.core.shape.measure import measure
from leafgui.core.work.recipe import Recipe
from tests.blades import blade_outline

TURN = np.exp(2j * np.pi * np.arange(400) / 400)
OVAL = enclosed_by(as_points(300 * TURN.real + 150j * TURN.imag))


def disc(centre, radius):
    return enclosed_by(as_points(centre + radius * TURN))


def without(blade, *bites):
    for bite in bites:
        blade = blade.without(bite)
    return blade.parts(most=1)[0]


def measured(blade):
    return measure(blade, blade, None)


@pytest.mark.parametrize(
    "bites",
    [
        [disc(150j, 60)],
        [disc(40 + 130j, 140)],
        [disc(150j, 45), disc(-120 - 137j, 50), disc(150 - 130j, 40)],
        [disc(95j, 60)],
    ],
    ids=["small", "large", "several", "narrow-mouthed"],
)
def test_bites_from_an_oval_are_measured_and_are_neither_lobes_nor_teeth(bites):
    blade = without(OVAL, *bites)
    found = measured(blade)
    assert found.eaten_share == pytest.approx(1 - blade.area_px / OVAL.area_px, abs=0.015)
    assert found.intact_area_px == found.area_px + found.eaten_area_px
    assert (found.area_px, found.hole_share) == (blade.area_px, 0)
    assert (found.lobes, found.teeth) == (0, 0)


def test_holes_and_bites_add_up():
    hole = disc(-100, 40)
    blade = without(OVAL, disc(150j, 80), hole)
    found = measured(blade)
    assert found.intact_area_px == pytest.approx(OVAL.area_px, rel=0.01)
    assert found.hole_share == hole.area_px / (blade.area_px + hole.area_px)


@pytest.mark.parametrize("seed", range(4))
def test_a_riddled_blade_is_not_compound_and_all_its_holes_count(seed):
    rng = np.random.default_rng(seed)
    centres = np.linspace(-220, 220, 6)[:, None] + 1j * np.array([-45, 45])
    ragged = 38 * TURN[::20] * rng.uniform(0.4, 1.3, (centres.size, 20))
    holes = [enclosed_by(as_points(hole)) for hole in centres.reshape(-1, 1) + ragged]
    found = measured(without(OVAL, *holes))
    assert found.leaflets == 0
    assert found.intact_area_px == pytest.approx(OVAL.area_px, rel=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_lobes_teeth_and_gaps_between_leaflets_are_not_bites(kind):
    (leaf,) = analyse(Picture(leaf_picture(kind, 3)), Recipe()).leaves
    assert leaf.measurements.eaten_share < 0.005
    assert leaf.flags == ()


@pytest.mark.parametrize("kind", ["Acer campestre", "Quercus robur", "Tilia platyphyllos"])
def test_a_bite_is_told_from_the_natural_gaps_beside_it(kind):
    whole = enclosed_by(blade_outline(kind, 3))
    margin = as_complex(whole.outline)
    places = margin[:: len(margin) // 8]
    blades = [without(whole, disc(place, 0.25 * whole.area_px**0.5)) for place in places]
    eaten = np.array([1 - blade.area_px / whole.area_px for blade in blades])
    assert eaten.mean() > 0.07
    assert np.abs(eaten - [measured(blade).eaten_share for blade in blades]).mean() < 0.025


@pytest.mark.parametrize("by", [1j, 0.4 * np.exp(0.7j), 2.5 * np.exp(4j)])
def test_turning_and_enlarging_hardly_change_the_share(by):
    blade = without(OVAL, disc(60 + 140j, 100))
    moved = enclosed_by(as_points(as_complex(blade.outline) * by))
    assert measured(moved).eaten_share == pytest.approx(measured(blade).eaten_share, abs=0.005)


def test_a_gap_that_leaflets_enclose_is_not_eaten():
    leaflets = [disc(110 * way, 100) for way in np.exp(2j * np.pi * np.arange(3) / 3)]
    blade = union(leaflets)
    assert blade.filled().area_px > blade.area_px + 200
    assert holes_in_leaflets_px(blade, leaflets) == 0


@pytest.mark.parametrize("across", [0.3, 0.85])
def test_a_hole_in_a_leaflet_is_eaten_however_large(across):
    (leaf,) = analyse(Picture(leaf_picture("Fraxinus sp.", 3, 800)), Recipe()).leaves
    whole, leaflet = leaf.pressed.blade, leaf.pressed.leaflets[0]
    centre = complex(*leaflet.inner_point)
    room = np.abs(as_complex(leaflet.outline) - centre).min()
    hole = disc(centre, room * across)
    assert measured(whole.without(hole)).eaten_area_px == pytest.approx(hole.area_px, rel=0.05)


@pytest.mark.parametrize(
    ("chance", "share", "counted", "doubtful"),
    [(0.95, 0.1, 1, False), (0.7, 0.1, 1, True), (0.45, 0.1, 0, True), (0.45, 0.01, 0, False)],
)
def test_only_a_large_gap_of_middling_chance_is_doubted(
    monkeypatch, chance, share, counted, doubtful
):
    bite = Bite(np.array([[-60.0, 147], [60, 147]]), share, chance)
    monkeypatch.setattr(damage, "possible_bites", lambda *_: [bite])
    found = damage_of(without(OVAL, disc(150j, 60)))
    assert (len(found.lines), found.doubtful) == (counted, doubtful)
    assert len(found.passed_over) == (doubtful and not counted)


@pytest.mark.parametrize("seed", range(12))
def test_any_blot_has_a_share_between_nothing_and_all(seed):
    rng = np.random.default_rng(seed)
    scrawl = rng.uniform(0, rng.choice([4, 60, 400], 2), (rng.integers(3, 30), 2))
    blade = enclosed_by(scrawl).parts(most=1)[0]
    assert 0 <= measured(blade).hole_share <= 1
    assert 0 <= measured(blade).eaten_share < 1
