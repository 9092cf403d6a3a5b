import csv

import numpy as np
import pytest

from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.workflows.identify.identify import Identifier
from tests.drawings import save, species_folder

HINT = "leafgui appearance download"


@pytest.fixture
def american_guide(leafgui, tmp_path):
    """In which drawn oak leaves bear the name of a species that Europe lacks."""
    folder = species_folder(tmp_path / "set", ["Quercus robur", "Salix fragilis"], range(6))
    (folder / "Quercus robur").rename(folder / "Acer circinatum")
    leafgui("guide", "build", folder, "--out", tmp_path / "own.leafguide")
    return tmp_path / "own.leafguide"


def test_a_match_outside_the_region_is_marked_in_every_output(leafgui, oak, american_guide):
    call, table = ("identify", oak, "--guide", american_guide), american_guide.with_suffix(".csv")
    for region, outside in (("europe", True), ("north-america", False), ("all", False)):
        best = leafgui(*call, "--region", region, "--json").records[0]["leaves"][0]["matches"][0]
        assert (best["species"], best["outside_flora"]) == ("Acer circinatum", outside)
        plain = leafgui(*call, "--region", region, "--top", 1).stdout
        assert ("outside Europe" in plain) == outside
        leafgui(*call, "--region", region, "--out", table)
        (row,) = csv.DictReader(table.read_text("utf-8-sig").splitlines())
        assert (row["region"], row["outside_flora_1"].lower()) == (region, str(outside).lower())


def test_an_unknown_leaf_has_no_list_unless_one_is_asked_for(leafgui, oak, monkeypatch):
    unknown = Answer((Match("Acer campestre", 1, 0, 0.02),), Verdict.UNKNOWN)
    monkeypatch.setattr(Identifier, "answer", lambda *_, scene: unknown)
    assert leafgui("identify", oak).stdout.rstrip().endswith("unknown species")
    for option in (["--top", 5], ["--json"]):
        assert "Acer campestre" in leafgui("identify", oak, *option).stdout


def test_the_model_is_hinted_at_once_a_run(leafgui, oak, tmp_path):
    other = save(leaf_picture("Acer campestre"), tmp_path / "maple.png")
    for output in ([], ["--json"], ["--out", tmp_path / "leaves.csv"]):
        result = leafgui("identify", oak, other, *output)
        assert (result.stderr.count(HINT), HINT in result.stdout) == (1, False)


def test_there_is_no_hint_where_the_model_would_not_help(leafgui, oak, american_guide, tmp_path):
    grey = np.repeat(leaf_picture("Acer campestre")[..., 1:2], 3, axis=2)
    for call in (
        [save(grey, tmp_path / "grey.png")],
        [oak, "--no-appearance"],
        [oak, "--descriptor", "fourier"],
        [oak, "--guide", american_guide],
    ):
        assert HINT not in leafgui("identify", *call).stderr
