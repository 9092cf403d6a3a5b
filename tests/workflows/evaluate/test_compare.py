import csv
import re
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.evaluation.leaves import Clues
from leafgui.core.scale import Dpi
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.plots.canvas import Plot
from leafgui.storage import guide as guides
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.weights import read_weights, write_weights
from leafgui.workflows.collection.enrol import enrol
from leafgui.workflows.evaluate.compare import COMPARED, compare, compare_all, describer_for
from leafgui.workflows.evaluate.leaf_set import read_leaf_set
from leafgui.workflows.evaluate.report import save_figure
from leafgui.workflows.evaluate.scores import Protocol
from leafgui.workflows.identify.identify import Identifier, Search
from tests.drawings import paper, save
from tests.models import watch_network

FOURIER = DESCRIPTORS["fourier"]
QUICK = ("--descriptor", "fourier", "--repeats", 2)


@pytest.fixture(scope="module")
def original(species, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared") / "mine"
    enrol(folder, [species], Recipe(calibration=Dpi(100)), Task())
    compared(folder)
    return folder


@pytest.fixture
def mine(original, tmp_path):
    return shutil.copytree(original, tmp_path / "mine")


@pytest.fixture
def muddled(mine):
    """Names that cut across the shapes, so that scores are not all perfect."""
    Collection(mine).update({number: {"species": "ABC"[number % 3]} for number in range(1, 13)})
    return mine


def compared(source, group_by=None):
    leaf_set = read_leaf_set(source, describer_for(COMPARED), Recipe(), Task(), group_by)
    return compare(leaf_set, COMPARED, Protocol(1, 3), Task())


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_table_agrees_with_evaluate(leafgui, muddled):
    comparison = compared(muddled)
    keys = [word for each in COMPARED for word in ("--descriptor", each.key)]
    records = leafgui("evaluate", muddled, *keys, "--train", 1, "--repeats", 3, "--json").records
    ours = [scores[comparison.usual_clues(key)] for key, scores in comparison.scores.items()]
    assert [score.top1 for score in ours] == [record["top1"] for record in records]
    assert min(score.top1 for score in ours) < 1
    assert "no term for size" in comparison.why_not("hu", Clues.FS)


def test_no_score_depends_on_the_guide_the_cache_or_tuned_weights(muddled, monkeypatch, tmp_path):
    before = compared(muddled).scores
    shutil.rmtree(muddled / "cache")
    write_weights(Collection(muddled), {FOURIER.cache_key: {"size_weight": 1000}})
    guides.built_in_guide.cache_clear()
    monkeypatch.setattr(guides, "resource", lambda name: tmp_path / name)
    with pytest.raises(LeafguiError):
        guides.built_in_guide()
    assert compared(muddled).scores == before


def test_cached_values_spare_the_crops(mine):
    shutil.rmtree(mine / "leaves")
    assert len(compared(mine).scores) == len(COMPARED)


def test_plants_stay_on_one_side_or_the_scores_are_called_flattered(mine):
    assert "flatters" in " ".join(compared(mine).warnings())
    comparison = compared(mine, re.compile(r"plant\d"))
    assert "flatters" not in " ".join(comparison.warnings())
    groups = np.array(comparison.leaf_set.leaves.groups)
    for tested in comparison.outcomes["fourier"][Clues.F].tested:
        assert not set(groups[tested]) & set(groups[~tested])


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_report_holds_every_figure_and_table(leafgui, mine, tmp_path, kind, start):
    Collection(mine).update({}, {"Acer palmatum": True})
    leafgui("evaluate", mine, *QUICK, "--report", tmp_path, "--figure-format", kind)
    for name in ("table-1", "confusion", "shape-map"):
        assert (tmp_path / f"{name}.{kind}").read_bytes().startswith(start)
    rows = table(tmp_path / "table-1.csv")
    assert [row["test"] for row in rows] == ["f", "f & c", "f & s", "f & s & c"]
    assert all(float(r["top1_low"]) < float(r["top1"]) <= float(r["top1_high"]) for r in rows)
    assert len(table(tmp_path / "shape-map.csv")) == 12


def test_names_stay_text(leafgui, mine, tmp_path):
    name = r"=$\frac{$ <b>"
    Collection(mine).update({number: {"species": name} for number in range(1, 5)})
    leafgui("evaluate", mine, *QUICK, "--report", tmp_path, "--figure-format", "svg")
    for figure in ("confusion", "shape-map"):
        found = [e for e in ElementTree.parse(tmp_path / f"{figure}.svg").iter() if e.text == name]
        assert found
        assert all("italic" in element.get("style") for element in found)
    assert table(tmp_path / "confusion.csv")[0][""] == f"'{name}"


def test_a_picture_with_no_leaf_counts_as_wrong(leafgui, species, tmp_path):
    source = shutil.copytree(species, tmp_path / "source")
    for number in range(4):
        save(paper(), source / "Blank" / f"{number}.png")
    result = leafgui("evaluate", source, *QUICK, "--report", tmp_path, "--json")
    assert result.records == leafgui("evaluate", source, *QUICK, "--json").records
    assert result.records[0]["top5"] == 0.75
    assert "No leaf has a scale" in table(tmp_path / "table-1.csv")[2]["why_not"]


@pytest.mark.parametrize("unscaled", [0, 4])
def test_an_output_option_never_changes_a_score(leafgui, muddled, monkeypatch, tmp_path, unscaled):
    for seed in range(unscaled):
        save(leaf_picture("Quercus robur", 20 + seed), tmp_path / "more" / "A" / f"{seed}.png")
    if unscaled:
        leafgui("collection", "add", muddled, tmp_path / "more")
    watch_network(monkeypatch)
    collection, report, combined = Collection(muddled), tmp_path / "report", set()
    for appearance, option in ((True, "--appearance"), (False, "--no-appearance")):
        call = ("evaluate", muddled, option)
        plain = leafgui(*call, "--json").records
        assert leafgui(*call, "--json", "--report", report).records[: len(plain)] == plain
        assert ("Appearance joins" in (report / "notes.txt").read_text("utf-8")) == appearance
        text = leafgui(*call)
        assert ("Size does not count" in text.stderr) == bool(unscaled)
        window = compare_all(collection, collection.specimens(), Protocol(), appearance, Task())
        assert ("appearance" in window.scores) == appearance
        for record, line in zip(plain, text.stdout.splitlines(), strict=True):
            key, top1 = record["descriptor"], record["top1"]
            assert window.scores[key][window.usual_clues(key)].top1 == top1
            assert f"top-1 {top1:6.1%}" in line
        combined.add(window.outcomes["combined"][Clues.F].ranks.tobytes())
    assert len(combined) == 2


def test_appearance_joins_a_report_by_default(leafgui, mine, monkeypatch, tmp_path):
    seen = watch_network(monkeypatch)
    leafgui("evaluate", mine, "--descriptor", "combined", "--report", tmp_path)
    assert len(seen) == 12


def test_a_figure_that_fails_leaves_the_old_file(tmp_path):
    (path := tmp_path / "figure.png").write_text("old")
    with pytest.raises(ZeroDivisionError):
        save_figure(path, Plot(lambda *_: 1 / 0, (2, 2)))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_tuning_is_kept_and_forgotten(leafgui, mine):
    (record,) = leafgui("evaluate", mine, *QUICK, "--tune-collection", "--json").records
    assert record["tested"] == record["before"]["tested"] == 6
    assert read_weights(Collection(mine)) == {FOURIER.cache_key: record["weights"]}
    leafgui("evaluate", mine, "--forget-tuning")
    assert read_weights(Collection(mine)) == {}


def test_identify_uses_tuned_weights_unless_they_are_set(leafgui, mine, oak):
    def matches(*tune):
        call = ("identify", oak, "--collection", mine, "--descriptor", "fourier", "--json")
        return leafgui(*call, *tune).records[0]["leaves"][0]["matches"]

    usual, wanted = matches(), matches("--tune", "phase_weight=0.5")
    write_weights(Collection(mine), {FOURIER.cache_key: {"phase_weight": 0.5}})
    assert matches() == wanted != usual
    assert matches("--tune", f"phase_weight={FOURIER.settings['phase_weight']}") == usual


def test_damaged_weights_say_how_to_forget_them(mine):
    write_weights(Collection(mine), ["nonsense"])
    with pytest.raises(LeafguiError, match="--forget-tuning"):
        Identifier(Search(FOURIER, mine), Task())


def test_what_cannot_be_compared_or_tuned_says_why(leafgui, mine, species, tmp_path):
    def error(*call):
        return leafgui("evaluate", *call, status=1).output

    assert "not a Leafgui collection" in error(species, "--tune-collection")
    assert "weight" in error(mine, "--descriptor", "hu", "--tune-collection")
    assert "too little" in error(mine, "--group-by", r"plant\d", "--tune-collection")
    Collection(mine).delete(range(5, 13))
    assert "two or more species" in error(mine, "--report", tmp_path)
