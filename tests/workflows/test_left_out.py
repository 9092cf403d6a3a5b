"""What a page left out, and its flags, from the analysis to the list of pictures."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from leafgui.core.analysis import analyse
from leafgui.core.corrections.drawing import Brush
from leafgui.core.corrections.picking import Remove, TakeIn
from leafgui.core.geometry.region import Region
from leafgui.core.picture import Picture
from leafgui.core.segmentation.flags import CLUTTER_TAKEN, LEAF_LEFT_OUT, NO_LEAF, NOT_PLAIN
from leafgui.core.segmentation.method import MAY_BE_NO_LEAF, Reject, Segmentation
from leafgui.core.work.recipe import Recipe
from leafgui.workflows.identify.summary import Summary
from tests.drawings import paper, save, with_leaf

SURE, DOUBTFUL, LEFT = (Region(np.ones((30, 40), bool), x, 20) for x in (20, 120, 220))
FOUND = Segmentation(
    (SURE, DOUBTFUL), (Reject(LEFT, "label", True),), doubts={DOUBTFUL: (MAY_BE_NO_LEAF,)}
)


@pytest.fixture
def corrected(monkeypatch):
    def correct(*corrections, found=FOUND):
        monkeypatch.setattr("leafgui.core.analysis.segment", lambda *_: found)
        return analyse(Picture(paper()), Recipe(corrections=corrections))

    return correct


@pytest.fixture
def page(tmp_path):
    rgb = with_leaf(paper(900, 600), (300, 300))
    rgb[100:200, 650:750] = rgb[400:460, 650:710] = 20
    return save(rgb, tmp_path / "page.png")


def test_doubts_either_way_flag_the_page(corrected):
    analysis = corrected()
    assert analysis.flags == (LEAF_LEFT_OUT, CLUTTER_TAKEN)
    assert [MAY_BE_NO_LEAF in leaf.flags for leaf in analysis.leaves] == [False, True]


def test_a_background_that_is_not_plain_flags_the_page(corrected):
    assert corrected(found=replace(Segmentation((SURE,)), plain=False)).flags == (NOT_PLAIN,)


def test_what_the_user_decided_is_not_flagged(corrected):
    analysis = corrected(Remove((140, 35)), TakeIn((240, 35)))
    assert analysis.flags == ()
    assert [each.region for each in analysis.left_out] == [DOUBTFUL]


def test_what_was_painted_over_is_no_longer_left_out(corrected):
    analysis = corrected(Brush(((220, 35), (260, 35)), 25))
    assert (analysis.left_out, analysis.flags) == ((), (CLUTTER_TAKEN,))


@pytest.mark.parametrize("command", ["identify", "segment"])
def test_commands_report_what_was_left_out(leafgui, page, tmp_path, command):
    arguments = [command, page, *(["--out", tmp_path / "masks"] if command == "segment" else [])]
    (record,) = leafgui(*arguments, "--json").records
    assert record["flags"] == []
    assert [each["reason"] for each in record["left_out"]] == ["scale mark"] * 2
    assert record["left_out"][0]["bbox"] == pytest.approx([650, 100, 100, 100], abs=3)
    assert record["left_out"][0]["area_px"] == pytest.approx(10_000, rel=0.05)
    assert "Left out: scale mark (2)." in leafgui(*arguments).stdout


def test_tables_report_what_was_left_out(leafgui, page, tmp_path):
    blank = save(paper(), tmp_path / "blank.png")
    leafgui("identify", page, blank, "--out", tmp_path / "leaves.csv")
    with (tmp_path / "leaves.csv").open(encoding="utf-8-sig") as file:
        rows = {row["file"]: (row["left_out"], row["page_flags"]) for row in csv.DictReader(file)}
    assert rows == {"page.png": ("scale mark (2)", ""), "blank.png": ("", NO_LEAF)}


@pytest.mark.parametrize(
    ("flag", "name", "flagged"),
    [(NOT_PLAIN, None, True), (NOT_PLAIN, "Acer", False), (LEAF_LEFT_OUT, "Acer", True)],
)
def test_naming_settles_all_doubts_but_a_missing_leaf(flag, name, flagged):
    leaf = {"confirmed_name": name, "flags": [], "verdict": None, "matches": []}
    left_out = [{"reason": reason, "may_be_leaf": False} for reason in ("ruler", "speck")]
    summary = Summary.of(
        {"leaves": [leaf], "flags": [flag], "left_out": left_out, "mm_per_px": None}
    )
    assert (summary.flagged, summary.left_out) == (flagged, 1)


def test_a_scene_with_no_leaf_is_listed_under_its_answer():
    scene = {"verdict": "unsure", "matches": [{"species": "Ilex aquifolium"}]}
    record = {"leaves": [], "flags": [], "left_out": [], "mm_per_px": None, "scene": scene}
    summary = Summary.of(record)
    assert (summary.species, summary.unsure) == (("Ilex aquifolium",), True)
