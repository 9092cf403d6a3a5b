"""An axis and terms that were put right in the window reach commands, exports and collections."""

import csv

import numpy as np
import pytest

from leafgui.core.scale import KnownRectangle
from leafgui.core.shape.amendments import AxisChoice, TermChoice
from leafgui.core.shape.terms import terms_of
from tests.workflows.collection.test_newer_decision import LARGE, Bench

SLANTED = KnownRectangle(((60, 10), (540, 30), (590, 390), (10, 380)), 150, 120)
# Across the leaf, where no axis would be found.
ACROSS = (
    AxisChoice(LARGE, "base", ((300, 175),)),
    AxisChoice(LARGE, "tip", ((300, 45),)),
    TermChoice(LARGE, "toothed"),
)


@pytest.fixture
def bench(tmp_path, leafgui):
    return Bench(tmp_path, leafgui)


def test_commands_and_exports_use_them(bench, leafgui, tmp_path):
    bench.correct(amendments=ACROSS)
    leafgui("identify", bench.source, "--out", tmp_path / "leaves.tps")
    with (tmp_path / "leaves.tps.csv").open(encoding="utf-8-sig") as table:
        large, small = csv.DictReader(table)
    assert float(large["length_px"]) == pytest.approx(130)
    assert ("toothed" in large["terms"], "toothed" in small["terms"]) == (True, False)
    outline = np.loadtxt(tmp_path / "leaves.tps", skiprows=1, max_rows=300)
    assert outline[0] == pytest.approx((150, 0), abs=3)


@pytest.mark.parametrize("calibration", [None, SLANTED])
def test_a_collection_follows_them_and_describes_only_that_leaf_anew(bench, calibration):
    def specimens():
        bench.hand_over()
        found = bench.collection.specimens()
        return [each.key for each in found], [bench.collection.pressed(each) for each in found]

    bench.name("A", "B")
    bench.correct(calibration=calibration)
    old_keys, _ = specimens()
    bench.correct(amendments=ACROSS)
    keys, (large, small) = specimens()
    assert (keys[0] == old_keys[0], keys[1] == old_keys[1]) == (False, True)
    assert large.measurements.aspect_ratio < 1 < small.measurements.aspect_ratio
    assert [terms_of(each)[1].word for each in (large, small)] == ["toothed", "entire"]
    assert specimens()[0] == keys
    bench.correct(amendments=())
    assert specimens()[1][0].measurements.aspect_ratio > 1


def test_they_travel_with_a_shared_collection(bench, leafgui, tmp_path):
    bench.correct(amendments=ACROSS)
    bench.add()
    leafgui("collection", "share", bench.collection.folder, "--out", tmp_path / "shared.zip")
    leafgui("collection", "add", tmp_path / "theirs", tmp_path / "shared.zip")
    leafgui("collection", "export", tmp_path / "theirs", "--out", tmp_path / "theirs.csv")
    with (tmp_path / "theirs.csv").open(encoding="utf-8-sig") as table:
        assert float(next(csv.DictReader(table))["length_px"]) == pytest.approx(130)
