import csv
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.drawings import paper, save


def names(page):
    return [match["species"] for match in page["leaves"][0]["matches"]]


def test_identify_reports_each_page_and_goes_on_past_a_bad_file(leafgui, oak, tmp_path):
    empty = tmp_path / "empty.jpg"
    empty.touch()
    result = leafgui("identify", empty, oak, "--json", "--top", 3, status=1)
    bad, good = result.records
    assert (bad["file"], bad["leaves"]) == (str(empty), [])
    assert "empty.jpg: the file is empty" in bad["error"]
    assert bad["error"] in result.stderr
    assert (good["error"], good["page"], good["mm_per_px"]) == (None, 1, None)
    assert good["leaves"][0]["area_mm2"] is None
    assert len(set(names(good))) == 3


def test_a_typed_dpi_gives_real_areas(leafgui, oak):
    (page,) = leafgui("identify", oak, "--dpi", 254, "--json").records
    (leaf,) = page["leaves"]
    assert leaf["area_mm2"] == pytest.approx(leaf["area_px"] / 100)


def test_the_leaf_type_filters_species(leafgui, oak):
    (simple,) = leafgui("identify", oak, "--leaf-type", "simple", "--top", 999, "--json").records
    (other,) = leafgui("identify", oak, "--leaf-type", "compound", "--top", 999, "--json").records
    assert "Fragaria vesca" in names(other)
    assert not set(names(simple)) & set(names(other))


@pytest.mark.parametrize("zipped", [False, True])
def test_a_collection_names_a_new_leaf(leafgui, species, oak, tmp_path, zipped):
    source = shutil.make_archive(tmp_path / "leaves", "zip", species) if zipped else species
    leafgui("collection", "add", tmp_path / "mine", source)
    specimens = leafgui("collection", "list", tmp_path / "mine", "--json").records
    assert [specimen["id"] for specimen in specimens] == list(range(1, 13))
    assert specimens[0]["source"].endswith("plant0-0.png")
    (page,) = leafgui("identify", oak, "--collection", tmp_path / "mine", "--json").records
    assert (names(page)[0], len(names(page))) == ("Quercus robur", 3)
    both = leafgui("identify", oak, "--collection", tmp_path / "mine", "--with-guide", "--json")
    assert len(names(both.records[0])) == 5


def test_adding_reports_pictures_with_no_leaf(leafgui, species, tmp_path):
    source = shutil.copytree(species, tmp_path / "source")
    save(paper(), source / "Quercus robur" / "blank.png")
    result = leafgui("collection", "add", tmp_path / "mine", source, status=1)
    assert "blank.png: no leaf was found" in result.stderr
    assert "Added 12 leaves" in result.stdout


def test_a_table_keeps_accents_and_formulas_as_text(leafgui, species, oak, tmp_path):
    shutil.copytree(species / "Quercus robur", tmp_path / "source" / "=chêne()")
    leafgui("collection", "add", tmp_path / "mine", tmp_path / "source")
    leafgui("identify", oak, "--collection", tmp_path / "mine", "--out", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["file"], row["species_1"]) == (oak.name, "'=chêne()")


def test_a_built_guide_names_a_new_leaf(leafgui, species, oak, tmp_path):
    leafgui("guide", "build", species, "--out", tmp_path / "mine.leafguide")
    (page,) = leafgui("identify", oak, "--guide", tmp_path / "mine.leafguide", "--json").records
    assert names(page)[0] == "Quercus robur"
    assert "not a Leafgui guide" in leafgui("identify", oak, "--guide", oak, status=1).stderr


def test_segment_keeps_files_of_one_name_apart(leafgui, species, tmp_path):
    records = leafgui("segment", species, "--out", tmp_path, "--json").records
    assert len({record["mask"] for record in records}) == 12
    (page,) = leafgui("identify", records[5]["file"], "--json").records
    assert np.count_nonzero(Image.open(records[5]["mask"])) == page["leaves"][0]["area_px"]


def test_evaluate_counts_a_picture_with_no_leaf_as_wrong(leafgui, species, tmp_path):
    call = ("--descriptor", "fourier", "--group-by", r"plant\d", "--json")
    assert leafgui("evaluate", species, *call).records[0]["top1"] == 1
    source = shutil.copytree(species, tmp_path / "source")
    for seed in range(4):
        save(paper(), source / "Nothing" / f"plant{seed // 2}-{seed}.png")
    assert leafgui("evaluate", source, *call).records[0]["top1"] == 0.75


@pytest.mark.parametrize(
    "call",
    [
        ("identify",),
        ("identify", "x.png", "--descriptor", "nonesuch"),
        ("identify", "x.png", "--dpi", "0"),
        ("identify", "x.png", "--method", "threshold", "--set", "level=999"),
        ("identify", "x.png", "--tune", "nonesuch=1"),
        ("evaluate", "x", "--train", "most"),
        ("evaluate", "x", "--group-by", "("),
    ],
)
def test_a_wrong_call_exits_with_2(leafgui, call):
    assert "Error" in leafgui(*call, status=2).stderr


def test_the_command_line_never_imports_qt(oak):
    command = [sys.executable, "-X", "importtime", "-m", "leafgui", "identify", oak]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Leaf 1" in result.stdout
    assert "PySide6" not in result.stderr
