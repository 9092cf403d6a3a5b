from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.analysis import analyse, leaf_of
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.geometry.region import Region, enclosed_by, union
from leafgui.core.picture import Picture
from leafgui.core.pressed import Pressed
from leafgui.core.shape.differences import Fit
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.guide import read_guide
from leafgui.workflows.identify.identify import Identifier, Search
from leafgui.workflows.identify.reasons import reasons_for, rival_of
from leafgui.workflows.identify.thumbnails import thumbnail
from tests.drawings import pressed_leaf, save

NAMES = {"Fraxinus sp.": "Fraxinus excelsior", "Tilia platyphyllos": "Ours", "Quercus robur": "Oak"}


@pytest.fixture
def folder(tmp_path):
    for kind, name in NAMES.items():
        for seed in range(3):
            save(leaf_picture(kind, seed), tmp_path / "leaves" / name / f"{seed}.png")
    return tmp_path / "leaves"


@pytest.fixture
def guide(folder, leafgui, tmp_path):
    leafgui("guide", "build", folder, "--out", tmp_path / "mine.leafguide")
    return tmp_path / "mine.leafguide"


@pytest.fixture(params=["guide", "collection"])
def identifier(request, folder, leafgui, tmp_path):
    if request.param == "guide":
        return Identifier(Search(guide=request.getfixturevalue("guide")), Task())
    leafgui("collection", "add", tmp_path / "mine", folder)
    return Identifier(Search(collection=tmp_path / "mine"), Task())


def upside_down(kind):
    picture = Picture(np.ascontiguousarray(leaf_picture(kind, 7)[::-1, ::-1]))
    return picture, analyse(picture, Recipe()).leaves[0]


def overlap(laid):
    own, theirs = enclosed_by(laid.own), enclosed_by(laid.theirs)
    return own.overlap_px(theirs) / union([own, theirs]).area_px


def test_a_species_that_the_table_lacks_is_known_from_its_references(identifier):
    _, leaf = upside_down("Tilia platyphyllos")
    answer = identifier.answer(leaf.cutout)
    best = answer.matches[0]
    reasons = reasons_for(leaf, best, identifier)
    assert reasons.name == "Ours"
    assert reasons.gist.startswith("Fits: unlobed, margin toothed, base heart-shaped, tip ")
    oak = reasons_for(leaf, next(m for m in answer.matches if m.species == "Oak"), identifier)
    assert reasons.against(oak).startswith("Unlike Oak: ")
    assert oak.against(reasons).startswith("More like Ours in this: ")
    ash = reasons_for(leaf, next(m for m in answer.matches if "Frax" in m.species), identifier)
    assert reasons.against(ash).startswith(f"Unlike {ash.name}: ")
    assert rival_of(best, answer) == answer.matches[1]
    assert rival_of(answer.matches[2], answer) == best
    assert overlap(reasons.laid) > 0.8


def test_on_a_compound_leaf_a_leaflet_is_laid_on_a_leaflet(identifier):
    _, leaf = upside_down("Fraxinus sp.")
    best, simple, _ = identifier.answer(leaf.cutout).matches
    assert reasons_for(leaf, best, identifier).gist.startswith("Fits: 9 leaflets")
    laid = reasons_for(leaf, best, identifier).laid
    assert enclosed_by(laid.own).area_px < leaf.blade.area_px / 5
    assert overlap(laid) > 0.75
    assert reasons_for(leaf, simple, identifier).laid is None


def test_a_tip_that_was_taken_for_a_stalk_does_not_turn_the_leaf_over(guide):
    identifier = Identifier(Search(guide=guide), Task())
    picture, lime = upside_down("Tilia platyphyllos")
    x, y = np.rint(lime.blade.outline[lime.blade.outline[:, 1].argmax()]).astype(int)
    tip = Region(lime.blade.within((x - 10, y - 10, 20, 20)), x - 10, y - 10)
    leaf = replace(
        leaf_of(picture, lime.blade, Recipe()),
        stalk=tip,
        pressed=Pressed.lift(picture, lime.blade, tip, None),
    )
    match = next(m for m in identifier.answer(leaf.cutout).matches if m.species == "Ours")
    reasons = reasons_for(leaf, match, identifier)
    assert reasons.laid.reversed
    assert "base heart-shaped" in reasons.gist


def test_a_leaflet_is_said_to_match_as_one(guide):
    identifier = Identifier(Search(guide=guide), Task())
    picture, leaf = upside_down("Fraxinus sp.")
    leaflet = leaf_of(picture, leaflets_of(leaf.blade)[0], Recipe())
    reasons = reasons_for(leaflet, identifier.answer(leaflet.cutout).matches[0], identifier)
    assert reasons.gist.startswith("Matches as a leaflet. Fits: unlobed")
    assert Fit.MISFIT not in {each.fit for each in reasons.findings}


@pytest.mark.parametrize("quarter_turns", range(4))
def test_a_thumbnail_stands_on_its_stalk(quarter_turns):
    picture = thumbnail(pressed_leaf("Betula pendula", quarter_turns=quarter_turns), 120)
    widths = (picture.min(axis=2) < 200).sum(axis=1)
    assert len(widths) == 120
    assert widths[-20:].max() < 6 < widths[:20].max()


def test_a_compound_form_is_drawn_from_its_leaflet(guide):
    forms = read_guide(guide).forms
    (whole,) = (form for form in forms if form.species == "Fraxinus excelsior" and not form.leaflet)
    smear = replace(whole, outline=forms[-1].outline)
    assert len(leaflets_of(Region(thumbnail(smear, 400, forms)[..., 0] < 128))) == 9


def test_a_compound_form_without_a_leaflet_is_drawn_from_a_plain_one(guide):
    blob = replace(read_guide(guide).forms[-1], measurements={"lobes": 11}, leaflet=False)
    picture = thumbnail(replace(blob, species="Albizia julibrissin"), 400)
    assert len(leaflets_of(Region(picture[..., 0] < 128))) == 11
