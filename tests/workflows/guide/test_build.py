"""Users' guides, and building the built-in one again."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from leafgui.core.descriptors.learned import APPEARANCE
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.guide import read_guide
from leafgui.workflows.guide import built_in
from leafgui.workflows.guide.build import build_guide
from tests.drawings import GREEN, KINDS, paper, save, species_folder, with_leaf
from tests.models import watch_network

ASH = "Fraxinus excelsior"


def pinnate(seed):
    """Seven leaflets on an axis, with a stalk."""
    rgb = cv2.line(paper(620, 400), (30, 200), (450, 200), GREEN, 5)
    size = {"length": 140 + 3 * seed, "width": 46 + seed}
    for x in (190, 290, 390):
        for side in (-1, 1):
            rgb = with_leaf(rgb, (x + 22, 200 + 64 * side), angle=70 * side, **size)
    return with_leaf(rgb, (510, 200), **size)


def test_a_compound_species_is_known_whole_and_as_a_leaflet(leafgui, tmp_path):
    pictures = species_folder(tmp_path / "pictures", KINDS[:2])
    for seed in range(3):
        save(pinnate(seed), pictures / ASH / f"{seed}.png")
    leafgui("guide", "build", pictures, "--out", tmp_path / "g.leafguide")
    whole, leaflet = (f for f in read_guide(tmp_path / "g.leafguide").forms if f.species == ASH)
    assert (whole.leaflet, whole.measurements["leaflets"], leaflet.leaflet) == (False, 7, True)
    for name, rgb in (("whole", pinnate(5)), ("one", with_leaf(paper(), length=300, width=100))):
        call = "identify", save(rgb, tmp_path / f"{name}.png"), "--guide", tmp_path / "g.leafguide"
        assert leafgui(*call, "--json").records[0]["leaves"][0]["matches"][0]["species"] == ASH


def test_a_form_stands_on_its_base_however_its_leaves_lay(tmp_path):
    for turns in range(4):
        rgb = np.rot90(leaf_picture("Quercus robur", turns, 240), turns).copy()
        save(rgb, tmp_path / "Quercus robur" / f"{turns}.png")
    ((form,), problems) = (built := build_guide([tmp_path], Recipe(), Task()))[0].forms, built[1]
    widths = form.silhouette().mask.sum(axis=1)
    assert not problems
    assert form.outline[:, 1].max() > -form.outline[:, 1].min()  # Its narrow base is below.
    assert len(widths) > 1.3 * widths.max()


def test_a_species_of_two_leaves_is_left_out_and_said_to_be(tmp_path):
    species_folder(species_folder(tmp_path, KINDS[:1]), KINDS[1:2], seeds=range(2))
    guide, problems = build_guide([tmp_path], Recipe(), Task())
    assert [form.species for form in guide.forms] == [KINDS[0]]
    assert problems == [f"{KINDS[1]}: a guide needs 3 leaves of a species."]


def test_a_guide_holds_appearance_if_the_model_is_installed(
    leafgui, species, oak, monkeypatch, tmp_path
):
    watch_network(monkeypatch)
    for name, options in (("with", ()), ("without", ("--no-appearance",))):
        path = tmp_path / f"{name}.leafguide"
        leafgui("guide", "build", species, "--out", path, *options)
        assert (APPEARANCE.cache_key in read_guide(path).means) == (not options)
        (leaf,) = leafgui("identify", oak, "--guide", path, "--json").records[0]["leaves"]
        assert (leaf["matches"][0]["species"], leaf["used_appearance"]) == (KINDS[1], not options)


@pytest.fixture
def sets(tmp_path):
    """Drawn leaves where two of the published sets would be."""
    for kind in KINDS:
        for seed in range(5):
            rgb = leaf_picture(kind, seed, 240)
            save(rgb, tmp_path / "data" / "clef" / kind / f"p{seed % 2}_{seed}.png")
            save(rgb[..., [1, 1, 1]], tmp_path / "data" / "kew" / kind / f"{seed}.png")
    save(with_leaf(paper(), (560, 200)), tmp_path / "data" / "clef" / KINDS[0] / "p1_cut.png")
    return tmp_path / "data"


def without(*folders):
    return [
        word
        for each in (*built_in.SETS, built_in.OUTDOORS)
        if each.folder not in folders
        for word in ("--without", each.folder)
    ]


def test_rebuilding_drops_failed_cutouts_and_credits_only_its_sources(
    leafgui, sets, oak, monkeypatch, tmp_path
):
    seen, path = watch_network(monkeypatch), tmp_path / "again.leafguide"
    result = leafgui("guide", "rebuild", sets, "--out", path, *without("kew", "clef"))
    assert "p1_cut.png: cut by the picture’s edge" in result.stderr
    guide = read_guide(path)
    assert {(f.source, f.count, f.in_colour) for f in guide.forms} == {
        ("Kew", 5, False),
        ("Pl@ntLeaves", 5, True),
    }
    assert [line.split()[0] for line in guide.credit.splitlines()] == ["Kew:", "Pl@ntLeaves,"]
    (leaf,) = leafgui("identify", oak, "--guide", path, "--json").records[0]["leaves"]
    assert leaf["matches"][0]["species"] == KINDS[1]

    seen.clear()
    leafgui("guide", "rebuild", sets, "--out", path, *without("kew"))
    assert (len(read_guide(path).forms), seen) == (len(KINDS), [])  # From the cache.


def test_rebuilding_names_a_set_that_is_missing(leafgui, sets, tmp_path):
    result = leafgui("guide", "rebuild", sets, "--out", tmp_path / "g.leafguide", status=1)
    assert "has no folder porto" in result.stderr
    assert not Path(tmp_path / "g.leafguide").exists()
