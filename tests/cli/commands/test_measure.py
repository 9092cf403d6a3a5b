import csv
from math import pi

import numpy as np
import pytest
import segno

from leafgui.core.work.work import Work
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.work.store import write_works
from leafgui.workflows.identify.identify import Identifier
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.saved_work import key_of
from tests.drawings import paper, save, study_folder, with_ellipse

BY_SAMPLE = ("--dpi", 254, "--per", "sample", "--sample-by", "^([a-z]+)_")


@pytest.fixture
def scans(tmp_path, monkeypatch):
    monkeypatch.delattr(Identifier, "__init__")  # Nothing here may load references.
    return study_folder(tmp_path)


def test_a_page_is_as_identify_gives_it_with_no_answers(leafgui, oak):
    (measured,), (named,) = (leafgui(c, oak, "--json").records for c in ("measure", "identify"))
    leaf = measured["leaves"][0]
    assert leaf.items() < named.pop("leaves")[0].items()
    assert "matches" not in leaf
    assert named.pop("scene") is None
    assert named.items() < measured.items()


def test_samples_get_their_specific_leaf_area(leafgui, scans):
    result = leafgui("measure", scans, *BY_SAMPLE, "--masses", scans / "../masses.csv", "--json")
    a, b = result.records
    area = pi * (80 * 40 + 150 * 70 + 100 * 50) / 100
    assert (a["sample"], a["pages"], a["leaf_count"], a["dry_mass_mg"]) == ("a", 2, 3, 50)
    found = a["area_mm2"], a["sla_mm2_per_mg"], a["lma_g_per_m2"]
    assert found == pytest.approx((area, area / 50, 0.05 / (area / 1e6)), rel=0.01)
    assert b["flags"] == []
    assert "Masses with no sample: c (line 4)." in result.stderr


def test_a_failed_page_costs_its_sample_the_total(leafgui, scans):
    (scans / "b_2.png").write_bytes(b"no picture")
    a, b = leafgui("measure", scans, *BY_SAMPLE, "--json", status=1).records
    assert a["area_mm2"]
    assert (b["area_mm2"], b["flags"]) == (None, ["no total: b_2.png failed"])


def test_a_table_of_leaves_has_both_numbers_and_may_be_written_again(leafgui, scans):
    for _ in range(2):
        leafgui("measure", scans / "a_1.png", "--out", scans / "t.csv")
    rows = list(csv.DictReader((scans / "t.csv").read_text("utf-8-sig").splitlines()))
    found = [(row["file"], row["number"], row["leaf"], row["area_mm2"]) for row in rows]
    assert found == [("a_1.png", "1", "2", ""), ("a_1.png", "2", "1", "")]


def test_the_masses_are_never_replaced(leafgui, scans):
    masses = scans.parent / "masses.csv"
    before = masses.read_bytes()
    assert (
        "to be read"
        in leafgui("measure", scans, "--masses", masses, "--out", masses, status=1).output
    )
    assert masses.read_bytes() == before


def test_a_question_names_the_option_that_answers_it(leafgui, scans):
    (masses := scans.parent / "bare.csv").write_text("id,mass\nb_1,2\n")
    call = "measure", scans / "b_1.png", "--per", "sample", "--masses", masses
    assert "Give --mass-unit" in leafgui(*call, status=1).output
    assert "2,000.00" in leafgui(*call, "--mass-unit", "g").stdout


def test_an_id_typed_in_the_window_is_used_unless_it_is_ignored(leafgui, scans):
    write_works({key_of(Page(PictureFile(scans / "b_1.png"))): Work(sample="mine")})
    call = "measure", scans / "b_1.png", "--per", "page", "--json"
    assert leafgui(*call).records[0]["sample"] == "mine"
    assert leafgui(*call, "--no-saved").records[0]["sample"] == "b_1"


def test_an_id_is_read_from_a_code(leafgui, tmp_path):
    rgb = with_ellipse(paper(), (400, 220))
    code = np.kron(np.array(segno.make_qr("007").matrix), np.ones((5, 5))) > 0
    rgb[30 : 30 + len(code), 30 : 30 + len(code)][code] = 0
    page = save(rgb, tmp_path / "page.png")
    assert leafgui("measure", page, "--sample-from", "code", "--json").records[0]["sample"] == "007"


def test_an_export_names_the_pages_that_gave_no_leaf_and_counts_only_leaves(
    leafgui, scans, tmp_path
):
    (scans / "c_1.png").write_bytes(b"no picture")
    save(paper(), scans / "c_2.png")
    said = leafgui("measure", scans, "--out", tmp_path / "out.csv", status=1).stderr
    assert "Exported 4 leaves (4 with no scale) to" in said
    assert "1 page failed.\nPages that failed: c_1.png.\nPages with no leaf: c_2.png." in said
