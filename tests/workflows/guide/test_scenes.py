"""Outdoor photos, with a stand-in network that sees only their mean colour."""

import csv

import numpy as np
import pytest

from leafgui.core.drawn.pictures import leaf_picture
from leafgui.storage.guide import read_guide
from tests.models import watch_network
from tests.scenes import MAIN, lay, soil
from tests.workflows.guide.test_build import save, without

TINTS = {"Quercus robur": (1, 0.7, 0.6), "Betula pendula": (0.6, 0.8, 1.5)}
INDOORS_ONLY, SELDOM_OUTDOORS = "Acer campestre", "Fagus sylvatica"


def outdoors(tint, seed=0):
    jitter = np.random.default_rng(seed).normal(1, 0.03, 3)
    return (soil(400, 300) * np.array(tint) * jitter).clip(0, 255).astype(np.uint8)


@pytest.fixture
def guide(leafgui, monkeypatch, tmp_path):
    watch_network(monkeypatch)
    data, path = tmp_path / "data", tmp_path / "outdoors.leafguide"
    for seed in range(5):
        for kind in (*TINTS, INDOORS_ONLY):
            save(leaf_picture(kind, seed, 200), data / "clef" / kind / f"p{seed}_.png")
        for kind, tint in TINTS.items():
            save(outdoors(tint, seed), data / "clef-outdoors" / kind / f"{seed}.png")
    save(outdoors((1, 1, 1)), data / "clef-outdoors" / SELDOM_OUTDOORS / "0.png")
    leafgui("guide", "rebuild", data, "--out", path, *without("clef", "clef-outdoors"))
    return path


def test_a_species_with_one_outdoor_photo_gets_no_form(guide):
    assert set(read_guide(guide).scenes.species) == set(TINTS)


def test_a_photo_is_named_as_a_whole_and_a_scan_is_not(leafgui, guide, tmp_path):
    for kind, tint in TINTS.items():
        save(outdoors(tint, 9), tmp_path / "photos" / f"{kind}.png")
    save(leaf_picture(INDOORS_ONLY, 9, 200), tmp_path / "photos" / "scan.png")
    asked = "identify", tmp_path / "photos", "--guide", guide
    birch, oak, scan = leafgui(*asked, "--json").records
    assert birch["scene"]["matches"][0]["species"] == "Betula pendula"
    assert oak["scene"]["matches"][0]["species"] == "Quercus robur"
    assert scan["scene"] is None
    assert "Only 2 species are known outdoors" in leafgui(*asked).stdout

    leafgui(*asked, "--out", tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig") as table:
        named = {row["scene_species"] for row in csv.DictReader(table)}
    assert named == {*TINTS, ""}


def test_a_scene_shares_its_main_leaf_s_answer_which_may_be_of_any_species(
    leafgui, guide, tmp_path
):
    rgb = soil()
    lay(rgb, INDOORS_ONLY, MAIN, 380)
    save(rgb, tmp_path / "photo.png")
    (page,) = leafgui("identify", tmp_path / "photo.png", "--guide", guide, "--json").records
    assert page["scene"]["matches"] == page["leaves"][0]["matches"]
    assert INDOORS_ONLY in [match["species"] for match in page["scene"]["matches"]]


def test_without_the_model_a_scene_with_no_leaf_has_no_guesses(leafgui, tmp_path):
    save(soil(), tmp_path / "soil.png")
    ran = leafgui("identify", tmp_path / "soil.png", "--json")
    (page,) = ran.records
    assert (page["leaves"], page["scene"]["verdict"], page["scene"]["matches"]) == ([], None, [])
    assert "leafgui appearance download" in ran.stderr
